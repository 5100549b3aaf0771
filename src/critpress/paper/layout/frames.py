"""The furniture around the text: headers and footers, and the room that they leave."""

from __future__ import annotations

from dataclasses import dataclass, replace

from markupsafe import Markup

from critpress.paper.layout.faces import Face, Header
from critpress.paper.layout.setter import Setter
from critpress.paper.layout.styles import LINE
from critpress.paper.layout.type import ladder
from critpress.paper.sizes import (
    BLEED,
    INCH,
    SAFE,
    SMALLEST_CARD_TYPE,
    SMALLEST_PAGE_TYPE,
    SMALLEST_PANEL_TYPE,
    UNPRINTABLE,
    Size,
)
from critpress.paper.text.rich import BOLD, Rich, Word, markup, rich
from critpress.views.data import EMPTY

TITLE_LINE = 1.05
HEADER_GAP = 0.6  # between a header and the text, in ems of the small type
CARD_MARGIN = SAFE + 1.5
CODE_SIZE = 0.8 * INCH
_FOOTER_SHARE = 0.12  # of a card's height
_POKER_WIDTH = 2.5 * INCH


@dataclass(frozen=True)
class Heading:
    """A heading is what a header says."""

    title: Markup
    below: Markup = EMPTY
    icon: Markup = EMPTY
    code: Markup = EMPTY


@dataclass(frozen=True)
class Frame:
    blank: Face
    width: float
    room: float


def card_scale(trim: Size) -> float:
    return min(trim.width / _POKER_WIDTH, trim.height / (3.5 * INCH), 1.5)


def page_scale(trim: Size) -> float:
    return min(min(trim) / (8.5 * INCH), 1.3)


def card_frame(
    setter: Setter, trim: Size, heading: Heading, footer: tuple[Markup, Markup], coda: Markup = EMPTY
) -> Frame:
    """A footer that would crowd out the card's text is cut short. Its right part is always whole."""
    scale = card_scale(trim)
    small = max(SMALLEST_CARD_TYPE, round(7.2 * scale, 1))
    spec, has_art = setter.theme.design.card, setter.theme.has_art
    margin = max(round(spec.margin * scale, 2), CARD_MARGIN) if has_art else CARD_MARGIN
    ems, most = (trim.width - 2 * margin) / small, max(trim.height * _FOOTER_SHARE / small / LINE, 2)
    left, right = rich(footer[0]), rich(setter.marked(footer[1]))
    words = left
    while words and _footer_lines(setter, left, right, ems) > most:
        words = words[:-1]
        left = (*words, Word("", "…", 0))
        footer = markup(left), footer[1]
    blank = Face("card", trim, BLEED, margin, small=small, footer=footer, coda=coda)
    if has_art:
        rise = round(min(spec.rise * scale, margin - CARD_MARGIN), 2)
        blank = replace(blank, unit=scale, rise=rise, gap=round(spec.gap * scale, 2))
        return _framed(
            setter, blank, heading, spec.title * scale, spec.icon * scale, (blank.gap - rise) / small
        )
    return _framed(setter, blank, heading, 13.5 * scale, 25 * scale, closing=2 * HEADER_GAP)


def page_frame(
    setter: Setter, trim: Size, heading: Heading | None, footer: tuple[Markup, Markup], kind: str = "page"
) -> Frame:
    scale = page_scale(trim)
    margin = max((0.45 if kind == "panel" else 0.65) * INCH * scale, 0.27 * INCH)
    blank = Face(
        kind, trim, 0, round(margin, 2), small=max(SMALLEST_PAGE_TYPE, round(10 * scale, 1)), footer=footer
    )
    if setter.theme.has_art:
        spec = setter.theme.design.panel if kind == "panel" else setter.theme.design.page
        rise, gap = (round(each * scale, 2) for each in (min(spec.rise, spec.margin), spec.gap))
        blank = replace(
            blank, margin=round(UNPRINTABLE + spec.margin * scale, 2), unit=scale, rise=rise, gap=gap
        )
        blank = (
            replace(blank, small=max(SMALLEST_PANEL_TYPE, round(8 * scale, 1))) if blank.is_dense else blank
        )
        heading = heading and replace(heading, icon=heading.icon if spec.icon else EMPTY)
        largest = max(spec.title * scale, 11)
        return _framed(setter, blank, heading, largest, spec.icon * scale, (gap - rise) / blank.small)
    return _framed(setter, blank, heading, max(27 * scale, 15), max(36 * scale, 22), closing=3 * HEADER_GAP)


def _framed(
    setter: Setter, blank: Face, heading: Heading | None, largest: float, icon: float, closing: float
) -> Frame:
    blank = replace(blank, footer=(blank.footer[0], setter.marked(blank.footer[1])))
    width, small = blank.trim.width - 2 * blank.margin, blank.small
    left, right = (rich(part) for part in blank.footer)
    coda = len(setter.text.wrap(rich(blank.coda), width / small))
    footer = ((_footer_lines(setter, left, right, width / small) + coda) * LINE + 0.5) * small
    header = _header(setter, heading, width, small, largest, icon) if heading else None
    above = header.height + closing * small if header else 0
    return Frame(replace(blank, header=header), width, blank.trim.height - 2 * blank.margin - above - footer)


def _footer_lines(setter: Setter, left: Rich, right: Rich, ems: float) -> int:
    """The left part starts beside the right one, and has the whole width below it."""
    beside = setter.text.wrap(left, max(ems - setter.text.width(right) - 1, 1))
    below = max(len(setter.text.wrap(right, ems)), 1) + len(setter.text.wrap(left, ems))
    return max(min(len(beside), below), 1)


def _header(
    setter: Setter, heading: Heading, width: float, small: float, largest: float, icon: float
) -> Header:
    """The title takes the largest type that keeps it on one line, and wraps only at the smallest."""
    icon = round(icon, 1) if heading.icon else 0
    width -= icon * 1.2 + (CODE_SIZE + small if heading.code else 0)
    title = rich(heading.title, BOLD)
    sizes = ladder(largest, max(small + 1, round(largest * 0.6)))
    size = next((size for size in sizes if setter.title.width(title) * size <= width), sizes[-1])
    lesser = len(setter.text.wrap(rich(heading.below), width / small))
    lines = setter.title.wrap(title, width / size)
    words = len(lines) * TITLE_LINE * size + lesser * LINE * small
    least = max(icon, CODE_SIZE if heading.code else 0)
    height = max(words, least)
    return Header(
        markup(title, BOLD),
        size,
        height,
        markup(rich(heading.below)),
        heading.icon,
        icon,
        heading.code,
        code_room=round(CODE_SIZE + small, 2),
        least_height=round(least, 2),
        icon_top=round(max(min(height, least * 1.4) - icon, 0) / 2, 2),
        title_top=round((height - words) / 2, 2),
        used=round(max(map(setter.title.width, lines), default=0) * size, 2),
    )
