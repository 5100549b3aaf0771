"""A theme's colours, fonts and measures, checked, for the site and for print alike."""

from __future__ import annotations

import io
import re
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
from critpress.problems import Fault, Problems, Text, unknown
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
        design = ThemeFile.read(read_yaml(holder.text(file), holder.prefix + file, problems), problems)
    fonts, fallbacks = _fonts(spec, design, home, folder, problems)
    own = (
        {}
        if spec.title_font
        else {TITLE: design.fonts.title, NAME: design.fonts.name, LABEL: design.fonts.label}
    )
    lettering = {family: Lettering(each.capitals, each.spacing) for family, each in own.items() if each}
    accent, given = "#000000", spec.accent or design.accent
    with problems.at(given.place):
        accent = _colour(given)
    colours = _palette(design, accent, spec.ink_saver, problems)
    site = {
        shade: _resolved(listed, {"accent": accent}, problems)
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


def _palette(design: ThemeFile, accent: str, ink_saver: bool, problems: Problems) -> dict[str, str]:
    """The accent is shaded until all the text that it touches can be read."""
    listed = design.colours | design.ink_saver if ink_saver else design.colours
    colours = _resolved(listed, {"accent": "#000000" if ink_saver else accent}, problems)
    pairs = []
    for text, grounds in design.text_on.items():
        for name in (text, *grounds):
            if name not in colours:
                problems.error(name.place, unknown("colour", name, colours))
        pairs += [(text, ground) for ground in grounds if text in colours and ground in colours]
    shades = (
        _resolved(listed, {"accent": mixed(colours["accent"], end, step / 20)}, Problems())
        for step in range(21)
        for end in ("#000000", "#ffffff")
    )

    def faint(palette: dict[str, str]) -> list[tuple[Text, Text]]:
        return [(text, on) for text, on in pairs if _least_contrast(palette[text], palette[on]) < 4.5]

    colours = next((each for each in shades if not faint(each)), colours)
    for text, ground in faint(colours):
        problems.warn(ground.place, f"{text} is hard to read on {ground}; make one darker, or one lighter")
    return colours


def _least_contrast(first: str, second: str) -> float:
    """A piece may also be printed in grey."""

    def grey(colour: str) -> str:
        red, green, blue = bytes.fromhex(colour[1:])
        return "#" + f"{round(0.299 * red + 0.587 * green + 0.114 * blue):02x}" * 3

    return min(contrast(first, second), contrast(grey(first), grey(second)))


def _resolved(listed: dict[Text, Text], known: dict[str, str], problems: Problems) -> dict[str, str]:
    """Each is a colour, the name of an earlier one, or a mixture such as `accent + 40% black`."""
    for name, text in listed.items():
        mixture, colour = re.fullmatch(r"(\S+) \+ (\d\d?)% (\S+)", text), "#000000"
        with problems.at(text.place):
            ends = [known.get(each) or _colour(each) for each in (mixture.group(1, 3) if mixture else [text])]
            colour = mixed(ends[0], ends[1], int(mixture[2]) / 100) if mixture else ends[0]
        known[str(name)] = colour
    return known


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


def _colour(text: str) -> str:
    if re.fullmatch(r"#?[0-9a-fA-F]{6}", text.strip()):
        return "#" + text.strip().lstrip("#").lower()
    from tinycss2.color4 import parse_color

    colour = parse_color(text)
    if getattr(colour, "space", None) not in ("srgb", "hsl", "hwb") or not colour.alpha:
        raise Fault(
            f"'{text}' is not a colour; write a name such as navy, or a code in quotes such as \"#1c4f8a\""
        )
    return "#" + bytes(round(255 * min(max(part or 0, 0), 1)) for part in colour.to("srgb").coordinates).hex()
