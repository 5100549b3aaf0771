"""Gathers what the figures assume, and what the report had to leave out."""

from __future__ import annotations

from collections.abc import Sequence

from markupsafe import escape

from critpress.analysis.lethality.findings import Study
from critpress.analysis.lethality.roster import Roster
from critpress.analysis.lethality.versions import Version
from critpress.content import prose
from critpress.content.project import Project
from critpress.site.report.inputs import attack_inputs, own_label
from critpress.site.report.parts import Method, ReportPart
from critpress.site.report.turns import in_turns
from critpress.views.data import Cell, Column, Grid, GridRow
from critpress.words import say


def attackers(version: Version, roster: Roster) -> Grid:
    rows = []
    for who in (*roster.party, *roster.foes):
        held, mode = who.weapons[0], who.weapons[0].modes[0]
        weapon = prose.plain(f"{held.name} ({mode.name})" if mode.name else held.name)
        inputs = attack_inputs(version, mode.inputs, version.edition.system.roles.target_tags)
        texts = prose.plain(who.name), weapon if held.weapon else say("Own attack"), inputs
        rows.append(GridRow(tuple(Cell(escape(text)) for text in texts)))
    others = (Column("text", escape(heading)) for heading in (say("Weapon"), say("Numbers")))
    return Grid((Column("key", escape(say("Attacker"))), *others), tuple(rows))


def method_section(found: Sequence[tuple[Version, Study]], project: Project, grid: Grid | None) -> ReportPart:
    systems = [version.edition.system for version, study in found if study.sample.health is not None]
    labels = [own_label(system, system.roles.health) for system in systems]
    missing = [f"content/{kind}.yaml" for kind in ("party", "foes") if not getattr(project, kind)]
    method, label = (
        Method([study for _, study in found], labels, missing, in_turns()),
        say("What each attacker uses"),
    )
    return ReportPart("method", say("How this is counted"), grid=grid, grid_label=label, method=method)


def cut_short(roster: Roster, project: Project) -> list[tuple[str, int, int]]:
    kinds = ("party", "foes", "weapons")
    counts = [(kind, len(getattr(roster, kind)), len(getattr(project, kind))) for kind in kinds]
    return [(kind, some, count) for kind, some, count in counts if some < count]
