"""This module reads one pool of dice, such as `4d6kh3`, in the notation of Roll20 or Foundry."""

from __future__ import annotations

import re
from dataclasses import replace

from critpress import limits
from critpress.problems import Fault
from critpress.rules.bands import Band
from critpress.rules.dice.terms import DIGIT_DICE, Explosion, Pool, face_weights

_TEST = r"(?:<=|>=|<|>|=)?\d{1,9}"
_MODIFIER = (
    rf"(?:cs|df|f){_TEST}|(?:min|max)\d{{1,9}}|(?:[kd][hl]|[kd]|oe)\d{{0,9}}"
    rf"|(?:ro|rr|r|!!|!p|!|xo|x)(?:{_TEST})?|(?=[<>=]){_TEST}"
)
# The count of modifiers is capped, as a run of ! or r can be split in exponentially many ways.
POOL = rf"\d*[dw](?:\d+|%|f|\(\d+\))(?:{_MODIFIER}){{0,6}}(?![\w%!])"
_PARTS = re.compile(r"(\d*)[dw](\d+|%|f|\(\d+\))(.*)")
_MODIFIER_PARTS = re.compile(
    r"(cs|df|min|max|oe|[kd][hl]|ro|rr|!!|!p|xo|[kdrx!f]|(?=[<>=]))(<=|>=|<|>|=)?(\d*)"
)
_KINDS = {
    **dict.fromkeys(("k", "kh", "kl", "d", "dh", "dl"), "keep"),
    **dict.fromkeys(("r", "ro", "rr"), "reroll"),
    **dict.fromkeys(("!", "!!", "!p", "x", "xo", "oe"), "explode"),
    **{"": "success", "cs": "success", "f": "failure", "df": "failure", "min": "min", "max": "max"},
}
_EXPLOSIONS: dict[str, Explosion] = {"xo": "once", "!p": "penetrating"}
# Roll20 reads `<2` as "2 or less" and Foundry as "under 2". Each spelling exists in only one of them.
_ROLL20 = ("ro", "!", "!!", "!p", "", "f")
# Each pattern follows a die. It comes with what it asks for, and the nearest thing that works.
_REFUSED = {
    r"cf": ("counting failures", "count them as successes, as in 6d6cs1, or subtract them, as in 6d6>=5f1"),
    r"sf": ("subtracting the faces that fail", "to take 1 off for each, write 6d6>=5f1"),
    r"ms": ("a margin of success", "subtract the target, as in 3d6-10"),
    r"even|odd": ("counting even or odd faces", "count half of the faces, as in 6d6>=4"),
    r"(?:cs|df)(?![<>=]*\d)": (
        "a count with no number",
        "give one, as in 6d6cs6, or count(6d6, difficulty or more)",
    ),
    r"mt?(?![a-z])": ("matching dice", "name the roll in a step, and test a face with count(roll, 6) >= 2"),
    r"s[ad]?(?![a-z])": ("sorting", "leave it out, as it changes no total"),
    r"(?:mi|ma)\d": ("a limit on each die", "write 2d6min3 or 2d6max5"),
    r"(?:e|p|!o)(?![a-z])": (
        "exploding in another spelling",
        "write 1d6!, 1d6xo for once, or 1d6!p to penetrate",
    ),
    r"\[": ("a label", "leave it out, or give the step an 'as'"),
}
_ANY_DIE = rf"(?<![a-z_])[dw](?:\d+|%|f)(?:{_MODIFIER}){{0,6}}?"


def refusal(text: str) -> str | None:
    """The message names notation of another program that has no meaning here, if the text holds any."""
    for pattern, (meaning, fix) in _REFUSED.items():
        if re.search(rf"{_ANY_DIE}(?:{pattern})", text, re.IGNORECASE):
            return f"'{text.strip()}' asks for {meaning}, which is not read here; {fix}"
    return None


