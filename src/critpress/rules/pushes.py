"""A push rolls some dice of a hand again. Many hands push to the same few, so they are thrown together."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from critpress.rules.dice.hands import Handful, Handfuls
from critpress.rules.interpreter import Frame
from critpress.rules.language.expression import Apply
from critpress.rules.language.pools import reroll
from critpress.rules.program import Node
from critpress.rules.steps import Roll

Before = TypeVar("Before", bound=Hashable)


def is_push(node: Node) -> bool:
    return (
        isinstance(step := node.step, Roll) and isinstance(step.dice, Apply) and step.dice.function is reroll
    )


@dataclass
class Push(Generic[Before]):
    """Nothing that is read after this roll tells these handfuls' frames apart."""

    before: Before  # whatever else the caller must keep apart
    node: Node
    name: str
    frame: Frame
    weights: Counter[Handful] = field(default_factory=Counter)

    @property
    def dice(self) -> Handfuls:
        return Handfuls(tuple(self.weights.items()))


class Pushes(dict[Hashable, Push[Before]]):
    def add(
        self, before: Before, node: Node, frame: Frame, dice: Handful, weight: int, spoken: Iterable[str] = ()
    ) -> None:
        assert isinstance(node.step, Roll)
        name, read = node.step.name, (*node.next.live, *spoken) if node.next else ()
        others = tuple(frame.get(each) for each in read if each != name)
        key = before, node, others, dice.die, dice.asked, dice.count + len(dice.kept)
        if (push := self.get(key)) is None:
            push = self[key] = Push(before, node, name, frame)
        push.weights[dice] += weight
