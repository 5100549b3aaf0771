"""Figures as GMs write them, made into those that the rules take. Each comes with what was assumed."""

from __future__ import annotations

import re
from fractions import Fraction

from critpress.problems import Fault
from critpress.rules import DASHES

_DICE = re.compile(r"(?i)(?:\d*[dw]\d+|\d+)(?: ?[-+] ?(?:\d*[dw]\d+|\d+))*")
_HIT_DICE = re.compile(r"(\d+(?:/[1-9])?)(?:d(\d+))?(?: ?([-+]) ?(\d+))?")
_SIDES = (2, 3, 4, 6, 8, 10, 12, 20)
Figure = tuple[str, str]


def _numbers(text: str) -> list[int]:
    if not (found := re.findall(r"[-+]?\d{1,9}", text.translate(DASHES))):
        raise Fault(f"'{text}' is no number")
    return list(map(int, found))


def bonus(text: str) -> Figure:
    return f"{_numbers(text)[0]:+}", ""


def bonus_from_thac0(text: str, base: int) -> Figure:
    thac0, *ascending = _numbers(text)
    return (f"{ascending[0]:+}", "") if ascending else (f"{base - thac0:+}", f"taken as {base} less THAC0")


def armor_class(text: str, descends_from: int | None) -> Figure:
    """In `7 [12]`, the second is the ascending one."""
    both = re.fullmatch(r"\s*-?\d+\s*[\[(/]\s*\+?(\d+)[\])]?\s*", text.translate(DASHES))
    if both and _numbers(text)[0] <= 10:
        return both[1], ""
    if descends_from is None:
        return str(_numbers(text)[0]), ""
    return str(descends_from - _numbers(text)[0]), f"read as descending, and taken from {descends_from}"


def hit_points(text: str) -> Figure:
    """In `31/44`, the second is the full figure."""
    numbers = _numbers(text)
    return str(max(numbers) if re.fullmatch(r"[\d\s]+/[\d\s]+", text) else numbers[0]), ""


def hit_dice(text: str) -> tuple[int, int]:
    """Their number, which is at least 1, and their average hit points on a d8 unless another die is named."""
    if not (match := _HIT_DICE.match(text.translate(DASHES).replace("½", "1/2").replace("¼", "1/4"))):
        raise Fault(f"'{text}' is no number of hit dice")
    count, sides, added = Fraction(match[1]), int(match[2] or 8), int(f"{match[3] or ''}{match[4] or 0}")
    return max(1, int(count)), max(1, int(count * (sides + 1) / 2) + added)


def damage(text: str) -> Figure:
    text = text.translate(DASHES)
    if span := re.match(r"(\d{1,3}) ?- ?(\d{1,3})\b(?![dD])", text):
        return _dice_for(int(span[1]), int(span[2])), "with ranges such as 2-8 read as dice"
    found = _DICE.findall(text)
    if not (dice := next((each for each in found if re.search("(?i)[dw]", each)), found[0] if found else "")):
        raise Fault(f"'{text}' names no dice")
    return dice.casefold().replace(" ", "").replace("w", "d"), ""


def _dice_for(low: int, high: int) -> str:
    """As old books mean it: 2-8 is 2d4, and 2-7 is 1d6+1."""
    if low and high % low == 0 and high // low in _SIDES and (low == 1 or high > 2 * low):
        return f"{low}d{high // low}"
    for count in range(1, 10):
        if (sides := Fraction(high - low, count) + 1) in _SIDES:
            return f"{count}d{sides}{low - count:+}".removesuffix("+0")
    raise Fault(f"no usual dice roll from {low} to {high}")