def parse_pool(text: str, count: int = 1) -> tuple[Pool, int]:
    """The pool comes with the multiplier that books write as in `2d6x10`. `count` is for text with none."""
    parts = _PARTS.fullmatch(text.lower())
    assert parts is not None
    pool, multiplier = _plain_pool(int(parts[1] or count), parts[2]), 1
    seen: dict[str, str] = {}
    for name, comparison, digits in _MODIFIER_PARTS.findall(parts[3]):
        if name == "x" and digits and not comparison and "cs" not in parts[3]:
            multiplier *= _multiplier(pool, int(digits), text)
            continue
        if (kind := _KINDS[name]) in seen:
            raise Fault(f"'{text}' has more than one {kind} rule; give one, with a range such as <=2")
        seen[kind] = name
        pool = _modified(pool, name, comparison, int(digits) if digits else None, text)
    if pool.explode and pool.keep < pool.count and seen["explode"] != "!!":
        compounding = replace(pool, explosion="again")
        raise Fault(
            f"'{text}' both explodes and keeps; write {compounding} to add each explosion to its own die"
        )
    if pool.success and seen.get("explode") == "!!":
        raise Fault(f"'{text}' counts dice that compound; write {pool} to count each further throw apart")
    return checked(pool, text), multiplier


def _modified(pool: Pool, name: str, comparison: str, number: int | None, text: str) -> Pool:
    def faces(usual: int = 0) -> Band:
        return _faces(name, comparison, usual if number is None else number)

    if name == "r":
        raise Fault(
            f"in '{text}', Roll20 would reroll until it stops and Foundry only once; "
            "write 'ro' to reroll once (1d6ro1, 2d6ro<=2) or 'rr' to keep rerolling (1d6rr1)"
        )
    if name == "oe":
        return _open_ended(pool, max(len(pool.faces) // 20, 1) if number is None else number, text)
    match _KINDS[name]:
        case "keep":
            return _keep(pool, name, 1 if number is None else number, text)
        case "reroll":
            return replace(pool, reroll=faces(pool.faces[0]), reroll_once=name == "ro")
        case "explode":
            return replace(pool, explode=faces(pool.faces[-1]), explosion=_EXPLOSIONS.get(name, "again"))
        case "success":
            return replace(pool, success=faces())
        case "failure":
            return replace(pool, failure=faces())
    clamp = pool.clamp or Band(None, None)
    clamp = replace(clamp, lo=number) if name == "min" else replace(clamp, hi=number)
    if not number or not clamp.within(pool.faces):
        raise Fault(f"the {name} in '{text}' leaves no face of the die; give one from 1 to {pool.faces[-1]}")
    return replace(pool, clamp=clamp)


def _open_ended(pool: Pool, faces: int, text: str) -> Pool:
    if not 1 <= faces <= len(pool.faces) // 2:
        raise Fault(f"'{text}' cannot roll on at {faces} faces from each end; write one like d100oe5")
    return replace(pool, explode=Band(pool.faces[-faces], None), explosion="open")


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


def checked(pool: Pool, text: str) -> Pool:
    faces = pool.faces
    for band in (pool.reroll, pool.explode, pool.success, pool.failure):
        if band and not band.within(faces):
            hint = "; to test the total, roll it in a step first" * (band is pool.success)
            raise Fault(
                f"no face of the die in '{text}' is {band}; name a face from {faces[0]} to {faces[-1]}{hint}"
            )
    faces = list(face_weights(pool)) if pool.reroll else faces
    endless = pool.explode if pool.explosion != "once" else None
    if not faces or (endless and len(endless.within(faces)) == len(faces)):
        raise Fault(f"'{text}' never stops rolling; leave at least one face that ends the roll")
    if pool.explode and pool.die == "F":
        raise Fault(f"Fate dice cannot explode; remove the ! from '{text}'")
    if pool.open_faces and (pool.count > 1 or pool.reroll or pool.clamp or pool.success):
        raise Fault(f"in '{text}', an open-ended die takes no count or other rule; write one like d100oe")
    if pool.explosion == "penetrating" and (pool.clamp or pool.success):
        raise Fault(f"in '{text}', penetrating dice take no min, max or count; write ! in place of !p")
    if pool.success and (pool.clamp or pool.keep < pool.count):
        raise Fault(f"'{text}' counts dice that are kept or limited; count them all, as in 5d10>=7")
    if failure := pool.failure:
        if not pool.success:
            raise Fault(f"'{text}' subtracts failures but counts no successes; write one like 5d10>=7f1")
        failing = (faces[at] for at in failure.within(faces))
        if any(face in pool.success or (pool.explode and face in pool.explode) for face in failing):
            raise Fault(f"in '{text}', a face that fails also succeeds or explodes; give it one meaning")
    return pool
