"""Shows the sample attack: its headline numbers, its damage, and whom it can drop."""

from __future__ import annotations

from collections.abc import Iterator

from markupsafe import Markup

from critpress.analysis.lethality.findings import Pair, Sample, Stretch
from critpress.content.edition import Edition
from critpress.rules import System, as_label
from critpress.site.report import charts, grids
from critpress.site.report.inputs import own_label, target_numbers
from critpress.site.report.numbers import bare_text, frequency, full_text, rarity
from critpress.site.report.parts import Exhibit, HeadlineNumber, ReportPart
from critpress.site.report.turns import in_turns
from critpress.views.data import Grid
from critpress.words import listed, say, say_html


def attack_section(sample: Sample, edition: Edition, inputs: str) -> ReportPart:
    opening = say_html("These figures are for a sample attack{in_brackets}.", in_brackets=inputs)
    if target := target_numbers(edition, sample.defense, sample.health):
        opening = say_html(
            "These figures are for a sample attack{in_brackets} against {target}.",
            in_brackets=inputs,
            target=listed(target),
        )
    if in_turns():
        opening = turn_opening(inputs, *target)
    sentences, exhibits = [opening, *_ceiling(sample, edition)], list(_spread(sample))
    if sample.crit and not sample.crit.size:
        sentences.append(say_html("Under these rules, this attack <b>can never crit</b>."))
    if len(sample.reach) > 1:
        caption = say(
            "The chance to drop a target outright. Each line down is ten times rarer than the last."
        )
        title = say("Drops in one turn") if in_turns() else say("Who can fall to one attack")
        exhibits.append(Exhibit(title, caption, *reach_chart(sample, edition.system)))
    title = say("One turn") if in_turns() else say("One attack")
    return ReportPart("one-attack", title, sentences, list(_tiles(sample)), exhibits)


def turn_opening(inputs: str, *target: str) -> Markup:
    if not any(target):
        return say_html("These figures are for a sample turn{in_brackets}.", in_brackets=inputs)
    return say_html(
        "These figures are for a sample turn{in_brackets} against {target}.",
        in_brackets=inputs,
        target=listed(target),
    )


def _tiles(sample: Sample) -> Iterator[HeadlineNumber]:
    outcome = sample.outcome
    for label, pair in (
        (say("First attacks that crit") if in_turns() else say("Attacks that crit"), Pair(sample.crit)),
        (say("Average damage"), outcome.mean),
        *zip(grids.drop_labels(), (outcome.drop, outcome.attacks), strict=True),
        *((_mark_label(name), chance) for name, chance in sample.marks if chance.size > 0),
    ):
        if pair.crits:
            plain = say("No crits: {figure}", figure=full_text(pair.plain)) if pair.plain else ""
            yield HeadlineNumber(label, bare_text(pair.crits), rarity(pair.crits), plain)


def _mark_label(name: str) -> str:
    return say("{result}, by the first attack", result=as_label(name)) if in_turns() else as_label(name)


def _ceiling(sample: Sample, edition: Edition) -> Iterator[Markup]:
    """The sentence names the first target that only a crit can drop."""
    for health, pair in sample.reach:
        if pair.crits and pair.crits.size and pair.plain and not pair.plain.size:
            yield say_html(
                "Without crits, it could never drop a target with {health} in one go. "
                "With them, it does so <b>{how_often}</b>.",
                health=target_numbers(edition, None, health)[0],
                how_often=frequency(pair.crits),
            )
            return


def _amounts(stretch: Stretch) -> str:
    if stretch.high is None:
        return say("{number} or more", number=stretch.low)
    return str(stretch.low) if stretch.low == stretch.high else f"{stretch.low}–{stretch.high}"


def _spread(sample: Sample) -> Iterator[Exhibit]:
    if drawn := [each for each in sample.spread[1:] if each.high is not None]:
        nothing = sample.spread[0].chance.crits
        caption = say("The chance of each total, with any extra attacks counted in.")
        if nothing and nothing.size and in_turns():
            caption += " " + say(
                "Not drawn: the {share} of turns that deal nothing.", share=full_text(nothing)
            )
        elif nothing and nothing.size:
            caption += " " + say(
                "Not drawn: the {share} of attacks that deal nothing.", share=full_text(nothing)
            )
        table = grids.side_by_side(say("Damage"), ((_amounts(each), each.chance) for each in sample.spread))
        yield Exhibit(say("How much damage"), caption, charts.columns(drawn, say("Damage")), table)


def reach_chart(sample: Sample, system: System, last: int = 0) -> tuple[charts.Chart, Grid]:
    label, rows = own_label(system, system.roles.health), [(str(at), pair) for at, pair in sample.reach]
    chart = charts.lines(sample.reach, label or say("Target’s hit points"), last)
    return chart, grids.side_by_side(label or say("Hit points"), rows)
