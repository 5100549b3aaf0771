"""A gap is a place where a system's figures do not rest on the numbers that were given."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from markupsafe import Markup

from critpress.analysis.defaults import is_made_up
from critpress.content.catalogue import Weapon
from critpress.content.edition import Bundle, Edition
from critpress.content.encounters import Encounter, fighters_in
from critpress.content.prose import plain
from critpress.problems import Fault
from critpress.rules.building import names_in
from critpress.views.facts import fact, facts_of
from critpress.views.renderer import Renderer
from critpress.words import say, say_html

_MOST_NAMED = 3  # for each number that is not used; what is assumed is always given in full


@dataclass
class Gaps:
    """Under each input's label are those whose number it is, each with its value."""

    unused: dict[str, dict[str, None]] = field(default_factory=dict)
    assumed: dict[str, dict[str, None]] = field(default_factory=dict)

    def beyond(self, other: Gaps) -> Gaps:
        """These are the gaps that the other does not have."""
        pairs = (self.unused, other.unused), (self.assumed, other.assumed)
        return Gaps(*({at: own[at] for at in own if own[at] != known.get(at)} for own, known in pairs))

    def notes(self, system: str) -> list[Markup]:
        """There is one paragraph, or none if the figures rest on just what was given."""
        unused = "; ".join(f"{label} ({_some(list(whose))})" for label, whose in self.unused.items())
        assumed = "; ".join(f"{label} ({', '.join(whose)})" for label, whose in self.assumed.items())
        parts = {"system": system, "unused": unused, "assumed": assumed}
        notes = [
            unused and say_html("<b>{system}</b> does not use these numbers: {unused}.", **parts),
            assumed
            and say_html("<b>{system}</b> assumes these numbers, which were not given: {assumed}.", **parts),
        ]
        return [Markup(" ").join(filter(None, notes))] if unused or assumed else []


def fight_gaps(renderer: Renderer, edition: Edition, encounters: Sequence[Encounter]) -> Gaps:
    system, fighters = edition.system, fighters_in(encounters)
    # An input that some target has is a target's, whatever its name.
    of_targets = system.roles.of_the_target.union(*(each.defense for each in fighters))

    def apart(name: str) -> list[str]:
        """An input that draws on both attacker and target gives way to what it is worked out from."""
        is_mixed = name not in of_targets and system.sources([name]) & of_targets
        if name in system.definitions and (is_mixed or name not in system.inputs):
            return [
                part for each in sorted(names_in(system.definitions[name].expression)) for part in apart(each)
            ]
        return [name]

    parts = dict.fromkeys(part for name in _used(edition) for part in apart(name))
    attack, defense = ([name for name in parts if (name in of_targets) is side] for side in (False, True))
    sides = [((each.name, each.attack, attack), (each.name, each.defense, defense)) for each in fighters]
    return _gaps(renderer, edition, [side for both in sides for side in both])


def sample_gaps(renderer: Renderer, edition: Edition, sample: Bundle) -> Gaps:
    return _gaps(renderer, edition, [(say("the sample turn"), sample, ())])


def weapon_gaps(renderer: Renderer, edition: Edition, sample: Bundle, weapons: Sequence[Weapon]) -> Gaps:
    damage = {edition.system.roles.damage}.intersection(_used(edition)).difference(sample)
    return _gaps(
        renderer, edition, [(plain(each.name), at.inputs, damage) for each in weapons for at in each.modes]
    )


def _used(edition: Edition) -> list[str]:
    """The chance of a drop reads health, even where the rules do not."""
    direct = {edition.system.roles.health, *edition.scene().direct_inputs()}
    return [name for name in edition.system.inputs if name in direct]


def _gaps(renderer: Renderer, edition: Edition, bundles: Iterable[tuple[str, Bundle, Iterable[str]]]) -> Gaps:
    """Each bundle comes with whose it is, and the inputs that it should give."""
    system, gaps = edition.system, Gaps()
    read = system.sources(_used(edition))
    for who, bundle, needed in bundles:
        unread = {name: typed for name, typed in bundle.items() if name not in read and typed.strip("+-0 ")}
        for given in facts_of(renderer, [unread]).values():
            if given.kind in ("number", "dice"):
                gaps.unused.setdefault(given.label, {})[f"{who} {given.value}"] = None
        with suppress(Fault):  # the figures that this bundle spoils are left out, with a warning
            scene = edition.scene(bundle)
            for name in (name for name in needed if is_made_up(edition, scene, name)):
                assumed = fact(renderer, system, name, scene.starting[name])
                gaps.assumed.setdefault(assumed.label, {})[f"{who} {assumed.value}"] = None
    return gaps


def _some(names: list[str]) -> str:
    if (count := len(names) - _MOST_NAMED) < 2:
        return ", ".join(names)
    first = ", ".join(names[:_MOST_NAMED])
    return say("{names}, and {count} other", "{names}, and {count} others", names=first, count=count)
