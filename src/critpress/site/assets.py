"""All pages share these styles, scripts, fonts and licences."""

from __future__ import annotations

import colorsys
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from critpress.content.phrases import Phrase, catalogue
from critpress.problems import Place, Problems
from critpress.site.model import Link
from critpress.views.colours import contrast, mixed, readable
from critpress.views.pictures.icon_set import drawing
from critpress.views.renderer import NEUTRAL_ICON
from critpress.views.templating import Templates
from critpress.views.theme import LABEL, NAME, TEXT, TITLE, Theme
from critpress.words import number, percentage, spoken

_LIGHT = {"paper": "#fbf8f1", "raised": "#ffffff", "shade": "#f2ede1", "rule": "#d6ccb8", "ink": "#1d1a16"}
_DARK = {"paper": "#171513", "raised": "#211e1a", "shade": "#26221d", "rule": "#453e35", "ink": "#ece5d6"}
_FONT_LICENCE = "SIL Open Font License 1.1"


def palette(accent: str, dark: bool, grounds: Mapping[str, str] | None = None) -> dict[str, str]:
    """The accent is shaded until it can be read on every ground."""
    base = {**(_DARK if dark else _LIGHT), **(grounds or {})}
    highlight = mixed(base["paper"], _lit(accent) if dark else accent, 0.16 if dark else 0.12)
    shown = readable(_lit(accent) if dark else accent, highlight, 4.8)
    return {
        **{name: colour for name, colour in base.items() if name != "accent"},
        "muted": readable(mixed(base["ink"], base["paper"], 0.36), highlight, 4.8),
        "accent": shown,
        "on-accent": max(base["paper"], base["ink"], key=lambda colour: contrast(colour, shown)),
        "highlight": highlight,
        "band": readable(accent, "#ffffff", 7),
        "on-band": "#ffffff",
        "track": mixed(base["paper"], base["ink"], 0.14),
    }


def _lit(colour: str) -> str:
    """The hue is kept, and the saturation raised, since adding only white would turn the colour chalky."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*(value / 255 for value in bytes.fromhex(colour[1:])))
    lit = colorsys.hls_to_rgb(hue, max(lightness, 0.67), max(saturation, min(saturation * 1.15, 0.75)))
    return "#" + bytes(round(value * 255) for value in lit).hex()


def script_words(is_wanted: Callable[[Phrase], bool] = lambda phrase: phrase.in_scripts) -> dict[str, object]:
    """Scripts get their signs from here and not from the browser, so that they write as the page does."""
    language = spoken()
    wanted = {key for key, phrase in catalogue().items() if is_wanted(phrase)} if language.phrases else ()
    return {
        "phrases": [each for each in language.phrases.items() if each[0] in wanted],
        "locale": str(language.locale or "en").replace("_", "-"),
        "signs": {".": number("."), ",": number(","), "%": percentage("#")},
    }


def assets(theme: Theme, templates: Templates, problems: Problems) -> tuple[dict[str, bytes], list[Link]]:
    """Each link leads to a licence, and its text names the work that the licence covers."""
    files, fonts = dict[str, bytes](), []
    for face in theme.fonts:
        name = f"fonts/{face.key}{'.woff2' if face.web_path != face.path else '.ttf'}"
        files[f"assets/{name}"] = face.web_path.read_bytes()
        style = "italic" if face.italic else "normal"
        fonts.append({"family": face.family, "weight": face.weight, "style": style, "file": name})
    look = {
        "fonts": fonts,
        "title_fonts": theme.css_stack(TITLE),
        "text_fonts": theme.css_stack(TEXT),
        "light": palette(theme.accent, False, theme.site_colours["light"]),
        "dark": palette(theme.accent, True, theme.site_colours["dark"]),
        "name_fonts": theme.css_stack(NAME),
        "label_fonts": theme.css_stack(LABEL),
        "theme": theme.folder,
    }
    for name in ("site.css", "custom.css", "site.js"):
        with problems.at(Place(f"templates/site/{name}")):
            files[f"assets/{name}"] = templates.render(f"site/{name}", words=script_words(), **look).encode()
    emblem = drawing(NEUTRAL_ICON)
    files["assets/icon.svg"] = emblem.replace("currentColor", theme.accent).encode()
    licences = []
    for work, licence, source in _typefaces(theme):
        licences.append(Link(f"assets/licences/{source.stem}.txt", licence, work))
        files[licences[-1].address] = source.read_bytes()
    return files, licences


def _typefaces(theme: Theme) -> Iterator[tuple[str, str, Path]]:
    """The licence of `SomeFont-Bold.ttf` is the file `SomeFont-LICENSE.txt` or `.md` beside it."""
    for start in dict.fromkeys(face.path.with_name(face.path.stem.partition("-")[0]) for face in theme.fonts):
        for file in (start.with_name(f"{start.name}-LICENSE.{suffix}") for suffix in ("txt", "md")):
            if file.is_file() and not file.is_symlink():
                licence = _FONT_LICENCE if b"SIL OPEN FONT LICENSE" in file.read_bytes() else file.name
                yield re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", start.name), licence, file
