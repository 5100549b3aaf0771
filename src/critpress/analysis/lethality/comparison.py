"""Asks each question twice: of the rules, and of the same rules without crits."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import NamedTuple

from critpress.analysis.lethality.findings import Figure, Outcome, Pair, Unit
from critpress.analysis.versions import Version
from critpress.problems import Fault, Place
from critpress.rules import Amount, Bounds, Scene, TooLarge, ends

_MOST_OVERLOADS = 2  # each takes a second or so to find


class Amounts(NamedTuple):
    crits: Amount | None = None
    plain: Amount | None = None

    def pair(self, unit: Unit) -> Pair:
        crits, plain = (None if amount is None else Figure.of(unit, amount) for amount in self)
        return Pair(crits, plain, self._gain() if unit in ("damage", "fine damage") else None)

    def _gain(self) -> Figure | None:
        if self.crits is None or self.plain is None or ends(self.plain)[0] <= 0:
            return None
        (low, high), (plain_low, plain_high) = ends(self.crits), ends(self.plain)
        least, most = low / plain_high - 1, high / plain_low - 1
        if least <= 0 <= most:
            return Figure.of("change", Fraction(0))
        return Figure.of("change", Bounds(*sorted((abs(least), abs(most)))), 1 if least > 0 else -1)


class Comparison:
    """A question that the rules cannot answer gives None, and its fault is kept."""

    def __init__(self, version: Version) -> None:
        self.version, self.system = version, version.edition.system
        self.roles = self.system.roles
        self.faults: dict[Place, str] = {}
        self._overloads = 0
        self._plain: dict[Scene, Scene] = {}

    @contextmanager
    def noting_faults(self, what: str) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            self._overloads += isinstance(fault, TooLarge)
            fault.locate(self.system.place)
            self.faults.setdefault(fault.place, f"the lethality report leaves out {what}: {fault.message}")

    def number(self, scene: Scene, name: str) -> int | None:
        """The result is None unless the system has this input as a number."""
        if name in self.system.inputs and self.system.inputs[name].kind == "number":
            with self.noting_faults(self.system.label(name)):
                return value if isinstance(value := scene.starting[name], int) else None
        return None

    def both_scenes(self, scene: Scene) -> list[Scene | None]:
        if self.version.baseline is None:
            return [scene, None]
        if scene not in self._plain:
            self._plain[scene] = scene.under(self.version.baseline)
        return [scene, self._plain[scene]]

    def both(self, scene: Scene, what: str, question: Callable[[Scene], Amount]) -> Amounts:
        def answer(side: Scene | None) -> Amount | None:
            if side and self._overloads < _MOST_OVERLOADS:
                with self.noting_faults(what):
                    return question(side)
            return None

        return Amounts(*map(answer, self.both_scenes(scene)))

    def mean(self, scene: Scene, what: str) -> Amounts:
        return self.both(scene, what, lambda side: side.mean_damage)

    def drop(self, scene: Scene, what: str) -> Amounts:
        if self.roles.health not in self.system.inputs:
            return Amounts()
        return self.both(scene, what, lambda side: side.drop)

    def outcome(self, name: str, scene: Scene, unit: Unit = "damage") -> Outcome:
        return Outcome(name, self.mean(scene, name).pair(unit), self.drop(scene, name).pair("chance"))
