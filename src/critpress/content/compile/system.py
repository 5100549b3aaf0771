"""A system's YAML as the engine's `System`."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from critpress import limits
from critpress.content.compile.effects import compile_changes
from critpress.content.compile.inputs import compile_checklist, compile_input
from critpress.content.compile.lookups import compile_lookup, with_words
from critpress.content.compile.steps import StepCompiler, assignments, check_name, word_branches
from critpress.content.compile.tables import compile_table
from critpress.content.files import slug
from critpress.content.schema.systems import SystemSpec, TurnSpec
from critpress.content.schema.tables import TableSpec
from critpress.problems import Fault, Problems, Text, unknown
from critpress.rules import HIT, Input, Roles, System, Table, as_label
from critpress.rules.building import (
    ATTACK_NUMBER,
    TOTAL,
    Checklist,
    Constant,
    Definition,
    Expression,
    Function,
    Lookup,
    Name,
    RollOn,
    Scope,
    Step,
    Turn,
    UseRow,
    When,
    levels,
    names_in,
    spellings,
    turn_steps,
    with_turn,
)

START, MODIFIER, COLUMN = "attack", "modifier", "column"
DEALT, MAXIMUM = "dealt", "maximum"  # the damage of the hit that led to a plain table, and the most it can be


class SharedTables(NamedTuple):
    names: Collection[str]
    read: Callable[[str], TableSpec]


def compile_system(
    name: str, spec: SystemSpec, shared: SharedTables, problems: Problems, plain: bool = False
) -> tuple[System, Scope]:
    """The system, and the names that its text may use. `shared` are the project's plain tables."""
    _check_names(spec, problems)
    all_options = [word for given in spec.inputs.values() for word in given.options]
    lookups: dict[str, Lookup] = {}
    functions: dict[str, tuple[Function, int | None]] = {}
    for heading, lookup in spec.lookups.items():
        lookups[heading], called = compile_lookup(heading, lookup, all_options, problems)
        functions |= {key: (each, len(each.sides)) for key, each in called.items()}
    checklists: dict[str, Checklist] = {}
    wanted: dict[str, TableSpec] = dict(spec.tables.items())

    def reasons(word: str) -> Expression:
        if word not in checklists:
            raise Fault(unknown("checklist", word, checklists))
        return checklists[word].reasons()

    def need_table(table: Text) -> str:
        if table in wanted:
            return table
        if alike := spellings(table, spec.tables):
            return alike[0]
        if slug(table) not in shared.names:
            raise Fault(unknown("table", table, [*wanted, *shared.names]))
        if slug(table) not in wanted:
            wanted[slug(table)] = shared.read(slug(table))
        return slug(table)

    def columns_of(table: str) -> list[Text]:
        return wanted[table].roll_columns or wanted[table].columns

    starting = Scope(
        names={*spec.inputs, *spec.values, *spec.checklists, *([ATTACK_NUMBER] if spec.turn else [])},
        words={key: given.tags or given.options for key, given in spec.inputs.items()},
        functions=functions,
        word_functions={"reasons": reasons},
    )
    assigned = _assigned(spec)
    scope = replace(starting, names={*starting.names, *(name for name, _ in assigned)})
    scope = with_words(scope, [*spec.values.items(), *assigned], spec.inputs)
    starting = replace(starting, words=scope.words)
    options = [key for key, given in spec.inputs.items() if given.options]
    compiler = StepCompiler(starting, spec.rules, options, need_table, problems, not plain, columns_of)
    before = problems.error_count
    inputs: dict[str, Input] = {
        key: compile_input(key, given, compiler) for key, given in spec.inputs.items()
    }
    unread = spec.unread or any(given.unread for given in spec.inputs.values())
    inputs_whole = bool(inputs) and not unread and problems.error_count == before
    roles = _roles(spec, inputs, problems)
    compiler.inputs, compiler.roles = inputs, roles
    for switch, typed in spec.inputs.items():
        if changes := compile_changes(typed.attack, typed.defense, inputs, roles, problems):
            inputs[switch] = replace(inputs[switch], changes=changes)
            if inputs[switch].kind != "switch":
                problems.error(switch.place, "only a yes or no can change others; give this 'default: no'")
    checklists.update(
        {key: compile_checklist(key, each, inputs, roles, compiler) for key, each in spec.checklists.items()}
    )
    definitions = {key: Definition(given.default, given.place) for key, given in inputs.items()}
    definitions |= {
        key: Definition(compiler.expression(text), text.place) for key, text in spec.values.items()
    }
    definitions |= {key: Definition(each.total(), each.place) for key, each in checklists.items()}
    turn = _turn(spec.turn, inputs, compiler) if spec.turn else None
    if turn:
        definitions[ATTACK_NUMBER] = Definition(Constant(1), turn.place)
    _check_order(definitions, problems)

    compiler.scope = scope
    rules: dict[str, tuple[Step, ...]] = {key: compiler.steps(steps) for key, steps in spec.rules.items()}
    tables: dict[str, Table] = {}
    while missing := [key for key in wanted if key not in tables]:
        for key in missing:
            own = {TOTAL, *dict(assignments(step for steps in wanted[key].step_lists for step in steps))}
            rows_scope = replace(scope, names={*scope.names, *own})
            literal = plain or key not in spec.tables
            awaited = _awaited(wanted[key], own) if plain else ()
            tables[key] = compile_table(
                key,
                wanted[key],
                replace(compiler, scope=rows_scope, placeholders=not literal, awaited=awaited),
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
        lookups,
        checklists,
        roles,
    )
    for step in system.steps:
        if isinstance(step, UseRow) and step.row not in tables[step.table].by_id:
            problems.error(step.place, unknown("row", step.row, tables[step.table].by_id))
        elif isinstance(step, RollOn):
            with problems.at(step.place):
                system.table_of(step).refuse_whole_roll(step.place)
    if turn and problems.error_count == before:
        with problems.at(turn.place):
            if turn.once and HIT not in system.marks:
                raise Fault(
                    f"'once' lasts until an attack hits, but none does; add 'mark: {HIT}' to the rules"
                )
            turn_steps(taking_turns := with_turn(system, turn))
            system = taking_turns
    return replace(system, inputs_whole=inputs_whole), scope


