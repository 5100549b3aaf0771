"""What a heading says about the roll: `d20`, `Roll %`, `dice: 2d6`, `Burns (d6)`."""

from __future__ import annotations

import re
from contextlib import suppress

from critpress.exchange.rolls import narrow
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
_ANY_NUMBER = {"no", "nr", "id", "d", "dé", "dés", "ranges", "your", "modified", "check", "table"}
_ROLL_STEMS = re.compile(
    "^roll|w[uü]rf|ergebnis|^augen|^r[eé]sult|^dad[oi]|^tir[oa]|^lanc|^rolag|^rzut|^worp|^slag"
)
_VERB = r"roll(?:s|ed|ing)?|throws?|uses?|wirft?|würfl?e(?:lt)?|lance[zr]?|jette|tira"
_IN_PROSE = re.compile(rf"\b(?:{_VERB}):? (?:(?:an?|on|with|mit|einen|un) ){{0,2}}{_DICE.pattern}", re.I)
_NOT_ROLLED = re.compile(
    r"(?i)\b(?:not|don['’]t|never|no) roll(?:ed)?\b(?! again)|\blook(?:ed)? (?:it )?up\b"
)
_SUM = re.compile(
    r"(?i)\W*(?:grand )?(?:totals?|sum|summe|gesamt)"
    r"(?: (?:of |in )?(?:cards|copies|deck|weights?|chance|odds|karten))?[\W\d]*"
)
_LONGEST = 200


def _bare(heading: str) -> str:
    bare = " ".join(re.sub(r"\*\*|^\*|\*$|[`\\_]", "", narrow(heading[:_LONGEST]).translate(DASHES)).split())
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


def dice_in_prose(prose: str) -> tuple[str, ...]:
    """The dice in sentences such as "Roll 2d6, or 3d6 for an axe"."""
    sentences = filter(_IN_PROSE.search, re.split(r"[.!?] ", re.sub(r"\*\*|`", "", narrow(prose))))
    found = (die.lower().replace("w", "d") for sentence in sentences for die in _DICE.findall(sentence))
    return tuple(dict.fromkeys(re.sub("^d", "1d", die) for die in found))


def says_not_rolled(prose: str) -> bool:
    return bool(_NOT_ROLLED.search(prose)) and not dice_in_prose(prose)


def may_head_rolls(heading: str) -> bool:
    """`Total` and `#` may, but `Level` and `Excess damage` head numbers that are looked up."""
    words = set(re.findall(r"[^\W\d_]+", _bare(heading).casefold()))
    return (
        bool(die_in(heading) or words & _ROLL_WORDS or any(map(_ROLL_STEMS.search, words)))
        or words <= _FILLERS | _ANY_NUMBER
    )


def is_roll_heading(heading: str) -> bool:
    """Whether it says nothing but "this column is the roll"."""
    bare = _bare(heading)
    words = set(re.findall(r"[^\W\d]+", _DICE.sub(" ", bare).casefold()))
    if _PERCENTILE.fullmatch(bare.rstrip(")")):
        return True
    return words <= _ROLL_WORDS | _FILLERS and bool(words & _ROLL_WORDS or _DICE.search(bare))


def is_sum(text: str, needs_figure: bool = True) -> bool:
    """Whether a line only adds up the rows above it, as `Total 100%` does and `Total loss` does not."""
    return bool(_SUM.fullmatch(text)) and (not needs_figure or any(map(str.isdigit, text)))


def starts_with_die(heading: str) -> bool:
    return bool(_DICE.match(_bare(heading)))


def without_die(title: str) -> str:
    """`Burns (d6)` and `d6 Burns` are both `Burns`."""
    dice = rf"(?i) ?[(\[](?:roll )?{_DICE.pattern}[)\]]|^{_DICE.pattern}[ :.–—-]*"
    for match in reversed(list(re.finditer(dice, narrow(title)))):
        title = title[: match.start()] + title[match.end() :]
    return title.strip(" :")
