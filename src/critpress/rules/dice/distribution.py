"""Any dice have an exact distribution, in integer weights."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import accumulate, product
from typing import TypeVar

from critpress import limits
from critpress.problems import Fault
from critpress.rules.bands import Band
from critpress.rules.bounds import Amount, between
from critpress.rules.dice import arithmetic
from critpress.rules.dice.tail import Outcome, Tail, Undecided, widen
from critpress.rules.dice.terms import Dice, Pool, throw_weights

NEGLIGIBLE = Fraction(1, 10**12)
_REACHES = (0, 256, 512, 1024, 4096)
_CUTS = (16, 28, 64)
_Result = TypeVar("_Result")


class TooMuchWork(Fault):
    """These limits take a second or so to reach, so nothing should try for one twice."""


@dataclass(frozen=True)
class Distribution:
    """Each outcome's chance is its weight over `total`. There is at most one `Tail` at each end."""

    weights: Mapping[Outcome, int]
    total: int
    work: int = field(default=0, compare=False)  # combinations that it took, beyond those of its parts

    @cached_property
    def listed(self) -> dict[int, int]:
        """The plain numbers are given in order, with their weights."""
        return dict(
            sorted((value, weight) for value, weight in self.weights.items() if isinstance(value, int))
        )

    @cached_property
    def tails(self) -> dict[Tail, int]:
        return {value: weight for value, weight in self.weights.items() if isinstance(value, Tail)}

    @property
    def tail(self) -> Tail | None:
        """Where there are two, this is the upper."""
        return max(self.tails, key=lambda tail: tail.high, default=None)

    @property
    def remainder(self) -> Fraction:
        return Fraction(sum(self.tails.values()), self.total)

    @property
    def tail_overlaps(self) -> bool:
        """Some of the remainder can belong to listed numbers, as it does for `1d6! - 1d6!`."""
        return self.tail is not None and math.isinf(self.tail.low) and math.isinf(self.tail.high)

    def cut_at(self, cut: int | None) -> Distribution:
        """A tail that runs upwards takes in every result from `cut` on."""
        if cut is None or self.tail is None or self.tail.low <= cut:
            return self
        weights = dict(self.weights)
        weights[replace(self.tail, low=cut)] = weights.pop(self.tail)
        return _with_merged_tails(weights, self.total)

    def share(self, value: int) -> Fraction:
        return Fraction(self.listed[value], self.total)

    @cached_property
    def mean(self) -> Amount:
        listed = Fraction(sum(value * weight for value, weight in self.listed.items()), self.total)
        if self.tail is None:
            return listed
        least = sum(tail.least_mean * weight for tail, weight in self.tails.items())
        most = sum(tail.most_mean * weight for tail, weight in self.tails.items())
        return between(listed + Fraction(least, self.total), listed + Fraction(most, self.total))

    def chance(self, band: Band) -> Fraction:
        values, running = self._running
        inside = band.within(values)
        weight = running[inside.stop] - running[inside.start] if inside else 0
        weight += sum(share for tail, share in self.tails.items() if holds_tail(band, tail))
        return Fraction(weight, self.total)

    @cached_property
    def _running(self) -> tuple[list[int], list[int]]:
        return list(self.listed), [0, *accumulate(self.listed.values())]


def holds_tail(band: Band, tail: Tail) -> bool:
    lo, hi = -math.inf if band.lo is None else band.lo, math.inf if band.hi is None else band.hi
    if lo <= tail.low and tail.high <= hi:
        return True
    if tail.high < lo or hi < tail.low:
        return False
    raise Undecided


def with_enough_reach(work: Callable[[int], _Result]) -> _Result:
    """`work(reach)` is called again, with exploding dice listed further, while a tail leaves it undecided."""
    for reach in _REACHES[:-1]:
        try:
            return work(reach)
        except Undecided:
            continue
    return work(_REACHES[-1])


def with_short_lists(work: Callable[[int | None], _Result]) -> _Result:
    """`work(cut)` gets ever later cuts, and then none, while a tail leaves it undecided.

    A die that is only compared needs few results listed, and several such dice multiply.
    """
    for cut in _CUTS:
        with suppress(Undecided):
            return work(cut)
    return work(None)


