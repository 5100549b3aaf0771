"""A turn of several attacks is made of ordinary steps: each attack ends by starting the next."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from graphlib import TopologicalSorter

from critpress.problems import Fault, Place
from critpress.rules.language.expression import NO, YES, Apply, Constant, Either, Expression, Name, names_in
from critpress.rules.language.functions import OPERATORS
from critpress.rules.steps import HIT, Branch, Do, Mark, Roll, RollOn, Set, Step, UseRow, When, flattened
from critpress.rules.system import Definition, System, Turn

ATTACK_NUMBER = "attack_number"
# An attack is the first of its turn, the next, or an extra one that the rules grant with `do`.
_FIRST, _NEXT, _EXTRA = map(Constant, range(3))
_KIND, _COUNTS, _HAS_HIT, _ATTACKS, _AT_START = "@kind", "@counts", "@hit", "@attacks", "@start "


def with_turn(system: System, turn: Turn) -> System:
    """The system gains the starting values that `turn_steps` reads."""
    starting: dict[str, Expression] = {_KIND: _FIRST, _HAS_HIT: NO, _ATTACKS: turn.attacks}
    starting |= {_AT_START + name: Name(name) for name in _overwritten(system)}
    added = {name: Definition(value, turn.place) for name, value in starting.items()}
    return replace(system, turn=turn, definitions={**system.definitions, **added})


def turn_steps(system: System) -> Sequence[Step]:
    """These steps stand for the rule of one attack."""
    turn, steps = system.turn, system.rules[system.start]
    if turn is None:
        return steps
    place, number = turn.place, Name(ATTACK_NUMBER)

    def sets(values: Mapping[str, Expression]) -> list[Step]:
        return [Set(place, name, value, "") for name, value in values.items()]

    def when(test: Expression, *then: Step) -> When:
        return When(place, (Branch(place, test, then),))

    afresh: dict[str, Expression] = {name: Name(_AT_START + name) for name in _overwritten(system)}
    afresh[ATTACK_NUMBER] = _apply("+", number, Constant(1))
    spent = {name: NO if system.inputs[name].kind == "switch" else Constant(0) for name in turn.once}
    more = Either(Name(_COUNTS), _apply("<", number, Name(_ATTACKS)), NO)
    return [
        when(_apply("is", Name(_KIND), _NEXT), *sets(afresh), *sets(_values_from(system, [ATTACK_NUMBER]))),
        when(Name(_HAS_HIT), *sets(spent), *sets(_values_from(system, turn.once))),
        *sets({_COUNTS: _apply("is not", Name(_KIND), _EXTRA), _KIND: _EXTRA}),
        *(_noting_hits(system, steps) if turn.once else steps),
        when(more, *sets({_KIND: _NEXT}), Do(place, system.start, is_next_attack=True)),
    ]


def _apply(symbol: str, *arguments: Expression) -> Expression:
    return Apply(OPERATORS[symbol], arguments)


def _overwritten(system: System) -> list[str]:
    steps = flattened(system.rules[system.start])
    names = dict.fromkeys(step.name for step in steps if isinstance(step, Roll | Set))
    return [name for name in names if name in system.definitions]


def _values_from(system: System, changed: Iterable[str]) -> dict[str, Expression]:
    """These values must be worked out again, in this order, once the names have changed."""
    reads = {name: names_in(each.expression) for name, each in system.definitions.items() if name[0] != "@"}
    stale, found = set(changed), {}
    for name in TopologicalSorter({name: sorted(read) for name, read in reads.items()}).static_order():
        if name not in stale and (cause := stale.intersection(reads.get(name, ()))):
            definition = system.definitions[name]
            if name in system.inputs:
                message = f"an input's default cannot read {min(cause)}, which changes during a turn"
                raise Fault(f"{message}; move {name} to 'values'", definition.place)
            stale.add(name)
            found[name] = definition.expression
    return found


def _noting_hits(system: System, steps: Sequence[Step]) -> Iterator[Step]:
    """Nothing comes back from a rule or a row, so the attack's own steps must show whether it hit."""
    for index, step in enumerate(steps):
        if isinstance(step, When):
            branches = (replace(at, steps=tuple(_noting_hits(system, at.steps))) for at in step.branches)
            step = step if _hits(system, steps[:index], set()) else replace(step, branches=tuple(branches))
        elif _hits(system, [step], set()):
            yield from (Set(step.place, _HAS_HIT, YES, ""), *steps[index:])
            return
        elif not _hits(system, steps, set()) and (place := _hit_within(system, step, set())):
            raise Fault(
                f"'once' needs to know whether this hits, which is settled elsewhere (line {place.line}); "
                f"move the steps that lead to 'mark: {HIT}' into the rule '{system.start}'",
                step.place,
            )
        yield step


def _hits(system: System, steps: Sequence[Step], inside: set[str]) -> bool:
    """The steps mark a hit whatever the dice show."""
    for step in steps:
        match step:
            case Mark(name=name) if name == HIT:
                return True
            case Do(rule=rule) if rule not in inside and _hits(system, system.rules[rule], inside | {rule}):
                return True
            case When(branches=[*_, last] as branches) if last.test == YES:
                if all(_hits(system, branch.steps, inside) for branch in branches):
                    return True
    return False


def _hit_within(system: System, step: Step, seen: set[Step]) -> Place | None:
    """The step can lead to a mark of a hit at this place."""
    called: Sequence[Step] = ()
    if isinstance(step, Mark) and step.name == HIT:
        return step.place
    if isinstance(step, Do):
        called = system.rules[step.rule]
    elif isinstance(step, RollOn | UseRow):
        called = [each for row in system.table_of(step).rows for each in row.all_steps]
    unseen = [each for each in flattened(called) if each not in seen]
    seen.update(unseen)
    return next(filter(None, (_hit_within(system, each, seen) for each in unseen)), None)
