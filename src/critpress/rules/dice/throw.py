"""One throw of dice takes its faces from a random source or from a script."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable

from critpress.problems import Fault
from critpress.rules.dice.arithmetic import WHOLE
from critpress.rules.dice.hands import Hand, Handful
from critpress.rules.dice.terms import Dice, Pool

Source = Callable[[Pool], int]


def random_faces(seed: int | None = None) -> Source:
    choose = random.Random(seed).choice
    return lambda pool: choose(pool.faces)


class BadFace(Fault):
    """The script does not fit the roll."""


class ScriptedFaces:
    """Someone really rolled these faces, one for each die in the order thrown."""

    def __init__(self, faces: Iterable[int]) -> None:
        self.faces = list(faces)
        self.used = 0

    def __call__(self, pool: Pool) -> int:
        if self.used == len(self.faces):
            raise BadFace(f"the dice ran out after {self.used}; add one more, for a d{pool.die}")
        face = self.faces[self.used]
        self.used += 1
        if face == 0 and pool.die in ("10", "100", "1000"):
            return pool.faces[-1]
        if face not in pool.faces:
            raise BadFace(f"die number {self.used} is a d{pool.die}, which cannot show {face}; change it")
        return face

    @property
    def spare(self) -> list[int]:
        return self.faces[self.used :]


def throw(dice: Dice | int, source: Source, shown: list[int]) -> int:
    """Every face thrown, kept or not, is added to `shown`."""
    if isinstance(dice, int):
        return dice
    if not isinstance(dice, Pool):
        return WHOLE[dice.operator](throw(dice.left, source, shown), throw(dice.right, source, shown))
    totals = sorted((_one_die(dice, source, shown) for _ in range(dice.count)), reverse=not dice.keep_lowest)
    return sum(totals[: dice.keep])


def throw_hand(handful: Handful, source: Source, shown: list[int]) -> Hand:
    thrown = [_standing_face(handful.die, source, shown) for _ in range(handful.count)]
    return handful.landed(thrown)


def _standing_face(pool: Pool, source: Source, shown: list[int]) -> int:
    shown.append(source(pool))
    while pool.reroll and shown[-1] in pool.reroll:
        shown.append(source(pool))
        if pool.reroll_once:
            break
    return shown[-1]


def _one_die(pool: Pool, source: Source, shown: list[int]) -> int:
    face = _standing_face(pool, source, shown)
    total, sign = pool.worth(face), -1 if face in pool.faces[: pool.open_faces] else 1
    goes_on = sign < 0 or (pool.explode and face in pool.explode)
    while goes_on:
        face = _standing_face(pool, source, shown)
        total += sign * pool.worth(face)
        goes_on = pool.explosion != "once" and pool.explode and face in pool.explode
    return total
