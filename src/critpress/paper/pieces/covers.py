"""Covers and card backs: an emblem over a title, or the author's own picture."""

from __future__ import annotations

from dataclasses import replace

from markupsafe import Markup

from critpress.paper.layout.areas import area, crest
from critpress.paper.layout.atoms import Atom, Ink
from critpress.paper.layout.faces import Face, Header
from critpress.paper.layout.frames import CARD_MARGIN, TITLE_LINE, card_scale
from critpress.paper.layout.type import ladder
from critpress.paper.press import Press
from critpress.paper.sizes import BLEED, SMALLEST_CARD_TYPE, Size
from critpress.paper.text.rich import BOLD, markup, rich
from critpress.views.data import EMPTY

_LOGO_SPACE = 44.0  # points, above and below together


def emblem(
    press: Press,
    kind: str,
    trim: Size,
    margin: float,
    title: Markup,
    icon: Markup,
    largest: float,
    share: float,
    below: Markup = EMPTY,
) -> Face:
    """Sets an icon over a title, in the middle of a face."""
    if kind == "cover":
        art = press.art
        below, icon = Markup("<br>").join(filter(None, [below, art.author])), art.logo_icon or icon
        if art.cover:
            return over_picture(press, crest(press.setter, kind, trim, title, EMPTY, below, share), art.cover)
    if press.theme.has_art:
        return crest(press.setter, kind, trim, title, icon, below, share)
    ruler, words = press.setter.title, rich(title, BOLD)
    width, room = (trim.width - 2 * margin) * 0.84, (trim.height - 2 * margin) * share
    icon_size = round(min(width * 0.62, room * 0.4) * (0.4 if press.theme.ink_saver else 1), 1)
    small = max(round(largest * 0.36, 1), SMALLEST_CARD_TYPE if kind == "back" else 9)
    lesser = (len(press.setter.text.wrap(rich(below), width / small)) * 1.3 + 1) * small if below else 0

    def height(size: float) -> float:
        return icon_size * 1.18 + len(ruler.wrap(words, width / size)) * TITLE_LINE * size + lesser

    sizes = ladder(largest, small, 1)
    size = next(
        (each for each in sizes if ruler.longest_word(words) * each <= width and height(each) <= room * 0.8),
        sizes[-1],
    )
    header = Header(markup(words, BOLD), size, height(size), markup(rich(below)), icon, icon_size)
    top = round(max(room - header.height, 0) * 0.46, 2)
    if kind == "back":
        return Face(kind, trim, BLEED, margin, small, small, header, top=top)
    return Face(kind, trim, 0, margin, small, small, header, top=top, footer=(Markup(), press.setter.mark))


def over_picture(press: Press, cover: Face, picture: str, logo_share: float = 0.1) -> Face:
    """The words stand on plates, since nothing is known of the picture's colours."""
    areas = [replace(each, look="plate") for each in cover.areas if each.text]
    if press.art.logo:
        foot = min((each.y for each in areas if each.role == "below"), default=cover.trim.height * 0.9)
        width, height = round(cover.trim.width * 0.3, 2), round(cover.trim.height * logo_share, 2)
        logo = Atom(Ink("picture", html=Markup(press.art.logo), size=width, height=height), height)
        room = height + _LOGO_SPACE
        areas.append(area("logo", (cover.trim.width - width) / 2, foot - room, width, room, [logo]))
    return replace(cover, areas=tuple(areas), unit=0, picture=picture)


def plain_back(press: Press, title: Markup, icon: Markup, share: float, picture: str = "") -> Face:
    trim = press.setup.card
    if picture := picture or press.art.back:
        return Face("back", trim, BLEED, areas=(area("emblem", 0, 0, *trim),), picture=picture)
    return emblem(press, "back", trim, CARD_MARGIN + 4, title, icon, 20 * card_scale(trim), share)
