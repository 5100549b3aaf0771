"""This module reads one pool of dice, such as `4d6kh3`, in the notation of Roll20 or Foundry."""

from __future__ import annotations

import re
from dataclasses import replace

from critpress import limits
from critpress.problems import Fault
from critpress.rules.bands import Band
from critpress.rules.dice.terms import DIGIT_DICE, Pool

_TEST = r"(?:<=|>=|<|>|=)?\d{1,9}"
_MODIFIER = rf"(?:[kd][hl]|[kd])\d{{0,9}}|(?:ro|rr|r|!!|!|x)(?:{_TEST})?"
# The count of modifiers is capped, as a run of ! or r can be split in exponentially many ways.
POOL = rf"\d*[dw](?:\d+|%|f|\(\d+\))(?:{_MODIFIER}){{0,5}}(?![\w%!])"
_PARTS = re.compile(r"(\d*)[dw](\d+|%|f|\(\d+\))(.*)")
_MODIFIER_PARTS = re.compile(r"([a-z]{1,2}?(?<=[kd])[hl]|ro|rr|!!|[kdrx!])(<=|>=|<|>|=)?(\d*)")
# Roll20 reads `<2` as "2 or less" and Foundry as "under 2". Each spelling exists in only one of them.
_ROLL20 = ("ro", "!", "!!")


def parse_pool(text: str) -> tuple[Pool, int]:
    """The pool comes with the multiplier that books write as in `2d6x10`."""
    parts = _PARTS.fullmatch(text.lower())
    assert parts is not None
    pool, multiplier = _plain_pool(int(parts[1] or 1), parts[2]), 1
    seen: set[str] = set()
    for name, comparison, digits in _MODIFIER_PARTS.findall(parts[3]):
        kind = "keep" if name[0] in "kd" else "reroll" if name[0] == "r" else "explode"
        if name == "x" and digits and not comparison:
            multiplier *= _multiplier(pool, int(digits), text)
            continue
        if kind in seen:
            raise Fault(f"'{text}' has more than one {kind} rule; give one, with a range such as <=2")
        seen |= {kind, name}
        if kind == "keep":
            pool = _keep(pool, name, int(digits or 1), text)
        elif name == "r":
            raise Fault(
                f"in '{text}', Roll20 would reroll until it stops and Foundry only once; "
                "write 'ro' to reroll once (1d6ro1, 2d6ro<=2) or 'rr' to keep rerolling (1d6rr1)"
            )
        elif kind == "reroll":
            faces = _faces(name, comparison, int(digits or pool.faces[0]))
            pool = replace(pool, reroll=faces, reroll_once=name == "ro")
        else:
            pool = replace(pool, explode=_faces(name, comparison, int(digits or pool.faces[-1])))
    _check(pool, text, compounds="!!" in seen)
    return pool, multiplier


def _plain_pool(count: int, die: str) -> Pool:
    if not 1 <= count <= limits.DICE:
        raise Fault(f"{count} dice cannot be rolled at once; the limit is 1 to {limits.DICE}")
    if die == "f":
        return Pool(count, "F", count)
    sides = 100 if die in ("%", "00") else int(die.strip("()"))
    if not 1 <= sides <= limits.SIDES:
        raise Fault(f"a die cannot have {sides} sides; the limit is 1 to {limits.SIDES:,}")
    return Pool(count, f"({sides})" if die[0] == "(" and str(sides) in DIGIT_DICE else str(sides), count)


def _multiplier(pool: Pool, number: int, text: str) -> int:
    if number in pool.faces:
        raise Fault(
            f"'{text}' could multiply or explode; write {pool}*{number} to multiply, "
            f"or {pool}!{number} to explode on a {number}"
        )
    return number


def _keep(pool: Pool, name: str, number: int, text: str) -> Pool:
    keep = number if name[0] == "k" else pool.count - number
    if not 1 <= keep <= pool.count:
        raise Fault(f"'{text}' would keep {keep} of {pool.count} dice; keep from 1 to {pool.count}")
    return replace(pool, keep=keep, keep_lowest=name in ("kl", "dh") and keep < pool.count)


def _faces(name: str, comparison: str, number: int) -> Band:
    strict = comparison in ("<", ">") and name not in _ROLL20
    if comparison.startswith("<"):
        return Band(None, number - strict)
    if comparison.startswith(">"):
        return Band(number + strict, None)
    return Band(number, number)


def _check(pool: Pool, text: str, compounds: bool) -> None:
    faces = pool.faces
    for band in (pool.reroll, pool.explode):
        if band and not band.within(faces):
            raise Fault(
                f"no face of the die in '{text}' is {band}; name a face from {faces[0]} to {faces[-1]}"
            )
    if pool.reroll and not pool.reroll_once:
        faces = [face for face in faces if face not in pool.reroll]
    if not faces or (pool.explode and len(pool.explode.within(faces)) == len(faces)):
        raise Fault(f"'{text}' never stops rolling; leave at least one face that ends the roll")
    if pool.explode and pool.die == "F":
        raise Fault(f"Fate dice cannot explode; remove the ! from '{text}'")
    if pool.explode and pool.keep < pool.count and not compounds:
        raise Fault(f"'{text}' both explodes and keeps; write {pool} to add each explosion to its own die")
