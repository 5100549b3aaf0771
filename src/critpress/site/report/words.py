"""Findings as phrases and sentences."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from critpress.analysis.lethality.findings import Fights, Figure, Outcome, Pair, Study, Target, Threat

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


def besides(pair: Pair, plain: str = "") -> str:
    if pair.plain is None or pair.crits is None:
        return ""
    if told(pair.plain) == told(pair.crits):
        same = pair.plain == pair.crits and pair.plain.text[0] not in "<>"
        return f"; without crits, {'the same' if same else 'about the same'}"
    return f"; without crits, {plain or told(pair.plain)}"


def _change(gain: Figure) -> Markup:
    """To go before `damage`."""
    if not gain.size:
        return said("<b>no more</b>")
    return said("<b>{} {}</b>", gain.text.replace("<", "under "), "more" if gain.size > 0 else "less")


def damage_lead(study: Study) -> Markup:
    """From the GM's own party and foes where it can be, and else from the sample attack."""
    fights = study.fights
    if fights and fights.dealt.gain and fights.taken.gain:
        template = "With crits, the party deals {} damage than without them, and takes {}."
        return said(template, _change(fights.dealt.gain), _change(fights.taken.gain))
    return damage_gain(study.sample.outcome.mean)


def damage_gain(mean: Pair) -> Markup:
    if mean.gain is None:
        return said("A sample attack deals <b>{}</b> damage on average{}.", told(mean.crits), besides(mean))
    template = "With crits, a sample attack deals {} damage than without them: {} on average"
    start = said(template, _change(mean.gain), told(mean.crits))
    return said("{}, against {}.", start, told(mean.plain)) if mean.gain.size else said("{}.", start)


def drops(attack: Outcome, target: str) -> Markup:
    """Such as `Orc drops Wren from full health once in 50 attacks; without crits, never.`"""
    crits, plain = attack.drop.crits, attack.drop.plain
    assert crits
    # Both halves keep to one form, so that they can be compared.
    plainly = besides(attack.drop, plain.often if plain and "%" not in crits.often + plain.often else "")
    return said("{} drops {} from full health <b>{}</b>{}.", attack.name, target, crits.often, plainly)


def target_words(target: Target) -> Iterator[Markup]:
    attack = target.attacks[0]
    if attack.drop.size > 0:
        yield drops(attack, target.name)
    elif all(each.drop.size == 0 for each in target.attacks):
        yield said("None of them can drop {} from full health in one attack.", target.name)
    else:
        template = "{} deals <b>{}</b> damage an attack on average{}."
        yield said(template, attack.name, told(attack.mean.crits), besides(attack.mean))
    if attack.attacks.size > 0:
        template = "On average {} needs <b>{} attacks</b>{}."
        yield said(template, attack.name, told(attack.attacks.crits), besides(attack.attacks))


def opened_up(targets: Sequence[Target]) -> list[Markup]:
    """How many pairings allow a one-attack drop, with crits and without."""
    pairs = [attack.drop for target in targets for attack in target.attacks]
    known = [(pair.crits.size > 0, pair.plain.size > 0) for pair in pairs if pair.crits and pair.plain]
    if len(known) < 2:
        return []
    crits, plain = (sum(side) for side in zip(*known, strict=True))
    share = "none of the" if not crits else "all" if crits == len(known) else f"{crits} of the"
    plainly = "the same" if crits == plain else f"in {plain or 'none'}"
    template = "One attack can drop a target from full health in <b>{} {} pairings</b>; without crits, {}."
    return [said(template, share, len(known), plainly)]


def anyone(threat: Threat, attacks: int) -> Markup:
    ever = threat.ever
    assert ever.crits
    if not ever.crits.size:
        return said("No foe can drop anyone in the party from full health in one attack.")
    return said(
        "Over {} by foes picked at random, the chance that someone in the party goes from full "
        "health to down in "
        "one attack is <b>{}</b>{}.",
        counted(attacks, "attack"),
        told(ever.crits),
        besides(ever, "" if ever.plain and ever.plain.size else "it never happens"),
    )


def party_risk(fights: Fights | None, attacks: int) -> list[Markup]:
    return [anyone(fights.all_foes, attacks)] if fights and fights.all_foes else []
