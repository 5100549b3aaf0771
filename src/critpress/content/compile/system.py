"""A system's YAML as the engine's `System`."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from critpress import limits
from critpress.content.compile.inputs import compile_checklist, compile_input, compile_lookup
from critpress.content.compile.steps import StepCompiler, assigned_names, check_name
from critpress.content.compile.tables import compile_table
from critpress.content.files import slug
from critpress.content.schema.systems import SystemSpec
from critpress.content.schema.tables import TableSpec
from critpress.problems import Fault, Problems, Text, unknown
from critpress.rules import Input, Roles, System, Table, as_label
from critpress.rules.building import (
    OPERATORS,
    TOTAL,
    Apply,
    Branch,
    Checklist,
    Constant,
    Definition,
    Expression,
    Name,
    RollOn,
    Scope,
    Step,
    UseRow,
    When,
    levels,
    names_in,
)

START, MODIFIER, COLUMN = "attack", "modifier", "column"


class SharedTables(NamedTuple):
    names: Collection[str]
    read: Callable[[str], TableSpec]


def compile_system(
    name: str, spec: SystemSpec, shared: SharedTables, problems: Problems, plain: bool = False
) -> tuple[System, Scope]:
    """The system, and the names that its text may use. `shared` are the project's plain tables."""
    _check_names(spec, problems)
    lookups = {key: compile_lookup(key, lookup, problems) for key, lookup in spec.lookups.items()}
    checklists: dict[str, Checklist] = {}
    wanted: dict[str, TableSpec] = dict(spec.tables.items())

    def reasons(word: str) -> Expression:
        if word not in checklists:
            raise Fault(unknown("checklist", word, checklists))
        return checklists[word].reasons()

    def need_table(table: Text) -> str:
        if table in wanted:
            return table
        if slug(table) not in shared.names:
            raise Fault(unknown("table", table, [*wanted, *shared.names]))
        if slug(table) not in wanted:
            wanted[slug(table)] = shared.read(slug(table))
        return slug(table)

    starting = Scope(
        names={*spec.inputs, *spec.values, *spec.checklists},
        words={key: given.tags or given.options for key, given in spec.inputs.items()},
        functions={key: (lookup, 2 if len(lookup.columns) > 1 else 1) for key, lookup in lookups.items()},
        word_functions={"reasons": reasons},
    )
    options = [key for key, given in spec.inputs.items() if given.options]
    compiler = StepCompiler(starting, spec.rules, options, need_table, problems, placeholders=not plain)
    before = problems.error_count
    inputs: dict[str, Input] = {
        key: compile_input(key, given, compiler) for key, given in spec.inputs.items()
    }
    unread = spec.unread or any(given.unread for given in spec.inputs.values())
    inputs_whole = bool(inputs) and not unread and problems.error_count == before
    roles = _roles(spec, inputs, problems)
    checklists.update(
        {key: compile_checklist(key, each, inputs, roles, compiler) for key, each in spec.checklists.items()}
    )
    definitions = {key: Definition(given.default, given.place) for key, given in inputs.items()}
    definitions |= {
        key: Definition(compiler.expression(text), text.place) for key, text in spec.values.items()
    }
    definitions |= {key: Definition(each.total(), each.place) for key, each in checklists.items()}
    _check_order(definitions, problems)

    compiler.scope = scope = replace(starting, names={*starting.names, *_assigned(spec)})
    rules: dict[str, tuple[Step, ...]] = {key: compiler.steps(steps) for key, steps in spec.rules.items()}
    tables: dict[str, Table] = {}
    while missing := [key for key in wanted if key not in tables]:
        for key in missing:
            own = {TOTAL, *assigned_names(step for steps in wanted[key].step_lists for step in steps)}
            rows_scope = replace(scope, names={*scope.names, *own})
            literal = plain or key not in spec.tables
            tables[key] = compile_table(
                key, wanted[key], replace(compiler, scope=rows_scope, placeholders=not literal)
            )
    for key in spec.rules:
        if not spec.rules[key]:
            problems.error(key.place, f"the rule '{key}' has no steps; add some, or remove it")
    if not rules:
        rules[START] = _roll_on_first(tables, inputs, definitions, spec, problems)

    start = START if START in rules else next(iter(rules))
    title = spec.title or as_label(name)
    system = System(
        name,
        title,
        spec.place,
        start,
        rules,
        tables,
        inputs,
        definitions,
        dict(lookups.items()),
        checklists,
        roles,
    )
    for step in system.steps:
        if isinstance(step, UseRow) and step.row not in tables[step.table].by_id:
            problems.error(step.place, unknown("row", step.row, tables[step.table].by_id))
    return replace(system, inputs_whole=inputs_whole), scope


