"""The ways to play a system that each get a page: a variant, and an answer to each choice in it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice, product

from critpress.content import prose
from critpress.content.edition import Edition, Ruleset
from critpress.content.files import slug
from critpress.rules.steps import Choose

FOLDER = "lethality"
OVERVIEW = f"{FOLDER}/index.html"
MOST_READINGS = 16
_MOST_ANSWERS = 6


@dataclass(frozen=True)
class Reading:
    edition: Edition
    choices: Mapping[str, str]
    label: str  # the variants, then the options chosen
    address: str
    in_play: bool


def readings(ruleset: Ruleset, editions: list[Edition]) -> list[Reading]:
    """The first is the one in play."""
    found: dict[str, Reading] = {}
    for edition in editions:
        names = [prose.plain(each.title) + (" (ours)" if each.ours else "") for each in edition.variants]
        title = " + ".join(names) or "As written"
        for choices in islice(_answers(edition), _MOST_ANSWERS):
            name = slug(" ".join([*(edition.system.variants or ["as-written"]), *choices.values()]))
            address = f"{FOLDER}/{ruleset.id}/{name}.html" if found else f"{FOLDER}/{ruleset.id}.html"
            while address == OVERVIEW or address in found:
                address = f"{FOLDER}/{ruleset.id}/{(name := name + '-2')}.html"
            label = f"{title}: {', '.join(choices.values())}" if choices else title
            found[address] = Reading(edition, choices, label, address, in_play=not found)
    return list(found.values())


def _answers(edition: Edition) -> Iterator[dict[str, str]]:
    """Every way to answer the rules' choices, the usual one first."""
    system, usual = edition.system, edition.scene().starting
    names = list(dict.fromkeys(str(step.name) for step in system.steps if isinstance(step, Choose)))
    options = [sorted(system.inputs[name].words, key=lambda word: word != usual[name]) for name in names]
    return (dict(zip(names, map(str, words), strict=True)) for words in product(*options))
