"""Effects, and the changes that they make to inputs."""

from __future__ import annotations

from collections.abc import Mapping

from critpress.content.schema.steps import EffectSpec
from critpress.problems import Fault, Problems, Text, located, unknown
from critpress.rules import Change, Effect, Input, Roles, read_number


def compile_effect(spec: EffectSpec, inputs: Mapping[str, Input], roles: Roles, problems: Problems) -> Effect:
    is_timed = spec.stunned or spec.acts or spec.attack or spec.defense
    if not (is_timed or spec.down or spec.bleed or spec.unread):
        raise Fault("this effect does nothing; give it one of down, bleed, stunned, acts, attack, defense")
    if (spec.rounds or spec.starts) and not (is_timed or spec.unread):
        raise Fault("down and bleed last to the end of the fight; remove 'rounds' and 'starts'")
    if spec.acts and spec.starts == "now":
        raise Fault("this round's order is already settled; remove 'starts: now'")
    if spec.against and not (spec.attack or spec.defense or spec.unread):
        raise Fault("'against' only goes with attack or defense; remove it")
    if spec.against == spec.who:
        other = "attacker" if spec.who == "target" else "target"
        raise Fault(f"this effect is on the {spec.who}; write 'against: {other}', or add 'who: {other}'")
    rounds = (
        None if spec.rounds.casefold() == "all" else _count(spec.rounds or Text(1), "rounds", ", or 'all'")
    )
    return Effect(
        on_attacker=spec.who == "attacker",
        down=spec.down,
        bleed=_count(spec.bleed, "bleed") if spec.bleed else 0,
        stunned=spec.stunned,
        acts=spec.acts,
        changes=compile_changes(spec.attack, spec.defense, inputs, roles, problems),
        between_them=bool(spec.against),
        rounds=rounds,
        starts_now=spec.starts == "now",
    )


def _count(text: Text, key: str, otherwise: str = "") -> int:
    with located(text.place):
        if not text.lstrip("+").isdecimal() or (count := read_number(text, key)) < 1:
            raise Fault(
                f"{key} needs a whole number of 1 or more{otherwise}; in place of dice, give their average"
            )
    return count


def compile_changes(
    attack: Mapping[Text, Text],
    defense: Mapping[Text, Text],
    inputs: Mapping[str, Input],
    roles: Roles,
    problems: Problems,
) -> tuple[Change, ...]:
    numbers = [name for name, given in inputs.items() if given.kind in ("number", "dice")]
    changes = []
    for in_defense, typed in ((False, attack), (True, defense)):
        for name, text in typed.items():
            with problems.at(name.place):
                if not inputs:
                    raise Fault("there are no inputs to change here; put this in a system that has some")
                if name not in numbers:
                    raise Fault(unknown("input of a number or dice", name, numbers))
                if name == roles.health:
                    raise Fault(f"'{name}' changes only by damage; use 'damage' or 'bleed'")
                if name in (roles.of_the_attacker if in_defense else roles.of_the_target):
                    side = "attack" if in_defense else "defense"
                    raise Fault(f"'{name}' cannot stand here; write '{side}: {{{name}: {text}}}'")
                with located(text.place):
                    by = read_number(text, name)
                    if text[0].isdigit():
                        raise Fault(f"this is added to {name}, so it needs a sign; write +{by} or -{by}")
                changes.append(Change(str(name), by, in_defense))
    return tuple(changes)
