"""A theme's colours, fonts and measures, checked, for the site and for print alike."""

from __future__ import annotations

import io
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from critpress import limits
from critpress.content.files import SHIPPED, Folder, read_bytes
from critpress.content.schema.settings import FontSpec, ThemeSpec
from critpress.content.schema.theme import ThemeFile
from critpress.content.yaml_reader import read_yaml
from critpress.problems import Fault, Problems, unknown
from critpress.views.colours import palette_of, read_colour, resolved
from critpress.work import digest

_STYLES = {"regular": (400, False), "bold": (700, False), "italic": (400, True), "bold_italic": (700, True)}
_SANS = {"regular": "Regular", "bold": "Bold", "italic": "It", "bold_italic": "BoldIt"}
# Family names of our own, so that no font installed on the machine can answer to one.
TITLE, NAME, LABEL, TEXT = "Critpress Title", "Critpress Name", "Critpress Label", "Critpress Text"
THEMES = "templates/themes"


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
        file.setGlyphOrder(list(map(str, range(file["maxp"].numGlyphs))))  # their own names are slow to read
        em, metrics = file["head"].unitsPerEm, file["hmtx"]
        return {chr(code): round(metrics[name][0] / em, 3) for code, name in file.getBestCmap().items()}

    @property
    def made_from(self) -> object:
        return self.family, self.weight, self.italic, self.key


class Lettering(NamedTuple):
    capitals: bool = False
    spacing: float = 0  # ems after each letter


@dataclass(frozen=True)
class Theme:
    name: str
    accent: str  # as #rrggbb
    ink_saver: bool
    fonts: tuple[Font, ...]
    fallbacks: tuple[str, ...]  # the families after the title's or the text's own
    letterings: dict[str, Lettering]  # by family
    colours: dict[str, str]  # for print, by the theme's own names
    site_colours: dict[str, dict[str, str]]  # light and dark
    design: ThemeFile
    has_art: bool

    @property
    def folder(self) -> str:
        """This is its name among the templates."""
        return f"themes/{self.name}"

    def families(self, first: str) -> list[str]:
        """The title's font stands in for a name's or a label's, and the label's lends letters to both."""
        present = {font.family for font in self.fonts}
        headings = [] if first == TEXT else [first if first in present else TITLE, LABEL]
        return [each for each in dict.fromkeys([*headings, TEXT, *self.fallbacks]) if each in present]

    def lettering(self, family: str) -> Lettering:
        return self.letterings.get(self.families(family)[0], Lettering())

    def css_stack(self, first: str) -> str:
        return ", ".join(f'"{family}"' for family in self.families(first))


@cache
def _built_in(family: str, name: str, style: str) -> Font:
    return _packed(family, style, SHIPPED.path(f"templates/fonts/{name}.ttf"))


def _packed(family: str, style: str, path: Path) -> Font:
    packed = path.with_name(f"{path.name}.woff2")
    return Font(family, *_STYLES[style], path, packed if packed.is_file() else path)


def _sans(family: str) -> list[Font]:
    return [_built_in(family, f"SourceSans3-{name}", style) for style, name in _SANS.items()]


def theme_names(folder: Folder) -> list[str]:
    files = (name.split("/") for each in (SHIPPED, folder) for name in each.names(THEMES))
    return sorted({parts[2] for parts in files if parts[3:] == ["theme.yaml"]})


def _holder(folder: Folder, name: str) -> Folder | None:
    """A project's file stands in for the built-in one of the same name."""
    return next((each for each in (folder, SHIPPED) if each.path(name).is_file()), None)


def read_theme(spec: ThemeSpec, folder: Folder, problems: Problems) -> Theme:
    name = str(spec.name)
    if name not in (names := theme_names(folder)):
        problems.error(spec.name.place, unknown("theme", name, names))
        name = "plain"
    home, design = f"{THEMES}/{name}", ThemeFile.of()
    with problems.at(spec.name.place):
        holder = _holder(folder, file := f"{home}/theme.yaml") or SHIPPED
        if (raw := read_yaml(holder.text(file), holder.prefix + file, problems)) is not None:
            design = ThemeFile.read(raw, problems)
    fonts, fallbacks = _fonts(spec, design, home, folder, problems)
    own = (
        {}
        if spec.title_font
        else {TITLE: design.fonts.title, NAME: design.fonts.name, LABEL: design.fonts.label}
    )
    lettering = {family: Lettering(each.capitals, each.spacing) for family, each in own.items() if each}
    accent, given = "#000000", spec.accent or design.accent
    with problems.at(given.place):
        accent = read_colour(given)
    colours = palette_of(design, accent, spec.ink_saver, problems)
    site = {
        shade: resolved(listed, {"accent": accent}, problems)
        for shade, listed in (("light", design.site.light), ("dark", design.site.dark))
    }
    has_art = _holder(folder, f"{home}/art.html") is not None
    return Theme(name, accent, spec.ink_saver, fonts, fallbacks, lettering, colours, site, design, has_art)


def _fonts(
    spec: ThemeSpec, design: ThemeFile, home: str, folder: Folder, problems: Problems
) -> tuple[tuple[Font, ...], tuple[str, ...]]:
    def read(files: FontSpec | None, family: str, find: Callable[[str, str, str], Font]) -> list[Font]:
        fonts = []
        for style in _STYLES if files else ():
            if name := getattr(files, style):
                with problems.at(name.place):
                    fonts.append(find(family, style, name))
        return fonts

    def own(family: str, style: str, name: str) -> Font:
        path = folder.content_path(f"content/{name.removeprefix('content/')}")
        if not path.is_file():
            raise Fault(
                f"the font '{name}' is missing; put its .ttf or .otf file in content/, and give its name"
            )
        return _checked(Font(family, *_STYLES[style], path, path), name)

    def themes(family: str, style: str, name: str) -> Font:
        for file in (f"{home}/fonts/{name}", f"templates/fonts/{name}") if Path(name).name == name else ():
            if holder := _holder(folder, file):
                font = _packed(family, style, holder.path(file))
                return font if holder is SHIPPED else _checked(font, name)
        raise Fault(f"the font '{name}' is missing; put its .ttf or .otf file in {home}/fonts/")

    title = read(spec.title_font, TITLE, own) or [
        *(
            read(design.fonts.title, TITLE, themes)
            or [
                _built_in(TITLE, "Alegreya-Bold", "bold"),
                _built_in(TITLE, "Alegreya-BoldItalic", "bold_italic"),
            ]
        ),
        *read(design.fonts.name, NAME, themes),
        *read(design.fonts.label, LABEL, themes),
    ]
    text = read(spec.text_font, TEXT, own) or read(design.fonts.text, TEXT, themes)
    more = [
        font
        for at, name in enumerate(spec.more_fonts)
        for font in read(FontSpec.of(regular=name), f"Critpress More {at}", own)
    ]
    more += _sans("Critpress Sans") if text else []
    return (*title, *(text or _sans(TEXT)), *more), tuple(dict.fromkeys(font.family for font in more))


def _checked(font: Font, name: str) -> Font:
    try:
        read_bytes(font.path, "", limits.FONT_BYTES)
        if not font.widths:
            raise ValueError
    except Fault as fault:
        raise Fault(f"{name}: {fault.message}") from None
    except Exception:  # fontTools raises many kinds for a damaged file
        raise Fault(f"'{name}' cannot be read as a font; use a .ttf or .otf file") from None
    return font
