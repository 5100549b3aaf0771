"""Puts findings into sentences. A `statement` is a clause that could stand alone, less its full stop."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from critpress.analysis.lethality.findings import Fights, Pair, Sample, Study, Target
from critpress.rules import as_label
from critpress.site.report.numbers import change_text, frequency, full_text, is_common
from critpress.site.report.turns import in_turns
from critpress.words import say_html


def compared(statement: Markup, pair: Pair, plain: str = "") -> Markup:
    """Ends the statement with the figure for no crits, or with `plain` in that figure's place."""
    if pair.plain is None or pair.crits is None:
        return say_html("{statement}.", statement=statement)
    if full_text(pair.plain) != full_text(pair.crits):
        return say_html(
            "{statement}; without crits, {figure}.",
            statement=statement,
            figure=plain or full_text(pair.plain),
        )
    # Two near certainties can differ in digits that are not kept.
    if pair.plain.amount == pair.crits.amount and not 0.999 < pair.plain.amount.low < 1:
        return say_html("{statement}; without crits, the same.", statement=statement)
    return say_html("{statement}; without crits, about the same.", statement=statement)


def damage_lead(study: Study) -> Markup:
    """It rests on the GM's own party and foes where it can, and else on the sample attack."""
    if not (study.fights and (dealt := study.fights.dealt.gain) and (taken := study.fights.taken.gain)):
        return damage_gain(study.sample.outcome.mean)
    share = change_text(dealt, in_words=True)
    if dealt.size > 0:
        deals = say_html(
            "With crits, the party deals <b>{share} more</b> damage than without them", share=share
        )
    elif dealt.size < 0:
        deals = say_html(
            "With crits, the party deals <b>{share} less</b> damage than without them", share=share
        )
    else:
        deals = say_html("With crits, the party deals <b>no more</b> damage than without them")
    parts = {"party_deals": deals, "share": change_text(taken, in_words=True)}
    if taken.size > 0:
        return say_html("{party_deals}, and takes <b>{share} more</b>.", **parts)
    if taken.size < 0:
        return say_html("{party_deals}, and takes <b>{share} less</b>.", **parts)
    return say_html("{party_deals}, and takes <b>no more</b>.", **parts)


def damage_gain(mean: Pair) -> Markup:
    parts = {
        "mean": full_text(mean.crits),
        "plain": full_text(mean.plain),
        "share": change_text(mean.gain, True),
    }
    if in_turns():
        return compared(say_html("A sample turn deals <b>{mean}</b> damage on average", **parts), mean)
    if mean.gain is None:
        return compared(say_html("A sample attack deals <b>{mean}</b> damage on average", **parts), mean)
    if mean.gain.size > 0:
        return say_html(
            "With crits, a sample attack deals <b>{share} more</b> damage than without them: "
            "{mean} on average, against {plain}.",
            **parts,
        )
    if mean.gain.size < 0:
        return say_html(
            "With crits, a sample attack deals <b>{share} less</b> damage than without them: "
            "{mean} on average, against {plain}.",
            **parts,
        )
    return say_html(
        "With crits, a sample attack deals <b>no more</b> damage than without them: {mean} on average.",
        **parts,
    )


def marks_from_crits(sample: Sample) -> Iterator[Markup]:
    """What crits do besides damage, such as to maim, is in no other figure."""
    for name, pair in sample.marks:
        if pair.crits and pair.crits != pair.plain:
            parts = {"result": as_label(name), "chance": full_text(pair.crits)}
            yield compared(say_html("{result}: <b>{chance}</b> from one sample attack", **parts), pair)