def _roles(spec: SystemSpec, inputs: Mapping[str, Input], problems: Problems) -> Roles:
    by_role: dict[str, str] = {}
    for name, given in spec.inputs.items():
        if role := given.role.replace("defence", "defense").replace("-", "_"):
            kinds = (
                ["tags"] if role.endswith("tags") else ["number"] if role == "health" else ["number", "dice"]
            )
            if (other := by_role.setdefault(role, name)) != name:
                problems.error(
                    name.place, f"'{other}' already has the role {given.role}; keep it on one input"
                )
            elif inputs[name].kind not in kinds:
                problems.error(
                    name.place, f"an input in the role {given.role} must hold {' or '.join(kinds)}"
                )
    return Roles.declared(by_role)


def _assigned(spec: SystemSpec) -> set[str]:
    lists = [*spec.rules.values(), *(steps for table in spec.tables.values() for steps in table.step_lists)]
    return {name for steps in lists for name in assigned_names(steps)}


def _roll_on_first(
    tables: dict[str, Table],
    inputs: dict[str, Input],
    definitions: dict[str, Definition],
    spec: SystemSpec,
    problems: Problems,
) -> tuple[Step, ...]:
    """With no rules, an attack is one roll on the first table, whose modifier and column become inputs."""
    table = next((table for name, table in tables.items() if name in spec.tables and table.has_odds), None)
    if tables and table is None:
        return (When(spec.place, ()),)  # there is nothing to roll
    if table is None:
        if spec.unread:
            problems.count_again()
        else:
            problems.error(spec.place, "this system has no rules and no tables; add 'rules:' or 'tables:'")
        return ()
    place, plus = table.place, None
    if table.modifier:
        default = Constant(min(max(0, table.modifier.lo or 0), table.modifier.hi or 0))
        inputs[MODIFIER] = Input(MODIFIER, "", "", "number", default, table.modifier, {}, True, place)
        definitions[MODIFIER], plus = Definition(default, place), Name(MODIFIER)
    if not (table.needs_column and table.column_names):
        return (RollOn(place, table.id, plus),)
    columns = {str(name): table.column(name) for name in table.column_names}
    tables |= {column.id: column for column in columns.values()}
    first, words = Constant(next(iter(columns))), {name: name for name in columns}
    inputs[COLUMN] = Input(COLUMN, table.title, "", "option", first, None, words, False, place, COLUMN)
    definitions[COLUMN] = Definition(first, place)
    branches = (
        Branch(place, Apply(OPERATORS["is"], (Name(COLUMN), Constant(name))), (RollOn(place, each.id, plus),))
        for name, each in columns.items()
    )
    return (When(place, tuple(branches)),)


def _check_names(spec: SystemSpec, problems: Problems) -> None:
    seen: set[str] = set()
    for name in (*spec.inputs, *spec.values, *spec.checklists, *spec.lookups):
        with problems.at(name.place):
            check_name(name)
            if name in seen:
                raise Fault(f"'{name}' is already an input, value, checklist or lookup; rename one")
        seen.add(name)


def _check_order(definitions: Mapping[str, Definition], problems: Problems) -> None:
    reads = {name: names_in(definition.expression) for name, definition in definitions.items()}
    depth: dict[str, int] = {}
    try:
        for name in TopologicalSorter(reads).static_order():
            below = max((depth[read] for read in reads.get(name, ())), default=0)
            depth[name] = below + (levels(definitions[name].expression) if name in definitions else 0)
            if below <= limits.VALUE_DEPTH < depth[name]:
                problems.error(
                    definitions[name].place,
                    f"with the values that it reads, this passes the limit of {limits.VALUE_DEPTH} levels; "
                    "shorten the chain",
                )
    except CycleError as error:
        loop = error.args[1]
        problems.error(
            definitions[loop[0]].place,
            f"these depend on each other with no end: {' → '.join(loop)}; break the loop",
        )
