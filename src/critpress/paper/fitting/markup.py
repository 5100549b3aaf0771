"""The HTML and styles that every back end sets."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from critpress.content.files import LOCAL
from critpress.paper.fitting.layers import Layer
from critpress.paper.layout import frames, styles
from critpress.paper.text import hyphens
from critpress.views import theme
from critpress.views.colours import mixed, readable
from critpress.views.templating import Templates
from critpress.words import spoken

_IMAGE = re.compile(r'(?:src=|href=|url\()"(images/[^"]+)"')


def _accent(look: theme.Theme) -> str:
    if look.has_art:
        return look.colours["accent"]
    return "#000000" if look.ink_saver else readable(look.accent, "#ffffff")


def style_sheet(look: theme.Theme, templates: Templates) -> str:
    accent = _accent(look)
    return templates.render(
        "print/print.css",
        fonts=[
            {"family": font.family, "weight": font.weight, "italic": font.italic, "address": font.key}
            for font in look.fonts
        ],
        hyphenation=(hyphens.SHORTEST_WORD, hyphens.SHORTEST_PART, hyphens.ZONE)
        if hyphens.wanted()
        else None,
        title_font=look.css_stack(theme.TITLE),
        text_font=look.css_stack(theme.TEXT),
        accent=accent,
        shade=mixed(mixed(accent, "#8a7a55", 0.65), "#ffffff", 0.89),
        tint=mixed(accent, "#ffffff", 0.55),
        ink_saver=look.ink_saver,
        theme=look.folder,
        colour=look.colours,
        mixed=mixed,
        lettering={
            role: {"font": look.css_stack(family), **look.lettering(family)._asdict()}
            for role, family in (("title", theme.TITLE), ("name", theme.NAME), ("label", theme.LABEL))
        },
        styles=styles.styles_of(look),
        measure={
            name: value
            for module in (styles, frames)
            for name, value in vars(module).items()
            if isinstance(value, float)
        },
    )


def layers_html(look: theme.Theme, templates: Templates, layers: Sequence[Layer]) -> str:
    faces = [layer.face for layer in layers]
    return templates.render(
        "print/layers.html",
        layers=layers,
        accent=_accent(look),
        on_accent="#000000" if look.ink_saver else "#ffffff",
        language=spoken().code,
        width=round(max(face.with_bleed.width for face in faces), 3),
        # Taller than any face, so that text that does not fit is measured, not moved to another page.
        height=round(max(face.with_bleed.height for face in faces) * 1.7),
    ).replace(LOCAL, "")


def pictures_in(markup: str, images: Mapping[str, bytes]) -> tuple[tuple[str, bytes], ...]:
    addresses = dict.fromkeys(_IMAGE.findall(markup))
    return tuple((address, images[address]) for address in addresses if address in images)
