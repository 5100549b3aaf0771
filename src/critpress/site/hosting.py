"""A site with a public address gets a sitemap, and a picture for link previews."""

from __future__ import annotations

import io
from urllib.parse import quote

from critpress.site.assets import palette
from critpress.views import addresses
from critpress.views.theme import Font

PICTURE = "assets/link-preview.png"
_WIDTH, _HEIGHT, _MARGIN = 1200, 630, 110


def public_address(site_url: str, address: str) -> str:
    return site_url and site_url + ("" if address == addresses.HOME else quote(address))


def link_preview(title: str, face: Font, accent: str) -> bytes:
    import textwrap

    from PIL import Image, ImageDraw, ImageFont

    colours = palette(accent, dark=False)
    image = Image.new("RGB", (_WIDTH, _HEIGHT), colours["paper"])
    draw = ImageDraw.Draw(image)
    for inset, width in ((32, 8), (48, 2)):
        draw.rectangle(
            (inset, inset, _WIDTH - inset, _HEIGHT - inset), outline=colours["accent"], width=width
        )
    text = "\n".join(textwrap.wrap(title, 24, max_lines=3, placeholder="…"))
    for size in range(124, 20, -8):
        font = ImageFont.truetype(io.BytesIO(face.data), size)
        _, _, right, bottom = draw.textbbox((0, 0), text, font)
        if right <= _WIDTH - 2 * _MARGIN and bottom <= _HEIGHT - 2 * _MARGIN:
            break
    draw.text((_WIDTH / 2, _HEIGHT / 2), text, colours["ink"], font, anchor="mm", align="center")
    picture = io.BytesIO()
    image.save(picture, "PNG")
    return picture.getvalue()
