"""Findings as phrases and sentences."""

from __future__ import annotations

from collections.abc import Sequence

from markupsafe import Markup

from critpress.publish.lethality.findings import Fights, Figure, Outcome, Pair, Target, Threat

UNKNOWN = "–"


def said(template: str, *parts: object) -> Markup:
    """The parts are escaped."""
    return Markup(template).format(*parts)


def told(figure: Figure | None) -> str:
    """A small chance comes with its `1 in N`."""
    if figure is None:
        return UNKNOWN
    return f"{figure.text} ({figure.rarity})" if figure.rarity else figure.text


def signed(gain: Figure | None) -> str:
    if gain is None:
        return UNKNOWN
    return gain.text if gain.size == 0 or gain.text[0] == "<" else ("+" if gain.size > 0 else "−") + gain.text


def listed(names: Sequence[str]) -> str:
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def _besides(pair: Pair, plain: str) -> str:
    if pair.plain is None:
        return ""
    return f"; without crits, {'the same' if pair.plain == pair.crits else plain}"


def damage_gain(mean: Pair) -> Markup:
    assert mean.crits
    if mean.gain is None or mean.plain is None:
        return said(
            "The sample attack deals <b>{}</b> damage on average{}.",
            mean.crits.text,
            _besides(mean, told(mean.plain)),
        )
    if mean.gain.size == 0:
        return said("Crits <b>add nothing</b> to the sample attack’s average damage of {}.", mean.crits.text)
    return said(
        "Crits <b>{} {}</b> {} the sample attack’s damage: it averages {} with them, and {} without.",
        "add" if mean.gain.size > 0 else "take",
        mean.gain.text.replace("<", "under "),
        "to" if mean.gain.size > 0 else "from",
        mean.crits.text,
        mean.plain.text,
    )


def drops(attack: Outcome, target: str) -> Markup:
    """Such as `Orc drops Wren from full health once in 50 attacks; without crits, never.`"""
    crits, plain = attack.drop.crits, attack.drop.plain
    assert crits
    if not crits.size:
        return said("Nobody here can drop {} from full health in one attack.", target)
    besides = _besides(attack.drop, plain.often if plain else "")
    return said("{} drops {} from full health <b>{}</b>{}.", attack.name, target, crits.often, besides)


def needs(attack: Outcome, again: bool) -> Markup:
    """`again` if the attacker was named in the sentence before."""
    crits = attack.attacks.crits
    assert crits
    if not crits.size:
        return said("{} can never finish the job.", attack.name)
    besides = _besides(attack.attacks, told(attack.attacks.plain))
    start = "On average it takes" if again else f"On average {attack.name} needs"
    return said("{} <b>{} attacks</b>{}.", start, crits.text, besides)


def target_words(target: Target) -> list[Markup]:
    worst = target.attacks[0]
    if worst.drop.crits is None:
        return [
            said(
                "{} deals the most, <b>{}</b> an attack on average{}.",
                worst.name,
                told(worst.mean.crits),
                _besides(worst.mean, told(worst.mean.plain)),
            )
        ]
    needed = [needs(worst, again=worst.drop.crits.size > 0)] if worst.attacks.crits else []
    return [drops(worst, target.name), *needed]


def telling_drop(targets: Sequence[Target]) -> list[Markup]:
    """The one-attack drop that owes most to crits, preferring one that cannot happen without them."""

    def rank(found: tuple[Outcome, Target]) -> tuple[bool, float]:
        crits, plain = found[0].drop.crits, found[0].drop.plain
        assert crits
        return plain is not None and not plain.size, crits.size - (plain.size if plain else 0)

    possible = [
        (each, target)
        for target in targets
        for each in target.attacks
        if each.drop.crits and each.drop.crits.size
    ]
    if not possible:
        return []
    attack, target = max(possible, key=rank)
    return [drops(attack, target.name)]


def opened_up(targets: Sequence[Target]) -> list[Markup]:
    """How many pairings allow a one-attack drop, with crits and without."""
    pairs = [attack.drop for target in targets for attack in target.attacks]
    known = [(pair.crits.size > 0, pair.plain.size > 0) for pair in pairs if pair.crits and pair.plain]
    if len(known) < 2:
        return []
    crits, plain = (sum(side) for side in zip(*known, strict=True))
    besides = "the same" if crits == plain else f"in {plain or 'none'}"
    return [
        said(
            "One attack can drop a target from full health in <b>{} of the {} pairings</b>; without "
            "crits, {}.",
            crits or "none",
            len(known),
            besides,
        )
    ]


def anyone(threat: Threat, attacks: int) -> Markup:
    ever = threat.ever
    assert ever.crits
    if not ever.crits.size:
        return said("No foe can drop anyone in the party from full health in one attack.")
    return said(
        "Over {} by the foes, the chance that someone in the party goes from full health to down in "
        "one attack is <b>{}</b>{}.",
        counted(attacks, "attack"),
        told(ever.crits),
        _besides(ever, told(ever.plain) if ever.plain and ever.plain.size else "it never happens"),
    )


def party_risk(fights: Fights | None, attacks: int) -> list[Markup]:
    if fights is None:
        return []
    return [*telling_drop(fights.party), *([anyone(fights.all_foes, attacks)] if fights.all_foes else [])]
