"""One question's work on dice is capped, since a short rule can ask for thousands of them."""

from __future__ import annotations

from critpress import limits
from critpress.rules.dice.distribution import Distribution, TooMuchWork, distribution
from critpress.rules.dice.hands import Handful, Handfuls, hands
from critpress.rules.dice.tail import Outcome
from critpress.rules.dice.terms import Dice, Formula, combine

Throwable = Dice | Outcome | Handful | Handfuls


class Allowance:
    """Each distribution is charged once, whether or not the process has worked it out before."""

    def __init__(self) -> None:
        self._found: dict[tuple[Throwable, int], Distribution] = {}
        self._spent = 0

    def renew(self) -> None:
        self._spent = 0

    def distribution(self, dice: Throwable, reach: int = 0) -> Distribution:
        if (found := self._found.get((dice, reach))) is None:
            worked = _constants_last(dice) if isinstance(dice, Formula) else dice
            if isinstance(worked, Formula):
                self.distribution(worked.left, reach)
                self.distribution(worked.right, reach)
            found = hands(worked) if isinstance(worked, Handful | Handfuls) else distribution(worked, reach)
            self._spent += found.work
            if self._spent > limits.SOLVER_DICE_WORK:
                raise TooMuchWork(
                    f"together, the dice of these rules pass the limit of {limits.SOLVER_DICE_WORK:,} "
                    "combinations; use smaller dice, or dice that do not depend on an earlier roll"
                )
            self._found[dice, reach] = found
        return found


def _constants_last(dice: Dice | int) -> Dice | int:
    """`1d8! + margin + 1d6!` should add its dice once, not once for each margin."""
    if not isinstance(dice, Formula):
        return dice
    parts = Formula(dice.operator, _constants_last(dice.left), _constants_last(dice.right))
    return combine("+", parts, 0)  # adding a number gathers the flat parts of a sum at its end