def _awaited(table: TableSpec, own: Collection[str]) -> set[str]:
    """A table on its own follows no hit. If a row builds on one, any figure of damage would be partial."""
    read = {name for row in table.rows for name in re.findall(r"\w+", row.damage or "")}
    return read.intersection((DEALT, MAXIMUM)).difference(own)


def _turn(spec: TurnSpec, inputs: Mapping[str, Input], compiler: StepCompiler) -> Turn:
    error, place = compiler.problems.error, spec.attacks.place if spec.attacks else spec.place
    attacks = compiler.expression(spec.attacks) if spec.attacks else Constant(1)
    counted = inputs.get(attacks.name) if isinstance(attacks, Name) else None
    if not spec.attacks and not spec.unread:
        error(place, "this does not say how many attacks a turn has; add a line such as 'attacks: 2'")
    elif re.fullmatch(r"0+|-\d+", spec.attacks):
        error(place, "a turn has at least one attack; write 1 or more")
    elif counted and not (counted.range and (counted.range.lo or 0) >= 1):
        error(place, f"a turn has at least one attack; give {counted.name} a range such as '1 to 4'")
    spendable = [name for name, given in inputs.items() if given.kind in ("number", "dice", "switch")]
    for name in spec.once:
        if name not in spendable:
            error(name.place, unknown("input of a number, dice, or yes or no", name, spendable))
    return Turn(place, attacks, tuple(spec.once))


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


def _assigned(spec: SystemSpec) -> list[tuple[str, str]]:
    lists = [*spec.rules.values(), *(steps for table in spec.tables.values() for steps in table.step_lists)]
    return [each for steps in lists for each in assignments(steps)]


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
    step = RollOn(table.place, table.id)
    if table.modifier:
        default = Constant(min(max(0, table.modifier.lo or 0), table.modifier.hi or 0))
        inputs[MODIFIER] = Input(MODIFIER, "", "", "number", default, table.modifier, {}, True, table.place)
        definitions[MODIFIER] = Definition(default, table.place)
        step = replace(step, plus=Name(MODIFIER))
    if not (table.needs_column and table.column_names):
        return (step,)
    words = {str(name): name for name in table.column_names}
    default = Constant(next(iter(words)))
    inputs[COLUMN] = Input(COLUMN, "", "", "option", default, None, words, False, table.place)
    definitions[COLUMN] = Definition(default, table.place)
    tables |= {column.id: column for column in map(table.column, words)}
    rolls = {name: replace(step, table=table.column(name).id) for name in words}
    return (word_branches(table.place, Name(COLUMN), rolls),)


def _check_names(spec: SystemSpec, problems: Problems) -> None:
    seen: set[str] = set()
    given = (name for key, lookup in spec.lookups.items() for name in lookup.gives if name != key)
    for name in (*spec.inputs, *spec.values, *spec.checklists, *spec.lookups, *given):
        with problems.at(name.place):
            check_name(name)
            if spec.turn and name == ATTACK_NUMBER:
                raise Fault(f"'{name}' already counts the attacks of a turn; rename this")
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
