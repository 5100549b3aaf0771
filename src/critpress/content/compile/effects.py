"""Effects, and the changes that they make to inputs."""

from __future__ import annotations

from collections.abc import Mapping

from critpress.content.schema.steps import EffectSpec
from critpress.problems import Fault, Problems, Text, located, nearest, unknown
from critpress.rules import SWITCH_WORDS, Change, Effect, Input, Roles, read_number

_ONLY_DAMAGE = "'{}' changes only by damage; use 'damage' or 'bleed'"


def compile_effect(spec: EffectSpec, inputs: Mapping[str, Input], roles: Roles, problems: Problems) -> Effect:
    for key, value in spec.strays.items():
        problems.error(key.place, _stray(key, value if isinstance(value, str) else "…", inputs, roles))
    is_timed = spec.stunned or spec.acts or spec.attack or spec.defense
    if not (is_timed or spec.down or spec.bleed or spec.unread):
        raise Fault("this effect does nothing; give it one of down, bleed, stunned, acts, attack, defense")
    if (spec.rounds or spec.starts) and not (is_timed or spec.bleed or spec.unread):
        raise Fault("down lasts from now to the end of the fight; remove 'rounds' and 'starts'")
    if spec.starts == "now" and not (is_timed or spec.unread):
        raise Fault("bleeding starts next round; remove 'starts: now', and give 'damage' for this one")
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
        bleed_rounds=rounds if spec.bleed and spec.rounds else None,
        stunned=spec.stunned,
        acts=spec.acts,
        changes=compile_changes(spec.attack, spec.defense, inputs, roles, problems),
        between_them=bool(spec.against),
        rounds=rounds,
        starts_now=spec.starts == "now",
    )


def _stray(key: str, value: str, inputs: Mapping[str, Input], roles: Roles) -> str:
    """The message says where a key that is none of an effect's probably belongs."""
    start = f"'{key}' cannot stand here"
    if key == "damage" and not value.startswith(("+", "-", "−")):
        return f"{start}; write 'damage: {value}' beside 'effect', or 'bleed' for damage in later rounds"
    if key == "mark" or SWITCH_WORDS.get(value.casefold()):
        mark = f"{{mark: {value if key == 'mark' else key}}}"
        return f"{start}; to count a result of your own, add the step '{mark}', as in 'steps: {mark}'"
    if not (name := nearest(key, _numbers(inputs))):
        return unknown("key", key, EffectSpec.keys())
    if name == roles.health:
        return _ONLY_DAMAGE.format(name)
    sides = {"attack": roles.of_the_target, "defense": roles.of_the_attacker}
    ways = [f"'{side}: {{{name}: {value}}}'" for side, barred in sides.items() if name not in barred]
    return f"{start}; write {' or '.join(ways)}"


def _numbers(inputs: Mapping[str, Input]) -> list[str]:
    return [name for name, given in inputs.items() if given.kind in ("number", "dice")]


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
    numbers, changes = _numbers(inputs), []
    for in_defense, typed in ((False, attack), (True, defense)):
        barred = roles.of_the_attacker if in_defense else roles.of_the_target
        for name, text in typed.items():
            with problems.at(name.place):
                if not inputs:
                    raise Fault("there are no inputs to change here; put this in a system that has some")
                if name not in inputs:
                    raise Fault(unknown("input", name, set(numbers) - barred - {roles.health} or numbers))
                if name not in numbers:
                    raise Fault(f"'{name}' is not a number or dice, so nothing can be added to it")
                if name == roles.health:
                    raise Fault(_ONLY_DAMAGE.format(name))
                if name in barred:
                    side = "attack" if in_defense else "defense"
                    raise Fault(f"'{name}' cannot stand here; write '{side}: {{{name}: {text}}}'")
                with located(text.place):
                    by = read_number(text, name)
                    if text[0].isdigit():
                        raise Fault(f"this is added to {name}, so it needs a sign; write +{by} or -{by}")
                changes.append(Change(str(name), by, in_defense))
    return tuple(changes)
