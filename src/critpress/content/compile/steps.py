"""Steps, with every expression parsed and every name checked."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass

from critpress.content.schema.steps import StepSpec
from critpress.problems import Fault, Problems, Text, located, unknown
from critpress.rules import Wording, as_label, parse
from critpress.rules.building import (
    KEYWORDS,
    NAME,
    YES,
    Branch,
    Choose,
    Constant,
    Damage,
    Do,
    Expression,
    Mark,
    Roll,
    RollOn,
    Say,
    Scope,
    Set,
    Step,
    UseRow,
    When,
    literal,
    parse_wording,
)

_VERBS = ("roll", "set", "when", "damage", "say", "mark", "choose", "do", "roll_on", "use_row")
_GOES_WITH = {"plus": ("roll_on",), "dice": ("roll_on",), "label": ("roll", "set")}
_ASSIGNMENT = re.compile(rf"\s*({NAME})\s*=(?!=)\s*")


def check_name(name: Text) -> None:
    if not re.fullmatch(NAME, name) or name.lower() in KEYWORDS or re.fullmatch(r"(?i)d(\d+|f)", name):
        raise Fault(f"'{name}' cannot be a name; use letters, digits and _, such as attack_bonus", name.place)


def assigned_names(steps: Iterable[StepSpec]) -> Iterator[str]:
    for step in steps:
        if match := _ASSIGNMENT.match(step.roll or step.set or ""):
            yield match[1]
        for branch in (step.when or {}).values():
            yield from assigned_names(branch)


@dataclass
class StepCompiler:
    scope: Scope
    rules: Collection[str]
    options: Collection[str]  # the inputs that a player can choose
    need_table: Callable[[Text], str]  # checks a table's name and gives its id
    problems: Problems
    placeholders: bool = True  # off in a plain table, where braces are text

    def expression(self, text: Text) -> Expression:
        """A faulty one is reported, and read as 0 so that checking goes on."""
        with self.problems.at(text.place):
            return parse(text, self.scope)
        return Constant(0)

    def wording(self, text: Text) -> Wording:
        if self.placeholders:
            with self.problems.at(text.place):
                return parse_wording(text, lambda source: parse(source, self.scope))
        return literal(text)

    def steps(self, specs: Iterable[StepSpec]) -> tuple[Step, ...]:
        compiled = []
        for spec in specs:
            if spec.unread:
                self.problems.count_again()
                continue
            with self.problems.at(spec.place):
                compiled.append(self._step(spec))
        return tuple(compiled)

    def damage(self, text: Text | None) -> tuple[Step, ...]:
        return () if text is None else (Damage(text.place, self.expression(text)),)

    def _step(self, spec: StepSpec) -> Step:
        verbs = [verb for verb in _VERBS if getattr(spec, verb) is not None]
        if len(verbs) > 1:
            raise Fault(f"this step has both '{verbs[0]}' and '{verbs[1]}'; start each with its own '- '")
        if not verbs:
            raise Fault(f"this step does nothing; give it one of {', '.join(_VERBS)}")
        for extra, partners in _GOES_WITH.items():
            if (given := getattr(spec, extra)) and verbs[0] not in partners:
                raise Fault(f"this only goes with {' or '.join(partners)}; remove it", given.place)
        if spec.when is not None:
            return When(spec.place, tuple(self._branches(spec.when)))
        text: Text = getattr(spec, verbs[0])
        with located(text.place):
            return self._simple(verbs[0], text, spec)

    def _branches(self, when: dict[Text, list[StepSpec]]) -> Iterator[Branch]:
        for index, (test, steps) in enumerate(when.items(), 1):
            always = test.casefold() in ("otherwise", "else")
            if always and index < len(when):
                self.problems.error(test.place, f"no line after '{test}' can ever run; move it to the end")
            yield Branch(test.place, YES if always else self.expression(test), self.steps(steps))

    def _simple(self, verb: str, text: Text, spec: StepSpec) -> Step:
        place = text.place
        match verb:
            case "roll" | "set":
                return self._assignment(verb, text, spec.label)
            case "damage":
                return self.damage(text)[0]
            case "say":
                return Say(place, self.wording(text))
            case "mark":
                return Mark(place, text.strip().casefold())
            case "choose":
                if text not in self.options:
                    raise Fault(unknown("input with options", text, self.options))
                return Choose(place, text)
            case "do":
                if text not in self.rules:
                    raise Fault(unknown("rule", text, self.rules))
                return Do(place, text)
            case "roll_on":
                plus, dice = (self.expression(part) if part else None for part in (spec.plus, spec.dice))
                return RollOn(place, self.need_table(text), plus, dice)
        table, dot, row = text.partition(".")
        if not dot:
            raise Fault(f"use_row needs a table and a row, as in 'wounds.{text}'")
        return UseRow(place, self.need_table(Text.at(table, place)), row)

    def _assignment(self, verb: str, text: Text, label: str) -> Step:
        match = _ASSIGNMENT.match(text)
        if not match:
            raise Fault(f"'{verb}' needs a name for its result, as in '{verb}: result = {text}'")
        check_name(Text.at(match[1], text.place))
        value = self.expression(Text.at(text[match.end() :], text.place.shifted(match.end())))
        if verb == "roll":
            return Roll(text.place, match[1], value, label or as_label(match[1]))
        return Set(text.place, match[1], value, "" if label == "hidden" else label or as_label(match[1]))
