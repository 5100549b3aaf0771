"""What a heading says about the roll: `d20`, `Roll %`, `dice: 2d6`, `Burns (d6)`."""

from __future__ import annotations

import re
from contextlib import suppress

from critpress.problems import Fault
from critpress.rules import DASHES, parse_dice

_MODIFIER = r"(?:k[hl]?|d[hl]|ro|rr|![!p]?|xo|oe)(?:[<>]?=?\d{1,9})?|(?:min|max|(?:cs|f)[<>]?=?|[<>]=)\d{1,9}"
_POOL = rf"\d{{0,9}}(?:df|[dw](?:\d{{1,9}}|%|\(\d{{1,9}}\)))(?:{_MODIFIER}){{0,5}}"
# In "d100 - 100 wounds" the dash is punctuation.
_TERM = rf" ?[-+] ?{_POOL}|(?: ?[+*×] ?|-)\d{{1,9}}| ?- ?\d{{1,9}}(?! ?\w)"
_DICE = re.compile(rf"(?<!\w){_POOL}(?:{_TERM}){{0,9}}(?!\w)", re.IGNORECASE)
# Polish, Swedish and Russian books have their own letter for a die.
_OTHER_LETTER = re.compile(r"(?:^|(?<=\())(\d{0,2})[ktкд](\d{1,3})(?=$|\))", re.IGNORECASE)
_PERCENTILE = re.compile(
    r"(?:(?:roll|dice|die|d)\W{0,3})?(?:%|percent(?:ile)?)\W{0,3}(?:roll|dice|die)?", re.I
)
_ROLL_WORDS = {"roll", "rolls", "rolled", "die", "dice", "result", "wurf", "jet", "tirada", "бросок"}
_FILLERS = {"a", "an", "the", "of", "on", "total", "range", "value", "number", "score", "sum", "natural"}
_IN_PROSE = re.compile(
    rf"\b(?:roll(?:s|ing)?|wirf|würfle|lancez?|tira):? (?:an? |einen |un )?({_DICE.pattern})", re.IGNORECASE
)
_LONGEST = 200


def _bare(heading: str) -> str:
    bare = " ".join(re.sub(r"\*\*|^\*|\*$|[`\\_]", "", heading[:_LONGEST].translate(DASHES)).split())
    return _OTHER_LETTER.sub(r"\1d\2", re.sub(r"(?i)^(\d*d) (\d+)$", r"\1\2", bare))


def die_in(heading: str) -> str:
    """The dice that a heading names, or nothing."""
    bare = _bare(heading)
    if _PERCENTILE.fullmatch(bare.rstrip(")")):
        return "1d100"
    match = _DICE.search(bare)
    if not match:
        return ""
    whole = re.sub(r"(?i)^(?:dice|roll):? ?", "", bare)
    if not re.search(r"(?i)/ ?\d*[dw]", whole):  # d10/d12 is a choice, not a quotient
        with suppress(Fault):
            parse_dice(whole)
            return re.sub("[wW]", "d", whole)
    return match[0].lower().replace("w", "d").replace("×", "*")


def die_in_prose(prose: str) -> str:
    """The dice in a sentence such as "roll 2d6", if it tells of only one roll."""
    found = {
        die.lower().replace("w", "d") for die in _IN_PROSE.findall(prose.replace("**", "").replace("`", ""))
    }
    return found.pop() if len(found) == 1 else ""


def is_roll_heading(heading: str) -> bool:
    """Whether it says nothing but "this column is the roll"."""
    bare = _bare(heading)
    words = set(re.findall(r"[^\W\d]+", _DICE.sub(" ", bare).casefold()))
    if _PERCENTILE.fullmatch(bare.rstrip(")")):
        return True
    return words <= _ROLL_WORDS | _FILLERS and bool(words & _ROLL_WORDS or _DICE.search(bare))


def starts_with_die(heading: str) -> bool:
    return bool(_DICE.match(_bare(heading)))


def without_die(title: str) -> str:
    """`Burns (d6)` and `d6 Burns` are both `Burns`."""
    shorter = re.sub(rf"(?i) ?[(\[](?:roll )?{_DICE.pattern}[)\]]|^{_DICE.pattern}[ :.–—-]*", "", title)
    return shorter.strip(" :")
