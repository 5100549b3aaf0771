"""What the report finds. Each figure is already rounded, so that a whole study can be cached as JSON."""

from __future__ import annotations

from dataclasses import dataclass

from critpress.problems import Place


@dataclass(frozen=True)
class Figure:
    text: str
    size: float  # for drawing and ranking, never for printing; 0 only if the figure is
    rarity: str = ""  # "1 in 151", for a small chance
    often: str = ""  # a chance in words: "about once in 151 attacks"


@dataclass(frozen=True)
class Pair:
    """One figure with crits and without. None is a figure that could not be worked out."""

    crits: Figure | None = None
    plain: Figure | None = None
    gain: Figure | None = None  # by what share crits change it; the text has no sign

    @property
    def size(self) -> float:
        """For ranking. A figure that is missing comes last."""
        return self.crits.size if self.crits else -1.0


@dataclass(frozen=True)
class Outcome:
    """What one kind of attack does."""

    name: str
    mean: Pair
    drop: Pair
    attacks: Pair = Pair()


@dataclass(frozen=True)
class Stretch:
    """A run of amounts of damage. `high` is None for all that is left."""

    low: int
    high: int | None
    chance: Pair


@dataclass(frozen=True)
class Heat:
    bonuses: list[str]
    armor: list[int]
    means: list[list[Pair]]  # a row for each bonus


@dataclass(frozen=True)
class Sample:
    """The sample attack."""

    inputs: str  # all but the two below
    ac: int | None
    hp: int | None
    crit: Figure | None
    outcome: Outcome
    spread: list[Stretch]
    reach: list[tuple[int, Pair]]  # the chance to drop a target with so many hit points
    heat: Heat | None


@dataclass(frozen=True)
class Target:
    name: str
    ac: int | None  # None unless it is the target's own
    hp: int | None
    attacks: list[Outcome]  # named for the attacker, the most dangerous first


@dataclass(frozen=True)
class Threat:
    """Attacks that each fall on a party member picked at random."""

    name: str
    each: Pair  # the chance that one attack drops its target
    ever: Pair  # the chance that any does, over the stated number


@dataclass(frozen=True)
class Fights:
    party: list[Target]
    foes: list[Target]
    dealt: Pair  # by the party: mean damage, averaged over every pairing
    taken: Pair
    overall: Pair
    threats: list[Threat]
    all_foes: Threat | None
    members: list[Threat]  # for each party member, with every attack aimed at them
    armed: list[tuple[str, str, str]]  # each attacker's name, weapon and inputs


@dataclass(frozen=True)
class Arms:
    """Each list has the highest mean damage first."""

    weapons: list[Outcome]
    like_dice: list[tuple[str, list[Outcome]]]  # a mean, and the different dice that have it
    traits: list[Outcome]  # those that change the sample attack
    no_trait: Outcome | None


@dataclass(frozen=True)
class Study:
    """All the findings for one reading of a system."""

    has_baseline: bool
    sample: Sample
    fights: Fights | None
    arms: Arms
    faults: list[tuple[Place, str]]
