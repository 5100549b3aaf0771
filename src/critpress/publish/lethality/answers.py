"""Keeps exact answers between builds, so that a changed weapon or foe costs only its own pairings."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction

from critpress.publish.ledger import Ledger
from critpress.rules.bounds import Amount, between, ends
from critpress.rules.scene import Scene
from critpress.rules.system import System

Question = Callable[[Scene], Amount]


class Answers:
    """For one system and its baseline. `key` must change whenever either does."""

    def __init__(self, key: str, system: System) -> None:
        self._ledger, self._system = Ledger(f"answers {key}"), system
        self.save = self._ledger.save

    def to(self, name: str, question: Question) -> Question:
        def answer(scene: Scene) -> Amount:
            given = {
                input_name: sorted(value) if isinstance(value, frozenset) else value
                for input_name, value in sorted(scene.given.items())
            }
            entry = f"{name} {scene.system is self._system} {given!r}"
            if stored := self._ledger.recall(entry):
                low, *high = (Fraction(int(above, 16), int(below, 16)) for above, below in stored)
                return between(low, *high) if high else low
            amount = question(scene)
            # In hexadecimal, since Python refuses to write very long numbers in decimal.
            parts = [[hex(end.numerator), hex(end.denominator)] for end in sorted(set(ends(amount)))]
            self._ledger.keep(entry, parts)
            return amount

        return answer
