"""Blocks as the author described them. `views` fills in their numbers."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from critpress import limits
from critpress.problems import Fault, Place, Text, located
from critpress.rules import Figures, Scene, Value, Wording
from critpress.rules.building import Expression, whole

Kind = Literal[
    "text",
    "table",
    "rolls",
    "grid",
    "checklist",
    "lookup",
    "tracker",
    "example",
    "steps",
    "rulings",
    "in-play",
    "terms",
    "glance",
    "chances",
    "own-tables",
    "own-lookups",
    "table-rolls",
    "party",
]
MODES = "modes"  # the axis over a weapon's modes
PROJECT = "project"  # as an axis's values: the range of AC in the project's settings
_NO_WORDS = Wording()


@dataclass(frozen=True)
class Axis:
    """Values for one input or variable: listed (each perhaps with a label), or a range."""

    name: str
    place: Place
    listed: tuple[tuple[str, Text], ...] = ()
    ends: tuple[Expression, Expression] | None = None
    step: int = 1

    @classmethod
    def of(cls, name: str, place: Place, values: Iterable[int]) -> Axis:
        return cls(name, place, tuple(("", Text(value)) for value in values))

    def points(self, scene: Scene) -> list[tuple[str, Value]]:
        """Each value, after its label if the author gave one."""
        with located(self.place):
            if self.ends is None:
                return [(label, scene.system.read(self.name, text)) for label, text in self.listed]
            low, high = (whole(end.evaluate(Figures(scene))) for end in self.ends)
            values = range(low, high + 1, self.step) if low <= high else range(low, high - 1, -self.step)
            if len(values) > limits.AXIS_VALUES:
                raise Fault(
                    f"this range passes the limit of {limits.AXIS_VALUES:,} values; add 'by 5' or narrow it"
                )
            return [("", value) for value in values]


@dataclass(frozen=True, eq=False)
class Block:
    id: str
    kind: Kind
    place: Place
    subject: str = ""  # the table, checklist, lookup or example that it shows
    title: Wording | None = None  # None takes the subject's
    intro: Wording = _NO_WORDS
    note: Wording = _NO_WORDS
    ours: bool = False
    test: Expression | None = None
    given: Mapping[str, Text] = field(default_factory=dict)
    each: Axis | None = None
    down: Axis | None = None
    across: Axis | None = None
    text: Wording = _NO_WORDS  # the Markdown, or a grid's cell
    columns: tuple[tuple[Wording, Wording], ...] = ()
    lines: int = 0
    brief: bool = False
    key: str = ""
    odds: bool = True
    sideways: bool = False


@dataclass(frozen=True)
class Placed:
    block: Block
    panel: int | None = None


@dataclass(frozen=True)
class CardLayout:
    front: tuple[Block, ...]
    back: tuple[Block, ...]
    leaner: tuple[CardLayout, ...] = ()  # to try in turn, where this would take more than one card


@dataclass(frozen=True)
class Layout:
    page: tuple[Block, ...]
    screen: tuple[Placed, ...]
    players: tuple[Placed, ...]
    handout: tuple[Block, ...]
    weapon_card: CardLayout
    character_card: CardLayout
    resolver: tuple[str, ...] | None  # None offers every input that the rules read


def engine_blocks(place: Place) -> dict[str, Block]:
    """These are worked out only where something names them. A system's own names come first."""
    kinds: tuple[Kind, ...] = ("glance", "chances", "own-lookups", "own-tables", "table-rolls", "party")
    return {kind: Block(kind, kind, place) for kind in kinds}
