"""What every printed piece is, and the words that all of them share."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from markupsafe import Markup

from critpress.paper.document import Document
from critpress.paper.fitting.requests import FindEdgeColour
from critpress.paper.layout.faces import Flow
from critpress.problems import Place
from critpress.views.blocks.by_kind import markup_in
from critpress.views.data import BlockView
from critpress.words import say_html
from critpress.work import digest


class PrintFile(NamedTuple):
    name: str  # in the print folder: a PDF, or for services that take pictures, a folder of them
    document: Document
    how_to_print: str = ""
    services: Sequence[str] = ()  # there are none if it is to be printed at home
    warning: str = ""


# It yields the flows that it needs set, is sent their faces, and at last returns its files.
Making = Generator[Sequence[Flow] | FindEdgeColour, Any, list[PrintFile]]


@dataclass(frozen=True, eq=False)
class Piece:
    """The whole of a piece is the key to its files in the cache, so `make` may hold only plain data."""

    name: str
    title: str
    kind: str
    ruleset: str
    place: Place
    text: str  # all that it says, and nothing of how it is laid out
    make: Callable[[Piece], Making]
    label: str = ""  # its title without the ruleset's, where it has that in it

    @property
    def revision(self) -> str:
        return revision_of(self.text)

    @property
    def revision_label(self) -> Markup:
        return say_html("rev. {revision}", revision=self.revision)

    def file(self, document: Document, how_to_print: str) -> PrintFile:
        return PrintFile(f"{self.name}.pdf", document, how_to_print)


def continued() -> Markup:
    return Markup("<em>{}</em>").format(say_html("from the page or card before|continued"))


def revision_of(text: str) -> str:
    return digest(text)[:5].upper()


def all_text(*items: BlockView | str | Iterable[BlockView | str]) -> str:
    parts: list[str] = []
    for item in items:
        if isinstance(item, str):
            parts.append(item)
        elif isinstance(item, BlockView):
            cells = (cell for row in item.grid.rows for cell in row.cells) if item.grid else ()
            parts += markup_in(item)
            parts += (cell.odds.percent + cell.odds.rarity for cell in cells if cell.odds)
            ours = [each.ours for each in item.items]
            # Where ours come last, their number is enough to say which they are.
            parts += ["ours"] * (item.ours + sum(ours)) + [str(ours)] * (ours != sorted(ours))
        else:
            parts.append(all_text(*item))
    return "\n".join(parts)
