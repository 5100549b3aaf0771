"""A trace rolls one attack die by die, with a line for each step."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from critpress import limits
from critpress.problems import Fault, located
from critpress.rules.dice.hands import Hand, Handful
from critpress.rules.dice.speech import pretty
from critpress.rules.dice.terms import Dice, Formula, Pool, gathered
from critpress.rules.dice.throw import Source, throw, throw_hand
from critpress.rules.figures import signed
from critpress.rules.interpreter import Frame, events
from critpress.rules.language.functions import rollable
from critpress.rules.language.values import show
from critpress.rules.program import DICE, PLUS, Node, Program
from critpress.rules.rolling import land
from critpress.rules.steps import Cause, Choose, Damage, Do, Mark, Roll, RollOn, Say, Set, UseRow
from critpress.rules.system import mark_label
from critpress.rules.tables import Row, Table
from critpress.rules.text_dice import dice_in_text
from critpress.words import say


@dataclass(frozen=True)
class TraceLine:
    """`detail` is inline Markdown."""

    kind: Literal["roll", "set", "choice", "mark", "effect", "row", "say", "damage", "attack"]
    label: str
    detail: str = ""
    dice: tuple[Dice, ...] = ()  # those in a row's words, which the trace leaves unrolled


@dataclass
class Trace:
    lines: list[TraceLine] = field(default_factory=list)
    damage: int = 0
    marks: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)  # those that did not roll again
    faces: list[int] = field(default_factory=list)


Runs = Iterator[tuple[Node | None, Frame]]  # each rule or row to run before going on


def trace(program: Program, frame: Frame, source: Source) -> Trace:
    """The trace keeps its own stack, as a long chain of attacks would overflow Python's."""
    roller = _Roller(program, source)
    running = [roller.run(program.start, frame)]
    while running:
        if call := next(running[-1], None):
            running.append(roller.run(*call))
        else:
            running.pop()
    return roller.trace


def thrown(dice: Dice | int, source: Source, shown: list[int]) -> tuple[int, str]:
    """The result comes with the words for it. Every face is added to `shown`."""
    faces: list[int] = []
    result = throw(dice, source, faces)
    shown += faces
    if not faces:
        return result, show(result)
    parts = {"dice": pretty(dice, inside=True), "faces": ", ".join(map(show, faces))}
    if faces == [result]:
        return result, say("{dice} rolls {faces}", **parts)
    return result, say("{dice} rolls {faces}, for {result}", **parts, result=show(result))


class _Roller:
    def __init__(self, program: Program, source: Source) -> None:
        self.program, self.source = program, source
        self.trace = Trace()
        self.steps = 0

    def count_step(self) -> None:
        self.steps += 1
        if self.steps > limits.TRACE_STEPS:
            raise Fault(f"this roll ran past the limit of {limits.TRACE_STEPS:,} steps; check for a loop")

    def note(self, line: TraceLine) -> None:
        self.count_step()
        self.trace.lines.append(line)

    def face(self, pool: Pool) -> int:
        self.count_step()
        return self.source(pool)

    def throw(self, dice: Dice | int) -> tuple[int, str]:
        return thrown(dice, self.face, self.trace.faces)

    def throw_hand(self, handful: Handful) -> tuple[Hand, str]:
        faces: list[int] = []
        hand = throw_hand(handful, self.face, faces)
        self.trace.faces += faces
        if not faces:
            return hand, say("no dice to roll again")
        parts = {"dice": pretty(handful.dice, inside=True), "faces": ", ".join(map(show, faces))}
        if kept := ", ".join(map(show, handful.kept)):
            return hand, say("{dice} rolls {faces}, with {kept} kept", **parts, kept=kept)
        return hand, say("{dice} rolls {faces}", **parts)

    def run(self, node: Node | None, frame: Frame) -> Runs:
        frame = dict(frame)
        while node is not None:
            start, node = node, None
            for at, value in events(self.program, start, frame):
                with located(at.step.place):
                    yield from self.act(at, value, frame)
                if isinstance(at.step, Roll):
                    node = at.next

    def act(self, node: Node, value: Frame, frame: Frame) -> Runs:
        system = self.program.system
        if isinstance(value, Formula):
            value = gathered(value)
        match step := node.step:
            case Roll() if isinstance(value, Handful):
                frame[step.name], text = self.throw_hand(value)
                self.note(TraceLine("roll", step.label, text))
            case Roll():
                frame[step.name], text = self.throw(rollable(value))
                self.note(TraceLine("roll", step.label, text))
            case Set() if step.label:
                self.note(TraceLine("set", step.label, show(value)))
            case Damage():
                amount, text = self.throw(rollable(value))
                self.trace.damage += max(amount, 0)
                text = text if amount >= 0 else say("{roll}, which counts as 0", roll=text)
                self.note(TraceLine("damage", say("Damage"), text))
            case Say():
                self.note(TraceLine("say", "", step.text.fill(frame)))
            case Mark():
                self.trace.marks.append(step.name)
                self.note(TraceLine("mark", mark_label(step.name)))
            case Cause():
                self.note(TraceLine("effect", *step.effect.words(system.in_sentence)))
            case Choose():
                asked, chosen = system.inputs[step.name], frame[step.name]
                self.note(TraceLine("choice", asked.label, asked.words.get(chosen) or show(chosen)))
            case Do():
                self.count_step()
                if step.is_next_attack:
                    self.trace.lines.append(TraceLine("attack", say("Next attack")))
                yield self.program.rules[step.rule], value
            case RollOn():
                yield node.calls[0], value
            case Table():
                yield from self.roll_on(step, frame)
            case UseRow():
                table = system.tables[step.table]
                yield from self.apply(table, table.by_id[step.row], frame)

    def roll_on(self, table: Table, frame: Frame) -> Runs:
        natural, text = self.throw(frame[DICE])
        if plus := frame[PLUS]:
            total = show(natural + plus)
            text = say("{roll}, {modifier} makes {total}", roll=text, modifier=signed(plus), total=total)
        self.note(TraceLine("roll", table.title, say("a card is drawn") if table.is_deck else text))
        for part, seen in land(table, natural, frame)[1]:
            yield from (
                self.apply(table, part, seen)
                if isinstance(part, Row)
                else [(self.program.entries[part], seen)]
            )

    def apply(self, table: Table, row: Row, frame: Frame) -> Runs:
        if row.again is None:
            self.trace.rows.append(row)
        unrolled = tuple(dice for _, dice in dice_in_text(self.program.system, table, row))
        self.note(TraceLine("row", row.label, row.words(frame), unrolled))
        yield self.program.rows[row], frame
