"""Dice in a row's words, as in "bleeds for 1d4 rounds", can be rolled. No odds or damage depend on them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from critpress.problems import Fault
from critpress.rules.dice.notation import POOL
from critpress.rules.dice.terms import Dice, Formula, Pool
from critpress.rules.language.expression import Constant, parts
from critpress.rules.language.parser import parse_dice
from critpress.rules.language.values import Value
from critpress.rules.steps import RollOn, expressions_of, flattened
from critpress.rules.system import System
from critpress.rules.tables import Row, Table

# A hyphen with spaces round it is a dash, and a number with a sign after a space is a separate modifier.
_SIGN = r"(?:[-+−×*x]| [+−×*x] )"
_DICE = re.compile(
    rf"(?<![\w/#])(?=\d|[dw][\d%]){POOL}(?:{_SIGN}(?:{POOL}|\d+(?!\w|[.,/]\d)))*", re.IGNORECASE
)
_ADDRESS = re.compile(r"\]\([^)]*\)|\b\w+://\S+")


def dice_in_text(system: System, table: Table, row: Row) -> list[tuple[str, Dice]]:
    """Each comes as it is written. Those that the row's own steps roll already have a result."""
    steps = list(flattened(row.all_steps))
    rolled = [each for step in steps for each in expressions_of(step)]
    rolled += [system.table_of(step).dice for step in steps if isinstance(step, RollOn)]
    rolled += [table.dice] * (row.again is not None)
    constants = (part.value for each in rolled for part in parts(each) if isinstance(part, Constant))
    taken = {pool for value in constants for pool in _pools(value)}
    found = []
    for text in (part for cell in row.cells for part in cell.parts if isinstance(part, str)):
        for match in _DICE.finditer(_ADDRESS.sub(" ", text)):
            written = match[0].rstrip("!")  # in a sentence, this is an exclamation mark
            with suppress(Fault):  # words are free to hold what only looks like dice
                dice = parse_dice(written)
                if not isinstance(dice, int) and taken.isdisjoint(_pools(dice)):
                    found.append((written, dice))
    return found


def _pools(value: Value) -> Iterator[Pool]:
    if isinstance(value, Formula):
        yield from (*_pools(value.left), *_pools(value.right))
    elif isinstance(value, Pool):
        yield value
