"""All that making a piece needs besides the piece's own words."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from critpress.paper.document import Document
from critpress.paper.fitting.layers import Printed
from critpress.paper.layout.setter import Setter
from critpress.paper.setup import Setup
from critpress.views.own_art import OwnArt
from critpress.views.theme import Theme
from critpress.words import say, spoken


@dataclass(frozen=True)
class Press:
    setup: Setup
    theme: Theme
    setter: Setter
    icon_authors: set[str]  # complete once every piece is planned
    art: OwnArt

    def document(self, title: str, faces: Iterable[Printed] = (), bleed: float = 0) -> Document:
        """Each face gets a page of its own."""
        document = Document(title, spoken().code, self.icon_credit())
        for face in faces:
            document.add_face(face, bleed=bleed)
        return document

    def icon_credit(self) -> str:
        authors = ", ".join(sorted(self.icon_authors))
        return authors and say("Icons by {authors}, from game-icons.net, under CC BY 3.0.", authors=authors)
