"""A version is one way to play a system: a variant, and an answer to each choice in it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product

from critpress.content.edition import Bundle, Edition
from critpress.rules import Scene, System, Value, without_crits
from critpress.rules.building import Choose

MOST_VERSIONS = 16
_MOST_ANSWERS = 6


@dataclass(frozen=True)
class Version:
    edition: Edition
    choices: Mapping[str, Value]  # inputs that hold for everyone
    in_play: bool

    @cached_property
    def baseline(self) -> System | None:
        """These are the same rules with no crits, unless that would be a guess."""
        return self.edition.without_crits or without_crits(self.edition.system)

    def scene(self, *bundles: Bundle) -> Scene:
        return self.edition.scene(*bundles).but(self.choices)


def versions(editions: Sequence[Edition]) -> list[Version]:
    """The first is the one in play."""
    ways = [(each, choices) for each in editions for choices in islice(_answers(each), _MOST_ANSWERS)]
    return [Version(*way, in_play=at == 0) for at, way in enumerate(ways)]


def _answers(edition: Edition) -> Iterator[dict[str, str]]:
    """Of all the ways to answer the rules' choices, the usual one comes first."""
    system, usual = edition.system, edition.scene().starting
    names = list(dict.fromkeys(str(step.name) for step in system.steps if isinstance(step, Choose)))
    options = [sorted(system.inputs[name].words, key=lambda word: word != usual[name]) for name in names]
    return (dict(zip(names, map(str, words), strict=True)) for words in product(*options))
