"""Asks each question twice: of the rules, and of the same rules without crits."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import NamedTuple

from critpress.analysis.lethality import rounding
from critpress.analysis.lethality.findings import Figure, Outcome, Pair
from critpress.analysis.lethality.readings import Reading
from critpress.content.edition import Bundle
from critpress.problems import Fault, Place
from critpress.rules.baseline import without_crits
from critpress.rules.bounds import Amount
from critpress.rules.inputs import HP
from critpress.rules.scene import Scene
from critpress.rules.solve.equations import TooLarge

_MOST_OVERLOADS = 2  # each takes a second or so to find


class Both(NamedTuple):
    crits: Amount | None = None
    plain: Amount | None = None

    def _rounded(self, figure: Callable[[Amount], Figure]) -> Pair:
        return Pair(*(None if amount is None else figure(amount) for amount in self))

    def as_chance(self) -> Pair:
        return self._rounded(rounding.chance)

    def as_attacks(self) -> Pair:
        return self._rounded(lambda amount: rounding.attacks(amount or None))

    def as_mean(self, places: int = 2) -> Pair:
        pair = self._rounded(lambda amount: rounding.mean(amount, places))
        if self.crits is None or self.plain is None:
            return pair
        return Pair(pair.crits, pair.plain, rounding.gain(self.crits, self.plain))


class Gauge:
    """A question that the rules cannot answer gives None, and its fault is kept."""

    def __init__(self, reading: Reading) -> None:
        self.reading, self.system = reading, reading.edition.system
        self.baseline = reading.edition.without_crits or without_crits(self.system)
        self.faults: dict[Place, str] = {}
        self._overloads = 0
        self._plain: dict[Scene, Scene] = {}

    @contextmanager
    def noting(self, what: str) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            self._overloads += isinstance(fault, TooLarge)
            fault.locate(self.system.place)
            self.faults.setdefault(fault.place, f"the lethality report leaves out {what}: {fault.message}")

    def scene(self, *bundles: Bundle) -> Scene:
        return self.reading.edition.scene(*bundles).but(self.reading.choices)

    def number(self, scene: Scene, name: str) -> int | None:
        """An input's value, if the system has it as a number."""
        if name in self.system.inputs and self.system.inputs[name].kind == "number":
            with self.noting(self.system.label(name)):
                return value if isinstance(value := scene.starting[name], int) else None
        return None

    def sides(self, scene: Scene) -> list[Scene | None]:
        if self.baseline is None:
            return [scene, None]
        if scene not in self._plain:
            given = {name: value for name, value in scene.given.items() if name in self.baseline.inputs}
            self._plain[scene] = Scene(self.baseline, given)
        return [scene, self._plain[scene]]

    def both(self, scene: Scene, what: str, question: Callable[[Scene], Amount]) -> Both:
        def answer(side: Scene | None) -> Amount | None:
            if side and self._overloads < _MOST_OVERLOADS:
                with self.noting(what):
                    return question(side)
            return None

        return Both(*map(answer, self.sides(scene)))

    def mean(self, scene: Scene, what: str) -> Both:
        return self.both(scene, what, lambda side: side.mean_damage)

    def drop(self, scene: Scene, what: str) -> Both:
        if HP not in self.system.inputs:
            return Both()
        return self.both(scene, what, lambda side: side.drop)

    def attacks(self, scene: Scene, what: str) -> Pair:
        if HP not in self.system.inputs:
            return Pair()
        # No target falls to 0 attacks, so that stands for never.
        return self.both(scene, what, lambda side: side.attacks_to_drop or Fraction(0)).as_attacks()

    def outcome(self, name: str, scene: Scene, places: int = 2) -> Outcome:
        return Outcome(name, self.mean(scene, name).as_mean(places), self.drop(scene, name).as_chance())
