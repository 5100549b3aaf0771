"""A theme's `theme.yaml`. Lengths are points on a poker card or a Letter page, and scale with the piece."""

from __future__ import annotations

from typing import Annotated

from critpress.content.schema.annotations import (
    limited,
)
from critpress.content.schema.base import Model, Names, Words, one_of
from critpress.content.schema.settings import FontSpec
from critpress.problems import Text

Length = Annotated[float, limited(ge=0, le=150)]
Margin = Annotated[float, limited(ge=0, le=60)]
Type = Annotated[float, limited(ge=7, le=80)]
Share = Annotated[float, limited(ge=0.05, le=1)]
Ems = Annotated[float, limited(ge=0, le=4)]
Align = Annotated[str, one_of("left", "center")]


class LetteringSpec(FontSpec):
    capitals: bool = False
    spacing: Ems = 0


class FontsSpec(Model):
    title: LetteringSpec | None = None
    name: LetteringSpec | None = None
    label: LetteringSpec | None = None
    text: FontSpec | None = None


class HeadingSpec(Model):
    """The heading of a table or other block, in ems."""

    scale: Annotated[float, limited(ge=0.5, le=4)] = 1.2
    above: Ems = 0
    below: Ems = 0.25
    indent: Ems = 0


class FrameSpec(Model):
    """A header, running text and a footer, one under another."""

    margin: Margin = 18
    rise: Margin = 0  # how far the header stands out into the top margin
    title: Type = 15
    icon: Margin = 30
    gap: Margin = 10


class SingleSpec(Model):
    """A card with one result."""

    align: Align = "center"
    margin: Margin = 21
    top: Margin = 14
    emblem: Length = 105
    name: Type = 16
    name_margin: Margin = 28
    name_pad: Margin = 4
    gap: Margin = 6
    text: Type = 10
    facts: Annotated[str, one_of("across", "down")] = "across"
    foot: Margin = 25
    severity: Margin = 7  # what the foot gains on a card that has one
    severity_up: Margin = 20  # from the bottom edge to the middle of its word
    pips: Margin = 32


class SeveralSpec(Model):
    """A card with several results."""

    margin: Margin = 14
    top: Margin = 11
    head: Margin = 23
    title: Type = 12
    title_margin: Margin = 24
    icon: Margin = 44
    pad: Margin = 3
    gap: Margin = 0
    text: Type = 9
    name: Annotated[float, limited(ge=1, le=4)] = 1.4
    foot: Margin = 15


class CrestSpec(Model):
    """A back or a cover. `at` is the middle of the title, and like `width` is a share of the face."""

    title: Type = 12
    width: Share = 0.5
    at: Annotated[float, limited(gt=0, le=0.5)] = 0.32  # the lower half is for the words below
    below_at: Share = 0.86


class SiteSpec(Model):
    light: dict[Words, Words] = {}
    dark: dict[Words, Words] = {}


class ThemeFile(Model):
    accent: Words = Text("#8a1c1c")
    fonts: FontsSpec = FontsSpec()
    colours: dict[Words, Words] = {}
    ink_saver: dict[Words, Words] = {}
    text_on: dict[Words, Names] = {}
    site: SiteSpec = SiteSpec()
    heading: HeadingSpec = HeadingSpec()
    card: FrameSpec = FrameSpec()
    panel: FrameSpec = FrameSpec()
    page: FrameSpec = FrameSpec()
    single: SingleSpec = SingleSpec()
    several: SeveralSpec = SeveralSpec()
    back: CrestSpec = CrestSpec()
    cover: CrestSpec = CrestSpec()
