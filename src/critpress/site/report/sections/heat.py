"""Shows the heat maps, by skill and defense."""

from __future__ import annotations

from collections.abc import Iterator

from markupsafe import Markup

from critpress.analysis.lethality.findings import Figure, Heat, Pair
from critpress.content.edition import Edition
from critpress.rules import USUAL
from critpress.site.report import charts, grids
from critpress.site.report.inputs import own_label, target_numbers
from critpress.site.report.numbers import change_text, full_text
from critpress.site.report.parts import Exhibit, ReportPart
from critpress.site.report.turns import in_turns
from critpress.words import say, say_html


def heat_section(heat: Heat | None, edition: Edition) -> Iterator[ReportPart]:
    if heat is None or not any(pair.crits for row in heat.means for pair in row):
        return
    system, roles, armor = edition.system, edition.system.roles, edition.armor_class
    skill = "" if roles.skill == USUAL.skill else own_label(system, roles.skill)
    defense = own_label(system, roles.defense)
    armor_titles = {"ascending": say("AC"), "descending": say("AC (descending)"), "both": say("AC (desc.)")}
    titles = skill or say("Attack bonus"), defense or armor_titles[armor.show]
    down = [system.inputs[roles.skill].show(each) for each in heat.skills]
    across = [str(each) if defense else armor.text(each) for each in heat.defenses]
    headings, rows = [skill or say("Bonus"), *across], list(zip(down, heat.means, strict=True))

    means = [[(full_text(pair.crits), pair.size) for pair in row] for row in heat.means]
    table = grids.grid(headings, [(name, *row) for name, row in rows], titles[1])
    caption = say("For each attack, with crits, and counting misses.")
    if in_turns():
        caption = say("Average damage in the sample turn.")
    exhibits = [Exhibit(say("Average damage"), caption, charts.heat(down, across, means, titles), table)]
    title = say("By bonus and armor")
    opening = say_html("The sample attack again, at other bonuses and against other armor.")
    if skill or defense:
        names = {"skill": titles[0], "defense": titles[1]}
        title = say("By {skill} and {defense}", **names)
        opening = say_html("The sample attack again, at other values of {skill} and {defense}.", **names)
    targets = [target_numbers(edition, each, None)[0] for each in heat.defenses]
    gains = [
        (pair.gain, say("{skill} against {defense}", skill=f"{skill} {name}".strip(), defense=target))
        for name, row in rows
        for target, pair in zip(targets, row, strict=True)
        if pair.gain
    ]
    if any(gain.size for gain, _ in gains):
        opening = _extremes(gains, is_usual=not (skill or defense))
        cells = [[(change_text(pair.gain), Pair(pair.gain).size) for pair in row] for row in heat.means]
        texts = [(name, *(change_text(pair.gain) for pair in row)) for name, row in rows]
        chart, table = charts.heat(down, across, cells, titles), grids.grid(headings, texts, titles[1])
        exhibits.append(
            Exhibit(say("What crits add"), say("The change in that average, from no crits."), chart, table)
        )
    yield ReportPart("bonus-and-armor", title, [opening], exhibits=exhibits)


def _extremes(gains: list[tuple[Figure, str]], is_usual: bool) -> Markup:
    (most, best), (least, worst) = (pick(gains, key=lambda each: each[0].size) for pick in (max, min))
    parts = {"best": best, "most": change_text(most), "worst": worst, "least": change_text(least)}
    if parts["most"] != parts["least"]:
        return say_html(
            "In the maps below, crits matter most at <b>{best}</b>, where they change average damage by "
            "{most}. They matter least at <b>{worst}</b>: {least}.",
            **parts,
        )
    if is_usual:
        return say_html("Crits change average damage by <b>{most}</b> at every bonus and AC below.", **parts)
    return say_html("Crits change average damage by <b>{most}</b> throughout the maps below.", **parts)
