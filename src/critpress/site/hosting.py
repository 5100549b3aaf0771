"""What a site needs on a host: a public address, pictures for link previews, and a place on a Home Screen."""

from __future__ import annotations

import json
import zlib
from urllib.parse import quote

from critpress.content.files import SHIPPED
from critpress.site.assets import palette
from critpress.views import addresses
from critpress.views.colours import mixed
from critpress.views.theme import Theme
from critpress.words import spoken

PICTURE = "assets/link-preview.png"
_ICON_SIZES = (192, 512)


def public_address(site_url: str, address: str) -> str:
    return site_url and site_url + ("" if address == addresses.HOME else quote(address))


def home_screen_files(title: str, theme: Theme) -> dict[str, bytes]:
    paper = palette(theme.accent, False, theme.site_colours["light"])["paper"]
    icons = {f"assets/icon-{size}.png": f"{size}x{size}" for size in _ICON_SIZES}
    manifest = {
        "name": title,
        "lang": spoken().code,
        "start_url": addresses.HOME,
        "scope": "./",
        "display": "standalone",
        "background_color": paper,
        "theme_color": paper,
        "icons": [
            {"src": address, "sizes": sizes, "type": "image/png", "purpose": "any maskable"}
            for address, sizes in icons.items()
        ],
    }
    return {"manifest.json": json.dumps(manifest).encode()} | {each: picture(each, theme) for each in icons}


def picture(address: str, theme: Theme) -> bytes:
    """The built-in picture of that name has a palette of greys, which becomes the theme's colours."""
    colours = palette(theme.accent, False, theme.site_colours["light"])
    png = SHIPPED.path(f"templates/site/pictures/{address.removeprefix('assets/')}").read_bytes()
    start = png.index(b"PLTE")
    end = start + 4 + int.from_bytes(png[start - 4 : start])
    shades = (mixed(colours["band"], colours["paper"], grey / 255) for grey in png[start + 4 : end : 3])
    chunk = b"PLTE" + b"".join(bytes.fromhex(shade[1:]) for shade in shades)
    return png[:start] + chunk + zlib.crc32(chunk).to_bytes(4) + png[end + 4 :]
