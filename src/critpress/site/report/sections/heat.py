"""The heat maps, by attack bonus and AC."""

from __future__ import annotations

from collections.abc import Iterator

from markupsafe import Markup

from critpress.analysis.lethality.findings import Figure, Heat
from critpress.content.schema.settings import ArmorClassSpec
from critpress.site.report import charts, grids
from critpress.site.report.views import Exhibit, Section
from critpress.site.report.words import said, signed, told

_ARMOR_TITLES = {"ascending": "AC", "descending": "AC (descending)", "both": "AC (desc.)"}


def heat_section(heat: Heat | None, armor_class: ArmorClassSpec) -> Iterator[Section]:
    if heat is None or not any(pair.crits for row in heat.means for pair in row):
        return
    across = [armor_class.text(ac) for ac in heat.armor]
    titles = "Attack bonus", _ARMOR_TITLES[armor_class.show]
    rows = list(zip(heat.bonuses, heat.means, strict=True))
    means = [[(told(pair.crits), pair.size) for pair in row] for row in heat.means]
    words = said("The sample attack again, at other bonuses and against other armor.")
    exhibits = [
        Exhibit(
            "Average damage",
            "For each attack, with crits, and counting misses.",
            charts.heat(heat.bonuses, across, means, titles),
            grids.grid(["Bonus", *across], [(bonus, *row) for bonus, row in rows], titles[1]),
        )
    ]
    gains = [
        (pair.gain, f"{bonus} against AC {ac}")
        for bonus, row in rows
        for ac, pair in zip(across, row, strict=True)
        if pair.gain
    ]
    if any(gain.size for gain, _ in gains):
        words = _extremes(gains)
        cells = [
            [(signed(pair.gain), pair.gain.size if pair.gain else 0) for pair in row] for row in heat.means
        ]
        table = [(bonus, *(signed(pair.gain) for pair in row)) for bonus, row in rows]
        exhibits.append(
            Exhibit(
                "What crits add",
                "The change in that average, from no crits.",
                charts.heat(heat.bonuses, across, cells, titles),
                grids.grid(["Bonus", *across], table, titles[1]),
            )
        )
    yield Section("bonus-and-armor", "By bonus and armor", [words], exhibits=exhibits)


def _extremes(gains: list[tuple[Figure, str]]) -> Markup:
    (most, best), (least, worst) = (pick(gains, key=lambda each: each[0].size) for pick in (max, min))
    if signed(most) == signed(least):
        return said("Crits change average damage by <b>{}</b> at every bonus and AC below.", signed(most))
    return said(
        "In the maps below, crits matter most at <b>{}</b>, where they change average damage by {}. "
        "They matter least at <b>{}</b>: {}.",
        best,
        signed(most),
        worst,
        signed(least),
    )
