"""A deck's tuck box. It has a cover and the deck's back. The author's own back is the cover's ground too."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from markupsafe import Markup

from critpress.paper.document import Ground, Placement
from critpress.paper.fitting.layers import Printed
from critpress.paper.fitting.requests import FindEdgeColour
from critpress.paper.layout.areas import area, crest, title_area
from critpress.paper.layout.faces import Face, Flow, label_face
from critpress.paper.layout.frames import TITLE_LINE
from critpress.paper.layout.type import ladder
from critpress.paper.pieces.covers import over_picture
from critpress.paper.pieces.decks.content import Deck
from critpress.paper.pieces.piece import Making, Piece, PrintFile
from critpress.paper.press import Press
from critpress.paper.sheets import Box, Stroke
from critpress.paper.sizes import BLEED, MM, SMALLEST_CARD_TYPE, Size
from critpress.paper.text.rich import BOLD, Rich, Word, markup, rejoined, rich
from critpress.paper.tuck_box import Net, cuts, inside_for, nets
from critpress.views.colours import contrast
from critpress.words import say, say_html

_PAST_THE_CUT = 1.5 * MM
_NOTE_HEIGHT = 12 * MM
_LOGO = 0.2  # of the front's height
_WALL = 54  # units of art, from edge to edge
_PLATE = Markup(
    '<div style="height:{height}pt;box-sizing:border-box;padding:{top}pt {side}pt 0;text-align:center;'
    'color:{colour};border:{rule}pt double {colour}">'
    '<p class="name" style="font-size:{size}pt">{title}</p></div>'
)


def with_box(
    press: Press, piece: Piece, deck: Deck, back: Printed, count: int, files: list[PrintFile]
) -> Making:
    """Adds a box for that many cards to the deck's files."""
    setup = press.setup
    if setup.stock is None:
        return files
    inside = inside_for(setup.card, count, setup.stock)
    if not (parts := nets(inside, setup.paper)):
        fix = "choose larger paper, or set 'print: {cards: {box: no}}'"
        return [files[0]._replace(warning=f"its tuck box is too large for the paper; {fix}"), *files[1:]]
    ground = yield FindEdgeColour(back)
    colour = max("#ffffff", "#000000", key=lambda each: contrast(each, f"#{bytes(ground).hex()}"))
    how = say_html("Cut the solid lines, fold the dashed ones, and glue the white tab inside.")
    cards = say_html("{count} card", "{count} cards", count=deck.size)
    note = Size(inside.width - 4 * MM, _NOTE_HEIGHT)

    def lay_out(share: float) -> list[Face]:
        walls = [Size(length, inside.depth) for length in (inside.height, inside.width)]
        label = label_face(note, SMALLEST_CARD_TYPE, how + " " + piece.revision_label, press.setter.mark)
        below, trim = Markup("<br>").join(filter(None, [cards, press.art.author])), Size(*inside[:2])
        front = crest(press.setter, "box", trim, deck.title, press.art.logo_icon or deck.icon, below, share)
        if back.face.unit:
            return [label, *(_wall(press, deck, wall, share) for wall in walls), front]
        fronts = [over_picture(press, front, back.face.picture, _LOGO)] if back.face.picture else []
        return [label, *(_plate(press, deck.title, wall, colour, share) for wall in walls), *fronts]

    (labels,) = yield [Flow(f"the box of {piece.name}", piece.place, lay_out)]
    document = press.document(piece.title)
    for net in parts:
        lines = [Stroke(cuts(net), 1.8, 1), Stroke(cuts(net), 0.5), Stroke(net.folds, 0.3, 0.6, True)]
        coloured = [box.grown(*[_PAST_THE_CUT] * 4) for box in net.coloured]
        document.add_page(net.page, list(_placed(net, back, labels)), lines, ground=Ground(coloured, ground))
    file = piece.file(document, say("Print on {paper} card stock at actual size.", paper=setup.paper_name))
    return [*files, file._replace(name=f"{piece.name}-box.pdf")]


def _placed(net: Net, back: Printed, labels: Sequence[Printed]) -> Iterator[Placement]:

    note, on_side, on_lid, *front = labels
    for face, side, lid in zip(net.faces, net.sides, net.lids, strict=True):
        is_top = lid.y > face.y
        # The author's own back has no title, so the cover stands on both faces.
        yield Placement(front[0] if front and (back.face.picture or not is_top) else back, face)
        yield Placement(on_side, side, turn=270 if is_top else 90)
        yield Placement(on_lid, lid, turn=180 * is_top)
        if is_top:
            yield Placement(note, Box(face.x, face.y - 2 * MM - _NOTE_HEIGHT, *note.face.trim))


def _fitted(press: Press, title: Markup, width: float, room: float) -> tuple[Rich, float, int]:
    """Gives words, their size and their lines. A long title is cut short, as the faces have it whole."""
    ruler, words = press.setter.title, rich(title, BOLD)
    for size in ladder(min(room * 0.6, 20), SMALLEST_CARD_TYPE):
        lines, most = ruler.wrap(words, width / size), max(int(room * 0.85 / (TITLE_LINE * size)), 1)
        if len(lines) <= most and ruler.longest_word(words) * size <= width:
            break
    if len(lines) > most:
        lines = ruler.wrap(words, width / size - 1)[:most]
        words = (*rejoined(lines), Word("", "…", BOLD))
    return words, size, len(lines)


def _wall(press: Press, deck: Deck, wall: Size, share: float) -> Face:
    """The title stands between two emblems, unless the wall is too short for them."""
    unit = min(wall.height / _WALL, 1.2)
    emblem, room = 30 * unit, 30 * unit
    starts = [12 * unit, wall.width - 12 * unit - emblem] if wall.width > 230 * unit else []
    left = (58 if starts else 26) * unit
    words, size, _ = _fitted(press, deck.title, (wall.width - 2 * left) * share, room)
    title = title_area(press.setter, "title", words, size, left, 0, wall.width - 2 * left, 0)
    top = round((wall.height - room) / 2, 2)
    areas = [replace(area("emblem", x, top, emblem, emblem), icon=deck.icon) for x in starts]
    return Face("wall", wall, BLEED, areas=(*areas, replace(title, y=top, height=room)), unit=unit)


def _plate(press: Press, title: Markup, wall: Size, colour: str, share: float) -> Face:
    trim = Size(round(wall.width - 8 * MM, 2), round(min(wall.height * 0.72, 20 * MM), 2))
    rule, side = 1.8, 6
    width, room = (trim.width - 2 * (rule + side)) * share, trim.height - 2 * rule
    words, size, lines = _fitted(press, title, width, room)
    top = round((room - lines * TITLE_LINE * size) / 2, 2)
    plate = _PLATE.format(
        height=trim.height, top=top, side=side, colour=colour, rule=rule, size=size, title=markup(words, BOLD)
    )
    return label_face(trim, size, plate)