def most_dangerous(target: Target) -> Iterator[Markup]:
    attack = target.attacks[0]
    crits, plain = attack.drop.crits, attack.drop.plain
    parts = {"attacker": attack.name, "target": target.name, "mean": full_text(attack.mean.crits)}
    if crits and crits.size:
        drops = say_html(
            "{attacker} drops {target} from full health <b>{how_often}</b>",
            how_often=frequency(crits),
            **parts,
        )
        # Both halves keep to one form, so that they can be compared.
        counted = frequency(plain) if plain and not (is_common(crits) or is_common(plain)) else ""
        yield compared(drops, attack.drop, counted)
    elif in_turns():
        deals = say_html("{attacker} deals <b>{mean}</b> damage a turn on average", **parts)
        yield compared(deals, attack.mean)
    elif all(each.drop.size == 0 for each in target.attacks):
        yield say_html("None of them can drop {target} from full health in one attack.", **parts)
    else:
        yield compared(
            say_html("{attacker} deals <b>{mean}</b> damage an attack on average", **parts), attack.mean
        )
    if attack.attacks.size > 0:
        parts["number"] = full_text(attack.attacks.crits)
        if in_turns():
            needs = say_html("On average {attacker} needs <b>{number} turns</b>", **parts)
        else:
            needs = say_html("On average {attacker} needs <b>{number} attacks</b>", **parts)
        yield compared(needs, attack.attacks)


def deadly_pairings(targets: Sequence[Target]) -> list[Markup]:
    pairs = [attack.drop for target in targets for attack in target.attacks]
    known = [(pair.crits.size > 0, pair.plain.size > 0) for pair in pairs if pair.crits and pair.plain]
    if (count := len(known)) < 2 or in_turns():
        return []
    crits, plain = (sum(side) for side in zip(*known, strict=True))
    if crits == count:
        statement = say_html(
            "One attack can drop a target from full health in <b>all {count} pairing</b>",
            "One attack can drop a target from full health in <b>all {count} pairings</b>",
            count=count,
        )
    elif crits:
        statement = say_html(
            "One attack can drop a target from full health in <b>{some} of the {count} pairing</b>",
            "One attack can drop a target from full health in <b>{some} of the {count} pairings</b>",
            count=count,
            some=crits,
        )
    else:
        statement = say_html(
            "One attack can drop a target from full health in <b>none of the {count} pairing</b>",
            "One attack can drop a target from full health in <b>none of the {count} pairings</b>",
            count=count,
        )
    if crits == plain:
        return [say_html("{statement}; without crits, the same.", statement=statement)]
    if plain:
        return [say_html("pairings|{statement}; without crits, in {some}.", statement=statement, some=plain)]
    return [say_html("pairings|{statement}; without crits, in none.", statement=statement)]


def drop_over_turns(turns: int) -> Markup:
    return say_html(
        "The chance, over {count} turn by a foe, that it drops its target from full health.",
        "The chance, over {count} turns by foes, that any one of them drops its target from full health.",
        count=turns,
    )


def party_risk(fights: Fights | None, attacks: int) -> list[Markup]:
    if not (fights and fights.all_foes):
        return []
    if not (ever := fights.all_foes.ever).size:
        if in_turns():
            return [say_html("No foe can drop anyone in the party from full health in one turn.")]
        return [say_html("No foe can drop anyone in the party from full health in one attack.")]
    statement = say_html(
        "Over {count} attack by foes picked at random, the chance that someone in the party goes from full "
        "health to down in one attack is <b>{chance}</b>",
        "Over {count} attacks by foes picked at random, the chance that someone in the party goes from full "
        "health to down in one attack is <b>{chance}</b>",
        count=attacks,
        chance=full_text(ever.crits),
    )
    if in_turns():
        statement = say_html(
            "Over {count} turn by foes picked at random, the chance that someone in the party goes from full "
            "health to down in one turn is <b>{chance}</b>",
            "Over {count} turns by foes picked at random, the chance that someone in the party goes from "
            "full health to down in one turn is <b>{chance}</b>",
            count=attacks,
            chance=full_text(ever.crits),
        )
    if ever.plain and not ever.plain.size:
        return [say_html("{statement}; without crits, it never happens.", statement=statement)]
    return [compared(statement, ever)]
