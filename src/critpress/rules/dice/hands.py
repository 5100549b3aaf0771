"""A roll whose dice are counted or rolled again keeps its faces, as a hand."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from critpress import limits
from critpress.problems import Fault
from critpress.rules.bands import Band
from critpress.rules.dice.distribution import Distribution, afford
from critpress.rules.dice.terms import Dice, Pool, face_weights

_WORK_OF_A_HAND = 20  # as much as this many pairs of plain outcomes
_Starts = Mapping[tuple[int, tuple[int, ...]], int]  # weights, by the dice to throw and the faces kept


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
        inside = band.within(self.faces)
        kept = self.faces[: inside.start] + self.faces[inside.stop :] if inside else self.faces
        return Handful(self.die, len(inside), kept)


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


@dataclass(frozen=True)
class Handfuls:
    """One of these is thrown, by its weight. They differ only in which dice are kept."""

    weights: tuple[tuple[Handful, int], ...]

    @cached_property
    def kinds(self) -> _Kinds:
        return _kinds_of(self.weights[0][0])

    @property
    def size(self) -> int:
        first = self.weights[0][0]
        return first.count + len(first.kept)

    def apart(self) -> int:
        """This many hands come of throwing each handful alone."""
        return sum(self.kinds.ways_to_fall(handful.count) for handful, _ in self.weights)

    def most_hands(self) -> int:
        return min(self.apart(), self.kinds.ways_to_fall(self.size))


class _Kinds(NamedTuple):
    """Faces that are asked the same are taken together, so sixty dice have few hands."""

    first: dict[int, int]  # for each face, the one that stands for it
    weights: Counter[int]

    def ways_to_fall(self, count: int) -> int:
        return math.comb(count + len(self.weights) - 1, count)


def _kinds_of(handful: Handful) -> _Kinds:
    kinds, by_answers = _Kinds({}, Counter()), dict[object, int]()
    for face, weight in face_weights(handful.die).items():
        answers = face if handful.asked is None else tuple(face in band for band in handful.asked)
        kinds.first[face] = by_answers.setdefault(answers, face)
        kinds.weights[kinds.first[face]] += weight
    return kinds


def hands(dice: Handful | Handfuls) -> Distribution:
    dice = dice if isinstance(dice, Handfuls) else Handfuls(((dice, 1),))
    kinds, sides = dice.kinds, dice.kinds.weights.total()
    most = max(handful.count for handful, _ in dice.weights)
    starts: Counter[tuple[int, tuple[int, ...]]] = Counter()
    for handful, weight in dice.weights:
        kept = tuple(sorted(map(kinds.first.__getitem__, handful.kept)))
        starts[handful.count, kept] += weight * sides ** (most - handful.count)
    apart = _WORK_OF_A_HAND * dice.apart()
    together = _WORK_OF_A_HAND * dice.most_hands() + math.comb(dice.size + len(kinds.weights), dice.size)
    work = afford(min(apart, together))
    thrown = (_one_die_at_a_time if together < apart else _each_handful)(starts, kinds.weights)
    die = dice.weights[0][0].die
    found: dict[Any, int] = {Hand(die, faces): weight for faces, weight in thrown.items()}
    return Distribution(found, sum(thrown.values()), work)


def _each_handful(starts: _Starts, kinds: Counter[int]) -> Mapping[tuple[int, ...], int]:
    *others, (last, last_weight) = kinds.items()
    found: dict[tuple[int, ...], int] = defaultdict(int)
    for (count, kept), share in starts.items():
        dealing: list[tuple[tuple[int, ...], int, int]] = [((), share, 0)]
        for faces, ways, start in dealing:
            left = count - len(faces)
            found[tuple(sorted(kept + faces + (last,) * left))] += ways * last_weight**left
            dealing += [
                (faces + (face,) * showing, ways * math.comb(left, showing) * weight**showing, at + 1)
                for at, (face, weight) in enumerate(others[start:] if left else (), start)
                for showing in range(1, left + 1)
            ]
    return found


def _one_die_at_a_time(starts: _Starts, kinds: Counter[int]) -> Mapping[tuple[int, ...], int]:
    """A handful joins when only its dice are left to throw. A hand has a digit for each kind of face."""
    base = limits.DICE + 1
    places = {face: base**at for at, face in enumerate(sorted(kinds))}
    joining: dict[int, Counter[int]] = defaultdict(Counter)
    for (count, kept), share in starts.items():
        joining[count][sum(map(places.__getitem__, kept))] = share
    so_far: Mapping[int, int] = {}
    for left in range(max(joining), -1, -1):
        thrown = defaultdict(int, joining[left])
        for face, weight in kinds.items():
            place = places[face]
            for hand, ways in so_far.items():
                thrown[hand + place] += ways * weight
        so_far = thrown
    return {
        sum(((face,) * (hand // place % base) for face, place in places.items()), ()): ways
        for hand, ways in so_far.items()
    }
