"""The accent colour and the fonts, checked, for the site and for print alike."""

from __future__ import annotations

import io
import re
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from critpress import limits
from critpress.content.files import SHIPPED, Folder, read_bytes
from critpress.content.schema.settings import FontSpec, ThemeSpec
from critpress.problems import Fault, Problems, Text
from critpress.work import digest

_STYLES = {"regular": (400, False), "bold": (700, False), "italic": (400, True), "bold_italic": (700, True)}
_SANS = {"regular": "Regular", "bold": "Bold", "italic": "It", "bold_italic": "BoldIt"}
# Family names of our own, so that no font installed on the machine can answer to one.
TITLE, TEXT = "Critpress Title", "Critpress Text"


@dataclass(frozen=True)
class Font:
    family: str
    weight: int
    italic: bool
    path: Path
    web_path: Path  # the same font, compressed for the site where it is built in

    @cached_property
    def data(self) -> bytes:
        return self.path.read_bytes()

    @cached_property
    def key(self) -> str:
        return digest(self.data)[:16]

    @cached_property
    def widths(self) -> dict[str, float]:
        """Gives the advance of each character that the font has, in ems."""
        from fontTools.ttLib import TTFont

        file = TTFont(io.BytesIO(self.data), lazy=True)
        em, metrics = file["head"].unitsPerEm, file["hmtx"]
        return {chr(code): round(metrics[name][0] / em, 3) for code, name in file.getBestCmap().items()}

    @property
    def made_from(self) -> object:
        return self.family, self.weight, self.italic, self.key


@dataclass(frozen=True)
class Theme:
    accent: str  # as #rrggbb
    ink_saver: bool
    fonts: tuple[Font, ...]
    fallbacks: tuple[str, ...]  # the families after the title's or the text's own

    def families(self, first: str) -> list[str]:
        return list(dict.fromkeys([first, TEXT, *self.fallbacks]))

    def css_stack(self, first: str) -> str:
        return ", ".join(f'"{family}"' for family in self.families(first))


def mixed(colour: str, other: str, share: float) -> str:
    """Moves `colour` that share of the way to `other`."""
    ends = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(start + (end - start) * share) for start, end in ends).hex()


def contrast(first: str, second: str) -> float:
    """This is the WCAG contrast ratio."""

    def luminance(colour: str) -> float:
        channels = [value / 255 for value in bytes.fromhex(colour[1:])]
        linear = [
            value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4 for value in channels
        ]
        return float(0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2])

    darker, lighter = sorted((luminance(first), luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


def readable(colour: str, background: str, ratio: float = 4.5) -> str:
    """Finds the nearest shade of the colour that can be read as text on that background."""
    away = "#000000" if contrast("#000000", background) > contrast("#ffffff", background) else "#ffffff"
    return next(
        shade
        for step in range(21)
        if contrast(shade := mixed(colour, away, step / 20), background) >= ratio or step == 20
    )


@cache
def _built_in(family: str, name: str, style: str) -> Font:
    path = SHIPPED.path(f"templates/fonts/{name}.ttf")
    return Font(family, *_STYLES[style], path, path.with_suffix(".ttf.woff2"))


def _sans(family: str) -> list[Font]:
    return [_built_in(family, f"SourceSans3-{name}", style) for style, name in _SANS.items()]


def read_theme(spec: ThemeSpec, folder: Folder, problems: Problems) -> Theme:
    def own(family: str, files: dict[str, Text]) -> list[Font]:
        fonts = []
        for style, name in files.items():
            with problems.at(name.place):
                fonts.append(_own_font(family, style, name, folder))
        return fonts

    def family(name: str, files: FontSpec | None) -> list[Font]:
        return (
            own(name, {style: getattr(files, style) for style in _STYLES if getattr(files, style)})
            if files
            else []
        )

    title = family(TITLE, spec.title_font) or [
        _built_in(TITLE, "Alegreya-Bold", "bold"),
        _built_in(TITLE, "Alegreya-BoldItalic", "bold_italic"),
    ]
    text = family(TEXT, spec.text_font)
    more = [
        font
        for at, name in enumerate(spec.more_fonts)
        for font in own(f"Critpress More {at}", {"regular": name})
    ]
    more += _sans("Critpress Sans") if text else []
    fallbacks = tuple(dict.fromkeys(font.family for font in more))
    accent = "#000000"
    with problems.at(spec.accent.place):
        accent = _colour(spec.accent)
    return Theme(accent, spec.ink_saver, (*title, *(text or _sans(TEXT)), *more), fallbacks)


def _own_font(family: str, style: str, name: str, folder: Folder) -> Font:
    path = folder.content_path(f"content/{name.removeprefix('content/')}")
    if not path.is_file():
        raise Fault(f"the font '{name}' is missing; put its .ttf or .otf file in content/, and give its name")
    font = Font(family, *_STYLES[style], path, path)
    try:
        read_bytes(path, "", limits.FONT_BYTES)
        if not font.widths:
            raise ValueError
    except Fault as fault:
        raise Fault(f"{name}: {fault.message}") from None
    except Exception:  # fontTools raises many kinds for a damaged file
        raise Fault(f"'{name}' cannot be read as a font; use a .ttf or .otf file") from None
    return font


def _colour(text: str) -> str:
    if re.fullmatch(r"#?[0-9a-fA-F]{6}", text.strip()):
        return "#" + text.strip().lstrip("#").lower()
    from PIL import ImageColor

    try:
        return "#" + bytes(ImageColor.getrgb(text.strip())[:3]).hex()
    except ValueError:
        raise Fault(
            f"'{text}' is not a colour; write a name such as navy, or a code in quotes such as \"#1c4f8a\""
        ) from None
