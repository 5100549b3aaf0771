"""Shows the sample turn, whose figures are exact."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from markupsafe import Markup

from critpress.analysis.lethality.findings import Pair, Sample, Stretch
from critpress.content.edition import Edition
from critpress.rules import as_label
from critpress.site.report import charts, grids
from critpress.site.report.inputs import target_numbers
from critpress.site.report.numbers import bare_text, full_text, rarity
from critpress.site.report.parts import Exhibit, HeadlineNumber, ReportPart
from critpress.words import listed, say, say_html


def damage_sentence(system: str, mean: Pair) -> Markup:
    parts = {"system": system, "mean": full_text(mean.crits), "plain": full_text(mean.plain)}
    if mean.plain is None:
        return say_html("Under {system}, a sample turn deals <b>{mean}</b> damage on average.", **parts)
    return say_html(
        "Under {system}, a sample turn deals <b>{mean}</b> damage on average; without crits, {plain}.",
        **parts,
    )


def damage_side_by_side(samples: Sequence[tuple[str, Sample]]) -> Exhibit:
    outcomes = [replace(sample.outcome, name=name) for name, sample in samples]
    return grids.damage_exhibit(say("Average damage"), say("Rules"), outcomes)


def attack_section(sample: Sample, edition: Edition, inputs: str, turns: int) -> ReportPart:
    in_brackets = inputs and f" ({inputs})"
    opening = say_html("These figures are for a sample turn{in_brackets}.", in_brackets=in_brackets)
    if target := target_numbers(edition, sample.defense, sample.health):
        opening = say_html(
            "These figures are for a sample turn{in_brackets} against {target}.",
            in_brackets=in_brackets,
            target=listed(target),
        )
    return ReportPart(
        "one-attack", say("One turn"), [opening], list(_tiles(sample, turns)), list(_spread(sample))
    )


def _tiles(sample: Sample, turns: int) -> Iterator[HeadlineNumber]:
    for label, pair in (
        (say("Chance to crit"), Pair(sample.crit)),
        (say("Average damage"), sample.outcome.mean),
        (say("Drops in one turn"), sample.outcome.drop),
        (say("At least once in {count} turn", "At least once in {count} turns", count=turns), sample.ever),
        *((as_label(name), chance) for name, chance in sample.marks if chance.size > 0),
    ):
        if pair.crits:
            plain = say("No crits: {figure}", figure=full_text(pair.plain)) if pair.plain else ""
            yield HeadlineNumber(label, bare_text(pair.crits), rarity(pair.crits), plain)


def _amounts(stretch: Stretch) -> str:
    if stretch.high is None:
        return say("{number} or more", number=stretch.low)
    return str(stretch.low) if stretch.low == stretch.high else f"{stretch.low}–{stretch.high}"


def _spread(sample: Sample) -> Iterator[Exhibit]:
    if drawn := [each for each in sample.spread[1:] if each.high is not None]:
        nothing = sample.spread[0].chance.crits
        caption = say("The chance of each total, with any extra attacks counted in.")
        if nothing and nothing.size:
            caption += " " + say(
                "Not drawn: the {share} of turns that deal nothing.", share=full_text(nothing)
            )
        rows = [(_amounts(each), each.chance.crits, each.chance.plain) for each in sample.spread]
        table = grids.grid([say("Damage"), say("With crits"), say("No crits")], rows)
        yield Exhibit(say("How much damage"), caption, charts.columns(drawn, say("Damage")), table)
