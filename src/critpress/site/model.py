"""The site's templates are given these. Addresses are relative to the top of the site."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from markupsafe import Markup

from critpress.views.data import EMPTY, BlockView


@dataclass(frozen=True, slots=True)
class Link:
    address: str
    title: str
    text: str = ""
    icon: Markup = EMPTY
    ours: bool = False
    detail: str = ""  # a few figures or words, set apart from the text


@dataclass(frozen=True, slots=True)
class LinkGroup:
    id: str
    title: str
    links: Sequence[Link]


@dataclass(frozen=True, slots=True)
class TermMeaning:
    id: str
    name: str
    html: Markup


@dataclass(frozen=True, slots=True)
class SitePage:
    address: str
    template: str  # its name in templates/site
    title: str
    summary: Markup = EMPTY
    icon: Markup = EMPTY
    kind: str = ""  # the word above the title
    parent: Link | None = None
    ours: bool = False
    detail: str = ""
    blurb: str = ""  # describes the page elsewhere, in place of the summary
    blocks: Sequence[BlockView] = ()
    jumps: Sequence[Link] = ()  # places on this page
    meanings: Sequence[TermMeaning] = ()
    data: Mapping[str, object] = field(default_factory=dict)  # more, for this template alone

    @property
    def description(self) -> str:
        return self.blurb or self.summary.striptags()

    @property
    def link(self) -> Link:
        return Link(self.address, self.title, self.description, self.icon, self.ours, self.detail)
