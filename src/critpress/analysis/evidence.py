"""An author's examples and claims are run against the rules."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from critpress import limits
from critpress.content.edition import Claim, Edition, Example
from critpress.problems import Fault, Text, located
from critpress.rules import (
    DASHES,
    BadFace,
    Bounds,
    Chance,
    Figures,
    NotReached,
    Scene,
    ScriptedFaces,
    Trace,
    Value,
    figures,
    parse,
    read_number,
    show,
    split_tags,
)
from critpress.rules.building import truth
from critpress.words import ENGLISH, speaking

_in_english = speaking(ENGLISH)(show)


def example_scene(edition: Edition, example: Example) -> Scene:
    return Scene(edition.system).typed(dict(example.given.items()))


def example_trace(scene: Scene, example: Example) -> Trace:
    faces = []
    for face in example.dice:
        with located(face.place):
            faces.append(read_number(face, "a die"))
    script = ScriptedFaces(faces)
    try:
        trace = scene.roll(script)
        if script.spare:
            raise BadFace(
                f"the roll ends after {script.used} dice; remove {', '.join(map(str, script.spare))}"
            )
    except BadFace as fault:
        raise Fault(fault.message, example.dice[0].place if example.dice else example.place) from None
    return trace


def contradictions(edition: Edition, example: Example) -> Iterator[Fault]:
    """Each expected value that the rules do not give is a fault."""
    scripted = example.dice or {"damage", "row", "marks"} & set(example.expect)
    trace = example_trace(example_scene(edition, example), example) if scripted else Trace()
    traced: dict[str, Value] = {
        "damage": trace.damage,
        "row": trace.rows[0].id if trace.rows else "none",
        "marks": frozenset(trace.marks),
    }
    for what, expected in example.expect.items():
        with located(what.place):
            actual = (
                traced[what]
                if what in traced
                else parse(what, edition.scope).evaluate(Figures(example_scene(edition, example)))
            )
        if not _agrees(actual, expected):
            message = f"the example expects {what} to be {expected}, but the rules give {_in_english(actual)}"
            yield Fault(f"{message}; change the example or the rules", expected.place)


def _agrees(actual: Value, expected: Text) -> bool:
    """A fraction must be exact; a decimal or a percentage, right to the places given."""
    typed = expected.translate(DASHES).replace(" ", "")
    if isinstance(actual, frozenset):
        return actual == frozenset(split_tags(expected))
    amount = actual.amount if isinstance(actual, Chance) else actual
    number = re.fullmatch(r"([+-]?[0-9]+(?:/[1-9][0-9]*|\.([0-9]+))?)(%?)", typed[: limits.EXPRESSION_LENGTH])
    if not number or not isinstance(amount, int | Fraction | Bounds):
        return _in_english(actual).translate(DASHES).replace(" ", "").replace("×", "*") == typed
    if isinstance(amount, Bounds):
        amount = amount.low
    scaled = amount * 100 if number[3] else amount
    if number[2] or (number[3] and "/" not in typed and number[1] not in ("0", "100")):
        return figures.rounded(Fraction(scaled), len(number[2] or "")) == Fraction(number[1])
    return bool(scaled == Fraction(number[1]))


@dataclass(frozen=True)
class Verdict:
    cases: int  # those that the claim applies to
    failures: int
    counter_example: Scene | None
    evidence: str  # the claim's `show` text, for the counter-example or else the first case

    @property
    def holds(self) -> bool:
        return self.counter_example is None


def judge(edition: Edition, claim: Claim) -> Verdict:
    """Every case is tested. One in which the attack never reaches what is asked about does not count."""
    base = Scene(edition.system).typed(dict(claim.given.items()))
    axes = [[value for _, value in axis.points(base)] for axis in claim.over]
    if math.prod(map(len, axes)) > limits.CLAIM_CASES:
        raise Fault(
            f"this claim passes the limit of {limits.CLAIM_CASES:,} cases; narrow its ranges", claim.place
        )
    passed: list[Scene] = []
    failed: list[Scene] = []
    for values in product(*axes):
        scene = base.but({axis.name: value for axis, value in zip(claim.over, values, strict=True)})
        try:
            with located(claim.place):
                (passed if truth(claim.test.evaluate(Figures(scene))) else failed).append(scene)
        except NotReached:
            continue
    if not (passed or failed):
        raise Fault("no case of this claim reaches what it tests; change its inputs", claim.place)
    evidence = claim.show.fill(Figures((failed or passed)[0]))
    return Verdict(len(passed) + len(failed), len(failed), failed[0] if failed else None, evidence)
