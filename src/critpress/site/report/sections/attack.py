"""The sample attack: its headline numbers, its damage, and whom it can drop."""

from __future__ import annotations

from collections.abc import Iterator

from markupsafe import Markup

from critpress.analysis.lethality.findings import Pair, Sample, Stretch
from critpress.content.schema.settings import ArmorClassSpec
from critpress.site.report import charts, grids
from critpress.site.report.views import Exhibit, Section, Tile
from critpress.site.report.words import counted, listed, said, told

REACH_AXIS = "Target’s hit points"


def sample_inputs(sample: Sample, armor_class: ArmorClassSpec) -> str:
    """To follow the words `a sample attack`."""
    target = [
        *([] if sample.ac is None else [f"AC {armor_class.text(sample.ac)}"]),
        *([] if sample.hp is None else [counted(sample.hp, "hit point")]),
    ]
    return (f" ({sample.inputs})" if sample.inputs else "") + (f" against {listed(target)}" if target else "")


def attack_section(sample: Sample, armor_class: ArmorClassSpec) -> Section:
    words = [
        said("These figures are for a sample attack{}.", sample_inputs(sample, armor_class)),
        *_ceiling(sample),
    ]
    if sample.crit and not sample.crit.size:
        words.append(said("Under these rules, this attack <b>can never crit</b>."))
    return Section(
        "one-attack", "One attack", words, list(_tiles(sample)), [*_spread(sample), *_reach(sample)]
    )


def _tiles(sample: Sample) -> Iterator[Tile]:
    outcome = sample.outcome
    for label, pair in (
        ("Attacks that crit", Pair(sample.crit)),
        ("Average damage", outcome.mean),
        ("Drops in one attack", outcome.drop),
        ("Attacks needed", outcome.attacks),
    ):
        if pair.crits:
            beside = f"No crits: {told(pair.plain)}" if pair.plain else ""
            yield Tile(label, pair.crits.text, pair.crits.rarity, beside)


def _ceiling(sample: Sample) -> Iterator[Markup]:
    """The first target that only a crit can drop."""
    for hp, pair in sample.reach:
        if pair.crits and pair.crits.size and pair.plain and not pair.plain.size:
            yield said(
                "Without crits, it could never drop a target with {} in one go. With them, it does "
                "so <b>{}</b>.",
                counted(hp, "hit point"),
                pair.crits.often,
            )
            return


def _amounts(stretch: Stretch) -> str:
    if stretch.high is None:
        return f"{stretch.low} or more"
    return str(stretch.low) if stretch.low == stretch.high else f"{stretch.low}–{stretch.high}"


def _spread(sample: Sample) -> Iterator[Exhibit]:
    if drawn := [each for each in sample.spread[1:] if each.high is not None]:
        nothing = sample.spread[0].chance.crits
        caption = "The chance of each total, with any extra attacks counted in."
        if nothing and nothing.size:
            caption += f" Not drawn: the {told(nothing)} of attacks that deal nothing."
        table = grids.side_by_side("Damage", ((_amounts(each), each.chance) for each in sample.spread))
        yield Exhibit("How much damage", caption, charts.columns(drawn, "Damage"), table)


def _reach(sample: Sample) -> Iterator[Exhibit]:
    if len(sample.reach) > 1:
        yield Exhibit(
            "Who can fall to one attack",
            "The chance to drop a target outright. Each line down is ten times rarer than the last.",
            charts.lines(sample.reach, REACH_AXIS),
            grids.side_by_side("Hit points", ((str(hp), pair) for hp, pair in sample.reach)),
        )
