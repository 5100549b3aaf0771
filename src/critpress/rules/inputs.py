"""Inputs are the values that a system is asked about. Each kind reads typed text in its own way."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from critpress import limits
from critpress.problems import Fault, Place, unknown
from critpress.rules.bands import DASHES, Band
from critpress.rules.effects import Change
from critpress.rules.figures import signed
from critpress.rules.language.expression import Expression
from critpress.rules.language.parser import parse_dice
from critpress.rules.language.values import Value, show
from critpress.words import say

Kind = Literal["number", "dice", "switch", "option", "tags"]

SWITCH_WORDS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


@dataclass(frozen=True, eq=False)
class Input:
    name: str
    own_label: str  # empty for the modifier or the column that critpress gives a plain table
    text: str
    kind: Kind
    default: Expression
    range: Band | None
    words: Mapping[str, str]  # each option or tag, with its description
    signed: bool
    place: Place
    in_sentence: str = ""
    changes: tuple[Change, ...] = ()  # for the whole of a fight, to whoever has this switch on

    @property
    def label(self) -> str:
        return self.own_label or (say("Column") if self.words else say("Modifier"))

    def read(self, text: str) -> Value:
        if self.kind == "dice":
            return parse_dice(text)
        if self.kind == "tags":
            return frozenset(self._word("tag", tag) for tag in split_tags(text))
        if self.kind == "option":
            return self._word("option", text.strip())
        if self.kind == "switch":
            if (answer := SWITCH_WORDS.get(text.strip().casefold())) is None:
                raise Fault(f"{self.name} is yes or no, not '{text}'")
            return answer
        number = read_number(text, self.name)
        if self.range and number not in self.range:
            raise Fault(f"{self.name} cannot be {number}; its range is {self.range}")
        return number

    def _word(self, kind: str, word: str) -> str:
        for known in self.words:
            if known.casefold() == word.casefold():
                return str(known)
        raise Fault(unknown(f"{self.name} {kind}" if kind == "option" else kind, word, self.words))

    def show(self, value: Value) -> str:
        return signed(value) if self.signed and isinstance(value, int) else show(value)


def split_tags(text: str) -> list[str]:
    tags = [tag for tag in re.split(r"[,;\s]+", text) if tag]
    return [] if tags == ["none"] else tags


def read_number(text: str, name: str) -> int:
    digits = text.translate(DASHES).replace(" ", "")
    if not re.fullmatch(r"[+-]?[0-9]{1,12}", digits):
        raise Fault(f"{name} needs a whole number, such as 3 or -1, not '{text}'")
    if abs(int(digits)) > limits.NUMBER:
        raise Fault(f"{name} is past the limit of {limits.NUMBER:,}; use a smaller number")
    return int(digits)
