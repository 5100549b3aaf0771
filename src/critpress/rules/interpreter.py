"""Odds, traced rolls and card grids all follow the events that this one interpreter yields."""

from __future__ import annotations

from collections.abc import Iterator

from critpress.problems import Fault
from critpress.rules.counting import counted_names, to_throw
from critpress.rules.dice import tail
from critpress.rules.dice.terms import span
from critpress.rules.language.functions import rollable, truth, whole
from critpress.rules.language.values import Value
from critpress.rules.program import DICE, PINS, PLUS, Node, Program
from critpress.rules.steps import Damage, Do, Roll, RollOn, Set, When
from critpress.rules.tables import Table

Frame = dict[str, Value]


def events(program: Program, node: Node | None, frame: Frame) -> Iterator[tuple[Node, Value]]:
    """The run starts at `node`, changes `frame`, and yields each step that a caller may act on.

    A `Roll` comes with its dice and ends the run: the caller supplies a result and starts again
    from the next node. `Damage` comes with its dice, a `Set` with its value, and `Do` and `RollOn`
    with the frame to call with.
    """
    pins = frame.get(PINS)
    while node is not None:
        step, following = node.step, node.next
        try:
            if type(step) is When:
                for branch, entry in zip(step.branches, node.branches, strict=True):
                    try:
                        if truth(branch.test.evaluate(frame)):
                            following = entry
                            break
                    except Fault as fault:
                        fault.locate(branch.place)
                        raise
            elif type(step) is Set:
                pinned = dict(pins).get(step.name) if pins else None
                frame[step.name] = tail.as_named(step.value.evaluate(frame)) if pinned is None else pinned
                yield node, frame[step.name]
            elif type(step) is Roll:
                yield node, _dice_to_roll(program, node, step, frame)
                return
            elif type(step) is Damage:
                yield node, step.amount.evaluate(frame)
            elif type(step) is Do:
                # Pins describe the first attack alone.
                yield node, {**frame, PINS: None} if step.rule == program.system.start else frame
            elif type(step) is RollOn:
                yield node, table_frame(step, program.system.table_of(step), frame)
            else:
                yield node, None
        except Fault as fault:
            fault.locate(step.place)
            raise
        node = following


def table_frame(step: RollOn, table: Table, frame: Frame) -> Frame:
    dice = rollable((step.dice or table.dice).evaluate(frame))
    return {**frame, DICE: dice, PLUS: whole(step.plus.evaluate(frame)) if step.plus else 0}


def _dice_to_roll(program: Program, node: Node, step: Roll, frame: Frame) -> Value:
    dice, pinned = step.dice.evaluate(frame), dict(frame.get(PINS) or ()).get(step.name)
    if pinned is None:
        return to_throw(program.system, node, step.name, dice, frame)
    if step.name in counted_names(program.system):
        raise Fault(f"{step.name} cannot be given, as its dice are counted; give a name that holds the count")
    low, high = span(rollable(dice))
    if not low <= pinned <= high:
        raise Fault(f"{step.name} is given as {pinned}, which {dice} cannot roll; give a value that it can")
    return pinned
