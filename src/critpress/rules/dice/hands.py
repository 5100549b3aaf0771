"""A roll whose dice are counted or rolled again keeps its faces, as a hand."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from critpress.problems import Fault
from critpress.rules.bands import Band
from critpress.rules.dice.distribution import Distribution, afford
from critpress.rules.dice.terms import Dice, Pool, face_weights

_WORK_OF_A_HAND = 20  # as much as this many pairs of plain outcomes


@dataclass(frozen=True, slots=True)
class Hand:
    """The faces are in order. In the solver, one face stands for all that no rule tells from it."""

    die: Pool
    faces: tuple[int, ...]

    @property
    def total(self) -> int:
        return sum(self.faces)

    def count(self, band: Band) -> int:
        return len(band.within(self.faces))

    def without(self, band: Band) -> Handful:
        return Handful(self.die, self.count(band), tuple(face for face in self.faces if face not in band))


@dataclass(frozen=True, slots=True)
class Handful:
    """These dice are about to be thrown, to join those `kept`."""

    die: Pool
    count: int
    kept: tuple[int, ...] = ()
    asked: frozenset[Band] | None = None  # all that the rules will ask of the faces, if that is known

    @property
    def dice(self) -> Pool:
        return replace(self.die, count=self.count, keep=self.count)

    def landed(self, faces: Iterable[int]) -> Hand:
        return Hand(self.die, tuple(sorted((*self.kept, *faces))))


def handful_of(dice: Dice | int) -> Handful:
    if isinstance(dice, Pool) and replace(dice, reroll=None).is_plain:
        return Handful(replace(dice, count=1, keep=1), dice.count)
    raise Fault(
        f"the faces of {dice} cannot be counted or rolled again later; roll dice of one kind, as in 6d6, "
        "with nothing added, kept or exploding, or count as you roll, as in 6d6!cs6"
    )


def hands(handful: Handful) -> Distribution:
    """Faces that are asked the same are taken together, so sixty dice have few hands."""
    first: dict[object, int] = {}
    kinds: Counter[int] = Counter()
    for face, weight in face_weights(handful.die).items():
        answers = face if handful.asked is None else tuple(face in band for band in handful.asked)
        kinds[first.setdefault(answers, face)] += weight
    work = afford(_WORK_OF_A_HAND * math.comb(handful.count + len(kinds) - 1, handful.count))
    *others, (last, last_weight) = kinds.items()
    found: dict[Any, int] = {}
    dealing: list[tuple[tuple[int, ...], int, int]] = [((), 1, 0)]
    for faces, ways, start in dealing:
        left = handful.count - len(faces)
        found[handful.landed(faces + (last,) * left)] = ways * last_weight**left
        dealing += [
            (faces + (face,) * showing, ways * math.comb(left, showing) * weight**showing, at + 1)
            for at, (face, weight) in enumerate(others[start:] if left else (), start)
            for showing in range(1, left + 1)
        ]
    return Distribution(found, kinds.total() ** handful.count, work)
