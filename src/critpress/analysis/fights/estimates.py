"""A figure from sampled fights comes with the margin within which the true one lies, 19 times in 20."""

from __future__ import annotations

import math
from dataclasses import dataclass

_Z = 1.96


@dataclass(frozen=True)
class Estimate:
    value: float
    margin: float

    @classmethod
    def of_chance(cls, times: int, fights: int) -> Estimate:
        """The margin is Agresti and Coull's, which is never 0: what was not seen may yet happen."""
        share = (times + 2) / (fights + 4)
        return cls(
            times / fights, _Z * math.sqrt(share * (1 - share) / (fights + 4)) + abs(share - times / fights)
        )

    @classmethod
    def of_mean(cls, total: int, squares: int, fights: int) -> Estimate:
        spread = (squares * fights - total * total) / (fights * fights * (fights - 1))
        return cls(total / fights, _Z * math.sqrt(spread))

    def is_above(self, other: Estimate) -> bool:
        """A difference counts only if the two margins do not meet."""
        return self.value - self.margin > other.value + other.margin

    @property
    def opposite(self) -> Estimate:
        return Estimate(1 - self.value, self.margin)

    def at_least_once(self, tries: int) -> Estimate:
        """The margin reaches the further of the two ends."""
        chances = max(0, self.value - self.margin), self.value, min(1, self.value + self.margin)
        # Unlike a power, a product is rounded alike on every machine.
        low, value, high = (1 - math.prod([1 - chance] * tries) for chance in chances)
        return Estimate(value, max(value - low, high - value))


NEVER = Estimate(0, 0)  # no chance that was sampled is without a margin
