"""Steps, with every expression parsed and every name checked."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from critpress.content.compile.effects import compile_effect
from critpress.content.schema.steps import EffectSpec, StepSpec
from critpress.problems import Fault, Place, Problems, Text, located, place_of, unknown
from critpress.rules import USUAL, Band, Input, Roles, Wording, as_label, parse, parse_band
from critpress.rules.building import (
    KEYWORDS,
    NAME,
    NONE,
    OPERATORS,
    YES,
    Apply,
    Branch,
    Cause,
    Choose,
    Constant,
    Damage,
    Do,
    Expression,
    Keys,
    Lookup,
    Mark,
    Roll,
    RollOn,
    Say,
    Scope,
    Set,
    Step,
    UseRow,
    When,
    check_bands,
    find_column,
    literal,
    parse_wording,
    words_of,
)

_VERBS = ("roll", "set", "when", "damage", "say", "mark", "effect", "choose", "do", "roll_on", "use_row")
_GOES_WITH = {**dict.fromkeys(("plus", "dice", "look_up", "column"), ("roll_on",)), "label": ("roll", "set")}
_SURELY_EXPRESSION = re.compile(r"""[('"+*]| [-/] | if """)
_RANGE_WORDS = 4
_ASSIGNMENT = re.compile(rf"\s*({NAME})\s*=(?!=)\s*")


def check_name(name: Text) -> None:
    if not re.fullmatch(NAME, name) or name.lower() in KEYWORDS or re.fullmatch(r"(?i)d(\d+|f)", name):
        raise Fault(f"'{name}' cannot be a name; use letters, digits and _, such as attack_bonus", name.place)


def assignments(steps: Iterable[StepSpec]) -> Iterator[tuple[str, str]]:
    """Each name that is set comes with its expression, as typed."""
    for step in steps:
        if match := _ASSIGNMENT.match(step.roll or step.set or ""):
            yield match[1], match.string[match.end() :]
        for branch in (step.when or {}).values():
            yield from assignments(branch)


def _range_in(heading: str) -> Band:
    """A heading may say what its range counts, as `1-7 damage` and `Light (1-7)` do."""
    words = heading.replace("(", " ").replace(")", " ").split()
    numbered = [at for at, word in enumerate(words) if any(map(str.isdigit, word))]
    for size in range(min(len(words), _RANGE_WORDS), 0, -1) if numbered else ():
        for start in range(max(0, numbered[-1] + 1 - size), numbered[0] + 1):
            with suppress(Fault):
                return parse_band(" ".join(words[start : start + size]), zeros_are_top=False)
    raise Fault(
        f"this must always give a column's name, since '{heading}' is not a range; use an input with "
        "options or a lookup of words, or head each column like '1-7 damage'"
    )


def word_branches(place: Place, chooser: Expression, steps: Mapping[str, Step]) -> When:
    tests = (Apply(OPERATORS["is"], (chooser, Constant(str(word)))) for word in steps)
    return When(
        place, tuple(Branch(place, test, (step,)) for test, step in zip(tests, steps.values(), strict=True))
    )


@dataclass
class StepCompiler:
    scope: Scope
    rules: Collection[str]
    options: Collection[str]  # the inputs that a player can choose
    need_table: Callable[[Text], str]  # checks a table's name and gives its id
    problems: Problems
    placeholders: bool = True  # off in a plain table, where braces are text
    columns_of: Callable[[str], Sequence[Text]] = lambda table: ()
    inputs: Mapping[str, Input] = field(default_factory=dict)  # those that an effect may change
    roles: Roles = USUAL
    awaited: Collection[str] = ()  # names that only a system can give, without which no damage is dealt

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
        compiled: list[Step] = []
        for spec in specs:
            if spec.unread:
                self.problems.count_again()
                continue
            with self.problems.at(spec.place):
                compiled += self._step(spec)
        return tuple(compiled)

    def damage(self, text: Text | None) -> tuple[Step, ...]:
        if text is None:
            return ()
        scope = replace(self.scope, names={*self.scope.names, *self.awaited}) if self.awaited else self.scope
        amount = replace(self, scope=scope).expression(text)
        return () if self.awaited else (Damage(text.place, amount),)

    def effects(self, specs: Iterable[EffectSpec]) -> tuple[Step, ...]:
        steps = []
        for spec in specs:
            with self.problems.at(spec.place):
                steps.append(Cause(spec.place, compile_effect(spec, self.inputs, self.roles, self.problems)))
        return tuple(steps)

    def _step(self, spec: StepSpec) -> tuple[Step, ...]:
        verbs = [verb for verb in _VERBS if getattr(spec, verb) is not None]
        if len(verbs) > 1:
            raise Fault(f"this step has both '{verbs[0]}' and '{verbs[1]}'; start each with its own '- '")
        if not verbs:
            raise Fault(f"this step does nothing; give it one of {', '.join(_VERBS)}")
        for extra, partners in _GOES_WITH.items():
            if (given := getattr(spec, extra)) and verbs[0] not in partners:
                raise Fault(f"this only goes with {' or '.join(partners)}; remove it", given.place)
        if spec.when is not None:
            return (When(spec.place, tuple(self._branches(spec.when))),)
        if spec.effect is not None:
            return self.effects(spec.effect or [EffectSpec.of(place=spec.place)])
        if spec.damage is not None:
            return self.damage(spec.damage)
        text: Text = getattr(spec, verbs[0])
        with located(text.place):
            return (self._simple(verbs[0], text, spec),)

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
                return self._roll_on(text, spec)
        table, dot, row = text.partition(".")
        if not dot:
            raise Fault(f"use_row needs a table and a row, as in 'wounds.{text}'")
        return UseRow(place, self.need_table(Text.at(table, place)), row)

    def _roll_on(self, text: Text, spec: StepSpec) -> Step:
        if spec.dice and spec.look_up:
            raise Fault("a row is found by 'dice' or by 'look_up', not both; remove one", spec.look_up.place)
        plus, dice = (
            self.expression(part) if part else None for part in (spec.plus, spec.dice or spec.look_up)
        )

        def on_table(name: Text) -> Step:
            step = RollOn(text.place, self.need_table(name), plus, dice)
            return self._in_column(step, spec.column) if spec.column else step

        try:
            self.need_table(text)
        except Fault:
            if not self._is_expression(text):
                raise
            return self._by_word(text, parse(text, self.scope), "table", on_table)
        return on_table(text)

    def _is_expression(self, text: Text) -> bool:
        """Anything else is taken for the name of a table or a column, however misspelt."""
        return text in self.scope.names or bool(_SURELY_EXPRESSION.search(text))

    def _in_column(self, step: RollOn, text: Text) -> Step:
        names = self.columns_of(step.table)

        def in_column(name: Text) -> Step:
            return replace(step, column=find_column(step.table, names, name))

        if not names or text in names or not self._is_expression(text):
            return in_column(text)
        with located(text.place):
            chooser = parse(text, self.scope)
            if not words_of(chooser, self.scope.words):
                chooser = Apply(self._columns_by_number(step.table, names, text.place), (chooser,))
            return self._by_word(text, chooser, "column", in_column)

    def _columns_by_number(self, table: str, names: Sequence[Text], place: Place) -> Lookup:
        bands = [_range_in(name) for name in names]
        check_bands(list(zip(bands, map(place_of, names), strict=True)), self.problems, "column")
        keys, cells = Keys(tuple(names), tuple(bands)), tuple((name,) for name in names)
        return Lookup(f"the columns of {table}", "", place, "", keys, Keys(), cells)

    def _by_word(self, text: Text, chooser: Expression, kind: str, step: Callable[[Text], Step]) -> Step:
        """Each word that the chooser can give has a branch. With `none`, nothing is rolled."""
        if not (words := words_of(chooser, self.scope.words)):
            raise Fault(
                f"this must always give a {kind}'s name; use an input with options, or a lookup of words"
            )
        steps = {}
        for word in words:
            try:
                steps[word] = step(Text.at(word, text.place))
            except Fault as fault:
                if word != NONE:
                    raise Fault(f"{text} can be '{word}': {fault.message}", text.place) from None
        return word_branches(text.place, chooser, steps)

    def _assignment(self, verb: str, text: Text, label: str) -> Step:
        match = _ASSIGNMENT.match(text)
        if not match:
            raise Fault(f"'{verb}' needs a name for its result, as in '{verb}: result = {text}'")
        check_name(Text.at(match[1], text.place))
        value = self.expression(Text.at(text[match.end() :], text.place.shifted(match.end())))
        if verb == "roll":
            return Roll(text.place, match[1], value, label or as_label(match[1]))
        return Set(text.place, match[1], value, "" if label == "hidden" else label or as_label(match[1]))
