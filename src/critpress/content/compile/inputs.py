"""Inputs and checklists."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import reduce

from critpress.content.compile.steps import StepCompiler
from critpress.content.compile.tables import closed_band
from critpress.content.schema.systems import ChecklistSpec, InputSpec, LineSpec
from critpress.problems import Fault, Text, unknown
from critpress.rules import (
    DASHES,
    SWITCH_WORDS,
    Input,
    Kind,
    Roles,
    as_label,
    read_number,
)
from critpress.rules.building import (
    NO,
    POOL,
    YES,
    Checklist,
    ChecklistLine,
    Constant,
    Either,
    Expression,
    Name,
    Scope,
    has_any,
)

_DICE = re.compile(rf"(?<!\w){POOL}", re.IGNORECASE)


def _kind(spec: InputSpec, scope: Scope) -> Kind:
    if spec.tags or spec.options:
        return "tags" if spec.tags else "option"
    if spec.default.casefold() in SWITCH_WORDS:
        return "switch"
    return "dice" if spec.dice or not all(map(scope.claims, _DICE.findall(spec.default))) else "number"


def _in_sentence(name: Text, spec: InputSpec) -> str:
    """A form that is inherited lapses with the label that it was written for."""
    form, label = spec.in_sentence, spec.label
    fits = form.place.file == label.place.file or label.casefold() in form.casefold()
    return (fits and form) or label or name.replace("_", " ")


def compile_input(name: Text, spec: InputSpec, compiler: StepCompiler) -> Input:
    problems, kind = compiler.problems, _kind(spec, compiler.scope)
    limits = None
    if spec.range:
        with problems.at(spec.range.place):
            limits = closed_band(spec.range, "a range")
    is_signed = bool(re.search(r"\+|^-", (spec.range or spec.default[:1]).translate(DASHES)))
    words: dict[str, str] = dict((spec.tags or spec.options).items())
    for word in spec.tags:
        if not re.fullmatch(r"\w+(-\w+)*", word):
            problems.error(word.place, f"a tag is one word; join '{word}' with hyphens")
    label, in_sentence = spec.label or as_label(name), _in_sentence(name, spec)
    declared = Input(
        name, label, spec.text, kind, Constant(0), limits, words, is_signed, name.place, in_sentence
    )
    default = spec.default or Text.at(next(iter(spec.options), ""), name.place)
    with problems.at(default.place):
        if kind in ("number", "dice") and not default:
            raise Fault(f"{name} has no default; add one, as in 'default: 0'")
        if kind in ("number", "dice") and not re.fullmatch(r"\W?\d+", default):
            return replace(declared, default=compiler.expression(default))
        return replace(declared, default=Constant(declared.read(default)))
    return declared


def compile_checklist(
    name: Text, spec: ChecklistSpec, inputs: Mapping[str, Input], roles: Roles, compiler: StepCompiler
) -> Checklist:
    lines = []
    for key, line in spec.lines.items():
        with compiler.problems.at(line.change.place if line.change else key.place):
            test = _test(line, inputs, roles, compiler)
            change = read_number(line.change, "change")
            if not line.off:
                tags = map(tuple, (line.weapon, line.target, line.not_target))
                lines.append(ChecklistLine(key, line.text or as_label(key), change, test, *tags))
    return Checklist(name, spec.title or as_label(name), name.place, tuple(lines), spec.ours)


def _test(line: LineSpec, inputs: Mapping[str, Input], roles: Roles, compiler: StepCompiler) -> Expression:
    tests = [compiler.expression(line.test)] if line.test else []
    conditions = (
        (roles.weapon_tags, line.weapon, True),
        (roles.target_tags, line.target, True),
        (roles.target_tags, line.not_target, False),
    )
    for source, tags, wanted in conditions:
        declared = inputs[source].words if source in inputs else {}
        for tag in tags:
            if tag not in declared:
                compiler.problems.error(tag.place, unknown(f"tag of {source}", tag, declared))
        if tags:
            test = has_any(Name(source), tags)
            tests.append(test if wanted else Either(test, NO, YES))
    return reduce(lambda first, second: Either(first, second, NO), tests) if tests else YES
