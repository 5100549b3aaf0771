"""Shows the heat maps, by skill and defense."""

from __future__ import annotations

from collections.abc import Iterator

from critpress.analysis.lethality.findings import Heat, Pair
from critpress.content.edition import Edition
from critpress.rules import USUAL
from critpress.site.report import charts, grids
from critpress.site.report.inputs import own_label
from critpress.site.report.numbers import change_text, full_text
from critpress.site.report.parts import Exhibit, ReportPart
from critpress.words import say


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
    caption = say("Average damage in the sample turn.")
    exhibits = [Exhibit(say("Average damage"), caption, charts.heat(down, across, means, titles), table)]
    title = say("By bonus and armor")
    if skill or defense:
        title = say("By {skill} and {defense}", skill=titles[0], defense=titles[1])
    if any(pair.gain and pair.gain.size for row in heat.means for pair in row):
        cells = [[(change_text(pair.gain), Pair(pair.gain).size) for pair in row] for row in heat.means]
        texts = [(name, *(change_text(pair.gain) for pair in row)) for name, row in rows]
        chart, table = charts.heat(down, across, cells, titles), grids.grid(headings, texts, titles[1])
        exhibits.append(
            Exhibit(say("What crits add"), say("The change in that average, from no crits."), chart, table)
        )
    yield ReportPart("bonus-and-armor", title, exhibits=exhibits)
