"""The sample attack: its headline numbers, its damage, and the heat maps."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from markupsafe import Markup

from critpress.content.schema.settings import ArmorClassSpec
from critpress.publish.lethality import charts, grids
from critpress.publish.lethality.findings import Figure, Heat, Pair, Sample, Stretch
from critpress.publish.lethality.views import Exhibit, Section, Tile
from critpress.publish.lethality.words import counted, said, signed, told
from critpress.rules.language.values import show

REACH_AXIS = "Target’s hit points"


def sample_inputs(sample: Sample) -> str:
    target = "" if sample.hp is None else f"a target with {counted(sample.hp, 'hit point')}"
    return ", and ".join(filter(None, [sample.inputs, target])) or "the rules’ own numbers"


def attack_section(sample: Sample) -> Iterator[Section]:
    if sample.outcome.mean.crits:
        words = [said("The sample attack has {}.", sample_inputs(sample)), *_ceiling(sample)]
        exhibits = [*_spread(sample), *_reach(sample)]
        yield Section("one-attack", "One attack", words, list(_tiles(sample)), exhibits)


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


def heat_section(heat: Heat | None, armor_class: ArmorClassSpec) -> Iterator[Section]:
    if heat is None or not any(pair.crits for row in heat.means for pair in row):
        return
    across = [armor_text(ac, armor_class) for ac in heat.armor]
    titles = (
        "Attack bonus",
        {"ascending": "AC", "descending": "AC (descending)", "both": "AC (desc.)"}[armor_class.show],
    )

    def exhibit(
        title: str,
        caption: str,
        pick: Callable[[Pair], Figure | None],
        text: Callable[[Figure | None], str],
        cell: Callable[[Pair], Pair | str],
    ) -> Exhibit:
        cells = [
            [(text(figure := pick(pair)), figure.size if figure else 0) for pair in row] for row in heat.means
        ]
        rows = [(bonus, *map(cell, row)) for bonus, row in zip(heat.bonuses, heat.means, strict=True)]
        table = grids.grid(["Bonus", *across], rows, titles[1])
        return Exhibit(title, caption, charts.heat(heat.bonuses, across, cells, titles), table)

    exhibits = [
        exhibit(
            "Average damage",
            "For each attack, with crits, and counting misses.",
            lambda pair: pair.crits,
            told,
            lambda pair: pair,
        )
    ]
    gains = [
        (pair.gain, f"{bonus} against AC {ac}")
        for bonus, row in zip(heat.bonuses, heat.means, strict=True)
        for ac, pair in zip(across, row, strict=True)
        if pair.gain
    ]
    words = [said("The sample attack again, at other bonuses and against other armor.")]
    if any(gain.size for gain, _ in gains):
        exhibits.append(
            exhibit(
                "What crits add",
                "The change in average damage, against the same attack with no crits.",
                lambda pair: pair.gain,
                signed,
                lambda pair: signed(pair.gain),
            )
        )
        words = [_extremes(gains)]
    yield Section("bonus-and-armor", "By attack bonus and armor", words, exhibits=exhibits)


def _extremes(gains: list[tuple[Figure, str]]) -> Markup:
    (most, best), (least, worst) = (pick(gains, key=lambda each: each[0].size) for pick in (max, min))
    if signed(most) == signed(least):
        return said("Crits change average damage by <b>{}</b> at every bonus and AC below.", signed(most))
    return said(
        "Crits do the most at <b>{}</b>, where they change average damage by {}. They do the least "
        "at <b>{}</b>: {}.",
        best,
        signed(most),
        worst,
        signed(least),
    )


def armor_text(ac: int, armor_class: ArmorClassSpec) -> str:
    ascending, descending = show(ac), show(armor_class.base - ac)
    return {"ascending": ascending, "descending": descending, "both": f"{ascending} ({descending})"}[
        armor_class.show
    ]
