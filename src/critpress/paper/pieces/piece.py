"""What every printed piece is, and what it is given to work with."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from markupsafe import Markup

from critpress.content.edition import Edition
from critpress.paper.layout.faces import Flow
from critpress.paper.layout.setter import Setter
from critpress.paper.setup import Setup
from critpress.problems import Place, Text
from critpress.rules.queries import Figures
from critpress.views.blocks import markup_in
from critpress.views.credits import icon_authors
from critpress.views.data import BlockView
from critpress.views.pictures.images import built_in_icons
from critpress.views.renderer import Renderer
from critpress.views.theme import Theme
from critpress.words import spoken
from critpress.work import digest

if TYPE_CHECKING:
    from critpress.paper.pdf.document import Document
    from critpress.paper.pdf.layers import Printed


class File(NamedTuple):
    name: str  # in the print folder
    data: bytes
    pages: int = 0
    how_to_print: str = ""
    for_service: bool = False
    warning: str = ""


# Yields the flows that it needs set, is sent their faces, and at last returns its files.
Making = Generator[Sequence[Flow], "list[list[Printed]]", list[File]]


@dataclass(frozen=True, eq=False)
class Piece:
    name: str
    title: str
    kind: str
    ruleset: str
    place: Place
    text: str  # all that it says, and nothing of how it is laid out
    make: Callable[[Piece], Making]
    details: str = ""  # whatever else changes the files, such as the panel that a block is pinned to

    @cached_property
    def revision(self) -> str:
        return revision_of(self.text)


def icon_credit() -> str:
    return f"Icons by {', '.join(icon_authors(built_in_icons()))}, from game-icons.net, under CC BY 3.0."


def revision_of(text: str) -> str:
    return digest(text)[:5].upper()


def said_in(*items: BlockView | str | Iterable[BlockView | str]) -> str:
    parts: list[str] = []
    for item in items:
        if isinstance(item, str):
            parts.append(item)
        elif isinstance(item, BlockView):
            cells = (cell for row in item.grid.rows for cell in row.cells) if item.grid else ()
            parts += [
                *markup_in(item),
                *(cell.odds.percent + cell.odds.rarity for cell in cells if cell.odds),
            ]
            parts += ["ours"] * (item.ours + sum(each.ours for each in item.items))
        else:
            parts.append(said_in(*item))
    return "\n".join(parts)


@dataclass(frozen=True)
class Shop:
    renderer: Renderer
    theme: Theme
    setup: Setup

    @cached_property
    def setter(self) -> Setter:
        return Setter(self.theme, self.renderer.images.files, self.renderer.project.for_gm)

    def document(self, title: str) -> Document:
        from critpress.paper.pdf.document import Document

        return Document(title, spoken().code, icon_credit())

    def title_of(self, edition: Edition) -> Markup:
        return self.renderer.inline(edition.system.title)

    def full_title_of(self, edition: Edition) -> Markup:
        """With the variants in play, so that a stray card says which rules it is for."""
        names = [
            self.renderer.inline(each.title) + (" (ours)" if each.ours else "") for each in edition.variants
        ]
        return Markup(" · ").join([self.title_of(edition), *names])

    def summary_of(self, edition: Edition) -> Markup:
        with self.renderer.problems.at(edition.summary.place):
            summary = edition.summary.fill(Figures(edition.scene()))
            return self.renderer.inline(Text.at(summary, edition.summary.place))
        return Markup()