def full_distribution(dice: Dice | int) -> Distribution:
    """The list runs until what is left is negligible, or as far as the limit on work allows."""
    found = distribution(dice)
    with suppress(Fault):
        for reach in _REACHES[1:]:
            if found.remainder > NEGLIGIBLE:
                found = distribution(dice, reach)
    return found


@lru_cache(maxsize=4096)
def distribution(dice: Dice | Outcome, reach: int = 0) -> Distribution:
    """An exploding die is listed at least up to `reach`, and ends in a tail."""
    if isinstance(dice, int | Tail):
        return Distribution({dice: 1}, 1)
    if not isinstance(dice, Pool):
        return _combine(dice.operator, distribution(dice.left, reach), distribution(dice.right, reach))
    stops, again = throw_weights(dice)
    die = _listed(stops + again)
    if again and dice.explosion == "once":
        further = _combine("+", _listed(again), die)
        ended = Counter({value: weight * die.total for value, weight in stops.items()})
        die = replace(_listed(ended + Counter(further.listed)), work=further.work)
    elif dice.open_faces:
        return _open_ended(dice.faces[: dice.open_faces], _explode(stops, again, 1, reach))
    elif again and dice.keep == dice.count:
        return _explode(stops, again, dice.count, reach)
    elif again:
        die = _explode(stops, again, 1, reach)
    size = len(die.weights)
    if dice.keep < dice.count:
        work = afford(dice.count * dice.keep**2 * size**2 // 16 + dice.count * size)
        return replace(_keep(die, dice), work=work + die.work)
    if dice.is_plain and isinstance(dice.faces, range):
        work = afford(dice.count**2 * size // 2)
        return replace(_plain_sum(dice.count, dice.faces), work=work)
    work = afford((dice.count - 1) * size**2 * dice.count // 2)
    result = die
    for _ in range(dice.count - 1):
        result = _combine("+", result, die)
    return replace(result, work=work + size + die.work)


def afford(work: int) -> int:
    if work > limits.DICE_WORK:
        raise Fault(
            f"these dice have too many outcomes to work out (the limit is {limits.DICE_WORK:,} "
            "combinations); use fewer or smaller dice"
        )
    return work


def _plain_sum(count: int, faces: range) -> Distribution:
    """Each further die is a sliding window over the running totals."""
    sides, weights = len(faces), [1]
    for _ in range(count):
        running = list(accumulate(weights + [0] * (sides - 1)))
        weights = [high - low for high, low in zip(running, [0] * sides + running, strict=False)]
    return Distribution(dict(enumerate(weights, count * faces[0])), sides**count)


def _listed(weights: Mapping[int, int]) -> Distribution:
    return Distribution(dict(weights.items()), sum(weights.values()))


def _open_ended(low_faces: Sequence[int], upward: Distribution) -> Distribution:
    """A first throw on one of the low faces has a whole further roll taken from it."""
    downward = _combine("-", _listed(dict.fromkeys(low_faces, 1)), upward)
    one_face = upward.listed[low_faces[0]]
    weights = Counter({value: weight * one_face for value, weight in downward.weights.items()})
    weights.update(
        {at: weight * upward.total for at, weight in upward.weights.items() if at not in low_faces}
    )
    return Distribution(dict(weights), upward.total**2, upward.work + downward.work)


def _explode(stops: Counter[int], again: Counter[int], count: int, reach: int) -> Distribution:
    """The sum of `count` dice is listed as far as any likely number of explosions can take it."""
    if (lift := 1 - min(stops)) > 0:
        lifted = Counter({value + lift: weight for value, weight in stops.items()})
        found = _explode(lifted, again, count, reach + count * lift)
        return replace(_combine("-", found, distribution(count * lift)), work=found.work)
    faces = stops + again
    sides = faces.total()
    goes_on = Fraction(again.total(), sides)
    expected = (count - 1) * goes_on
    bursts = -15 / math.log10(goes_on) + (expected + 6 * math.sqrt(expected)) / (1 - goes_on)
    horizon = max(reach, max(again) * math.ceil(bursts) + count * max(faces))
    throws = horizon // min(again) + count
    work = afford(horizon * (len(again) + (count - 1) * len(faces) + throws // 20))
    total = sides**throws
    listed = {0: total}
    for _ in range(count):
        stopped: dict[int, int] = defaultdict(int)
        for (value, weight), (face, share) in product(listed.items(), stops.items()):
            stopped[value + face] += weight * share
        listed = {}
        for value in range(1, horizon):
            if weight := stopped[value] + sum(
                share * listed.get(value - face, 0) for face, share in again.items()
            ):
                listed[value] = weight // sides
    rest = total - sum(listed.values())
    mean = Fraction(count * sum(face * weight for face, weight in faces.items()), sides) / (1 - goes_on)
    tail_mean = (mean * total - sum(value * weight for value, weight in listed.items())) / rest
    weights: dict[Outcome, int] = dict(listed.items())
    weights[Tail(horizon, math.inf, tail_mean, tail_mean)] = rest
    return Distribution(weights, total, work)


def _combine(operator: str, left: Distribution, right: Distribution) -> Distribution:
    work = afford(len(left.weights) * len(right.weights))
    weights: dict[Outcome, int] = defaultdict(int)
    whole = arithmetic.WHOLE[operator]
    for a, a_weight in left.weights.items():
        for b, b_weight in right.weights.items():
            both = whole(a, b) if type(a) is int and type(b) is int else arithmetic.apply(operator, a, b)
            weights[both] += a_weight * b_weight
    # Each outcome is gone over again to merge the tails and to take the mean.
    return replace(_with_merged_tails(weights, left.total * right.total), work=work + 2 * len(weights))


def _keep(die: Distribution, pool: Pool) -> Distribution:
    """The faces are dealt out from the kept end, by choosing how many dice show each."""
    faces: list[Outcome] = [*die.listed, *([die.tail] if die.tail else [])]
    partial: dict[tuple[int, Outcome], int] = {(0, 0): 1}
    weights: dict[Outcome, int] = defaultdict(int)
    worse = die.total
    for face in faces if pool.keep_lowest else reversed(faces):
        weight = die.weights[face]
        worse -= weight
        following: dict[tuple[int, Outcome], int] = defaultdict(int)
        for used in {used for used, _ in partial}:
            left, wanted = pool.count - used, pool.keep - used
            sums = [(total, ways) for (count, total), ways in partial.items() if count == used]
            finishing: dict[Outcome, int] = defaultdict(int)
            for showing in range(left + 1):
                choices = math.comb(left, showing) * weight**showing
                added = _kept_sum(face, showing, min(showing, wanted))
                if showing >= wanted:
                    finishing[added] += choices * worse ** (left - showing)
                    continue
                for total, ways in sums:
                    following[used + showing, arithmetic.apply("+", total, added)] += ways * choices
            for added, choices in finishing.items():
                for total, ways in sums if choices else ():
                    weights[arithmetic.apply("+", total, added)] += ways * choices
        partial = following
    return _with_merged_tails(weights, die.total**pool.count)


def _kept_sum(face: Outcome, showing: int, kept: int) -> Outcome:
    if isinstance(face, int) or kept in (0, showing):
        return arithmetic.apply("*", face, kept)
    return Tail(face.low * kept, math.inf, Fraction(face.low) * kept, face.most_mean * showing)


def _with_merged_tails(weights: dict[Outcome, int], total: int) -> Distribution:
    """The tails merge, with any number that they overlap, so that each listed chance is whole."""
    tails = [value for value in weights if isinstance(value, Tail)]
    lower = [tail for tail in tails if math.isinf(tail.low)]
    upper = [tail for tail in tails if not math.isinf(tail.low)]
    apart = lower and upper and max(tail.high for tail in lower) < min(tail.low for tail in upper)
    for group in filter(None, (lower, upper) if apart else (tails,)):
        _merge(group, weights)
    return Distribution(dict(weights), total)


def _merge(tails: list[Tail], weights: dict[Outcome, int]) -> None:
    low, high = min(tail.low for tail in tails), max(tail.high for tail in tails)
    endless = math.isinf(low) and math.isinf(high)
    merged: list[Outcome] = [
        *tails,
        *(at for at in weights if not (endless or isinstance(at, Tail)) and low <= at <= high),
    ]
    parts = [(widen(value), weights.pop(value)) for value in merged]
    weight = sum(share for _, share in parts)
    least = sum((part.least_mean * share for part, share in parts), Fraction(0)) / weight
    most = sum((part.most_mean * share for part, share in parts), Fraction(0)) / weight
    named = any(tail.named for tail in tails)
    weights[Tail(low, high, least, most, named)] = weight
