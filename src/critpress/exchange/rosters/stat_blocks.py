"""Reads foes from stat blocks: those of many lines, and those of one."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from critpress.exchange.rosters.entries import Entry, Fact
from critpress.exchange.source import Line
from critpress.problems import Place

_ARMOR = re.compile(r"\b(?:AC|(?i:armou?r class))\b[\s:.]*(-?\d+(?:\s*\[\+?\d+\])?)")
_FIGURES = {
    "Hit points": re.compile(r"(?i)\b(?:hp|hit points)\b[\s:.]*(\d+)|\b(\d+) ?hp\b"),
    "Hit dice": re.compile(r"(?i)\b(?:hd|hit dice)\b[\s:.]*((?:[½¼]|\d+(?:/\d)?)(?:d\d+)?(?: ?[-+] ?\d+)?)"),
    "THAC0": re.compile(r"(?i)\bthac[0o]\b[\s:.]*(\d+(?:\s*\[[-+]?\d+\])?)"),
}
_DICE = r"\d{0,3}d\d{1,3}(?: ?[-+] ?\d{1,3}(?!d|\d))?"
_DAMAGE = rf"(?P<damage>{_DICE}(?:\)? \w+(?: damage)?,? plus \d+ \({_DICE})*)"
_TO_HIT = r"(?P<bonus>[-+]\d+)"
_NAME = r"(?P<name>[^\W\d][^\d().,;:\n]{0,40}?)"
_OLD_DAMAGE = rf"(?:{_DAMAGE}|(?P<span>\d+-\d+))"
_LEAD = r"(?:\b(?:melee|ranged|atk|att|attacks?|or|and)\b[:.]?|,) (?:\[[^\]]*\] |\W )?(?:\d ?[×x]? ?)?"
# The first that finds anything gives all the attacks.
_ATTACKS = (
    # Club. Melee Weapon Attack: +6 to hit. Hit: 13 (2d8 + 4)
    re.compile(
        rf"(?m)(?:^|(?<=\. )){_NAME}(?: \([^()\n]*\))?[.:] (?:Melee|Ranged)[\w ]{{0,30}}:\s*{_TO_HIT}"
        rf"(?s:(?!Hit:).){{0,200}}Hit:\s*(?:\d+\s*\()?(?:{_DAMAGE}|(?P<flat>\d+))"
    ),
    # Melee club +6 (2d8+4)
    re.compile(rf"(?i){_LEAD}{_NAME}(?: \([^()\d\n]*\))? {_TO_HIT}[^;\n]{{0,80}}?(?:\(|Damage |, ){_DAMAGE}"),
    # Att 1 × club (2d8)
    re.compile(rf"(?i){_LEAD}(?!hp\b|hd\b){_NAME} ?\({_OLD_DAMAGE}"),
    # D 2-16
    re.compile(rf"(?i:\b(?:dam|dmg|damage)(?:/attack)?\b|\bD\b)[\s:.]*{_OLD_DAMAGE}"),
)
_BONUS = re.compile(r"(?i)\b(?:ab|atk|attack bonus|to hit)\b[\s:.]*([-+]\d+)")
_SEVERAL = re.compile(
    r"(?i)\bmultiattack\b|(?:#at\w*|\bat[kt]|\battacks?)\b[\s:.]*[2-9]|\b[2-9] ?[×x] ?[a-z]"
)
# What stands between a block's name and its armor class.
_PREAMBLE = re.compile(
    r"(?i)(?:\w+ ){0,2}(?:tiny|small|medium|large|huge|gargantuan)\b.*(?:,|oid|beast|animal|undead)|"
    r"(?:xp|init|initiative|perception|languages|skills|str|items|senses|defense|source|frequency|no\. \w+)\b"
)
_LONGEST_BLOCK = 10_000


def entries_in(lines: Sequence[Line]) -> list[Entry]:
    """A block starts at the name above an armor class that has hit points or hit dice close behind it."""
    lines = [Line(text, line.place) for line in lines if (text := _bare(line.text))]
    starts: list[tuple[int, str]] = []
    for at, line in enumerate(lines):
        armor = _ARMOR.search(line.text)
        near = " ".join(each.text for each in lines[at : at + 3])
        if not armor or not any(_FIGURES[each].search(near) for each in ("Hit points", "Hit dice")):
            continue
        if name := re.split(r"[:(;,]| [-–—] |\b(?:HD|hp|HP|AL|Init)\b", line.text[: armor.start()])[0].strip(
            " .-–—"
        ):
            starts.append((at, name))
            continue
        above = range(at - 1, max(at - 12, starts[-1][0] if starts else -1), -1)
        top = next((each for each in above if _is_name(lines[each].text)), at)
        starts.append(
            (top, re.sub(r"(?i)\s+(?:creature|cr) [-\d/]+$", "", lines[top].text) if top < at else "")
        )
    ends = pairwise([*starts, (len(lines), "")])
    return [_entry(name, lines[top:end]) for (top, name), (end, _) in ends]


def _bare(text: str) -> str:
    text = re.sub(r"[*_]|^[\s>#]+(?!AT)|^[\s>]*- |\{\{\w.*|::", "", text[:_LONGEST_BLOCK])
    return " ".join(re.sub(r"[−–](?= ?\d)", "-", text).split())


def _is_name(text: str) -> bool:
    return len(text) < 60 and text[0].isalpha() and not text.endswith(".") and not _PREAMBLE.match(text)


def _entry(name: str, lines: Sequence[Line]) -> Entry:
    text, place = "\n".join(line.text for line in lines)[:_LONGEST_BLOCK], lines[0].place
    patterns = {"Armor class": _ARMOR, **_FIGURES}
    found = {heading: pattern.search(text) for heading, pattern in patterns.items()}
    facts = [Fact(heading, match[match.lastindex or 0], place) for heading, match in found.items() if match]
    if _SEVERAL.search(text):
        facts.append(Fact("Attacks after the first in a turn", "yes", place))
    shared = [fact for fact in facts if fact.meaning == "thac0"]
    shared += [Fact("Attack bonus", bonus, place) for bonus in _BONUS.findall(text)[:1]]
    attacks = [[*shared, *attack] for attack in _attacks(text, place)] or [shared]
    name = re.sub(r"^\d+ ", "", name.title() if name.isupper() else name)
    return Entry(name, place, [fact for fact in facts if fact not in shared], attacks)


def _attacks(text: str, place: Place) -> Iterator[list[Fact]]:
    for match in next(filter(None, (list(pattern.finditer(text)) for pattern in _ATTACKS)), []):
        parts = match.groupdict()
        damage = (
            " + ".join(re.findall(_DICE, parts["damage"] or "")) or parts.get("flat") or parts.get("span")
        )
        name = parts.get("name") or ""
        said = {"Weapon": name[:1].upper() + name[1:], "Attack bonus": parts.get("bonus"), "Damage": damage}
        yield [Fact(heading, text, place) for heading, text in said.items() if text]
