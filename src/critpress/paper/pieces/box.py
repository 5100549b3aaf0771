"""A deck's tuck box. Its art is the deck's own back, so it follows any theme or picture."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from critpress.paper.document import Ground, Placement
from critpress.paper.fitting.layers import Printed
from critpress.paper.fitting.requests import FindEdgeColour
from critpress.paper.layout.faces import Face, Flow
from critpress.paper.layout.frames import TITLE_LINE
from critpress.paper.layout.type import ladder
from critpress.paper.pieces.piece import Making, Piece, PrintFile
from critpress.paper.press import Press
from critpress.paper.sheets import Box, Stroke
from critpress.paper.sizes import MM, SMALLEST_CARD_TYPE, Size
from critpress.paper.text.rich import BOLD, Word, markup, rejoined, rich
from critpress.paper.tuck_box import Net, cuts, inside_for, nets
from critpress.views.data import EMPTY
from critpress.views.theme import contrast
from critpress.words import say, say_html

_PAST_THE_CUT = 1.5 * MM
_NOTE_HEIGHT = 12 * MM
_PLATE = Markup(
    '<div style="height:{height}pt;box-sizing:border-box;padding:{top}pt {side}pt 0;text-align:center;'
    'color:{colour};border:{rule}pt double {colour}">'
    '<p class="name" style="font-size:{size}pt">{title}</p></div>'
)


def with_box(
    press: Press, piece: Piece, title: Markup, back: Printed, count: int, files: list[PrintFile]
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
    small, note = SMALLEST_CARD_TYPE, Size(inside.width - 4 * MM, _NOTE_HEIGHT)

    def lay_out(share: float) -> list[Face]:
        walls = (Size(length, inside.depth) for length in (inside.height, inside.width))
        return [
            *(_plate(press, title, wall, colour, share) for wall in walls),
            Face(
                "label",
                note,
                size=small,
                small=small,
                footer=(Markup(" ").join([how, piece.revision_label]), press.setter.mark),
            ),
        ]

    (labels,) = yield [Flow(f"the box of {piece.name}", piece.place, lay_out)]
    document = press.document(piece.title)
    for net in parts:
        lines = [Stroke(cuts(net), 1.8, 1), Stroke(cuts(net), 0.5), Stroke(net.folds, 0.3, 0.6, True)]
        coloured = [box.grown(*[_PAST_THE_CUT] * 4) for box in net.coloured]
        document.add_page(net.page, list(_placed(net, back, labels)), lines, ground=Ground(coloured, ground))
    file = piece.file(document, say("Print on {paper} card stock at actual size.", paper=setup.paper_name))
    return [*files, file._replace(name=f"{piece.name}-box.pdf")]


def _placed(net: Net, back: Printed, labels: Sequence[Printed]) -> Iterator[Placement]:

    on_side, on_lid, note = labels
    for face, side, lid in zip(net.faces, net.sides, net.lids, strict=True):
        is_top = lid.y > face.y
        yield Placement(back, face)
        yield Placement(on_side, side, turn=270 if is_top else 90)
        yield Placement(on_lid, lid, turn=180 * is_top)
        if is_top:
            yield Placement(note, Box(face.x, face.y - 2 * MM - _NOTE_HEIGHT, *note.face.trim))


def _plate(press: Press, title: Markup, wall: Size, colour: str, share: float) -> Face:
    """A title too long for the wall is cut short, since the box's faces have it whole."""
    ruler, words = press.setter.title, rich(title, BOLD)
    trim = Size(round(wall.width - 8 * MM, 2), round(min(wall.height * 0.72, 20 * MM), 2))
    rule, side = 1.8, 6
    width, room = (trim.width - 2 * (rule + side)) * share, trim.height - 2 * rule
    for size in ladder(min(room * 0.6, 20), SMALLEST_CARD_TYPE):
        lines, most = ruler.wrap(words, width / size), max(int(room * 0.85 / (TITLE_LINE * size)), 1)
        if len(lines) <= most and ruler.longest_word(words) * size <= width:
            break
    if len(lines) > most:
        lines = ruler.wrap(words, width / size - 1)[:most]
        words = (*rejoined(lines), Word("", "…", BOLD))
    top = round((room - len(lines) * TITLE_LINE * size) / 2, 2)
    plate = _PLATE.format(
        height=trim.height, top=top, side=side, colour=colour, rule=rule, size=size, title=markup(words, BOLD)
    )
    return Face("label", trim, size=size, small=size, footer=(plate, EMPTY))
