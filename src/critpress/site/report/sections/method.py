"""Says what the figures assume, and what the report had to leave out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from critpress.analysis.lethality.roster import Roster
from critpress.analysis.lethality.versions import Version
from critpress.content import prose
from critpress.content.project import Project
from critpress.site.report import grids
from critpress.site.report.inputs import attack_inputs, own_label
from critpress.site.report.numbers import UNKNOWN
from critpress.site.report.overview import StudiedVersion
from critpress.site.report.parts import ReportPart
from critpress.views.data import Grid
from critpress.words import say, say_html


def attackers(version: Version, roster: Roster) -> Grid:
    rows = []
    for who in (*roster.party, *roster.foes):
        held, mode = who.weapons[0], who.weapons[0].modes[0]
        weapon = prose.plain(f"{held.name} ({mode.name})" if mode.name else held.name)
        inputs = attack_inputs(version, mode.inputs, version.edition.system.roles.target_tags)
        rows.append((prose.plain(who.name), weapon if held.weapon else say("Own attack"), inputs))
    return grids.texts([say("Attacker"), say("Weapon"), say("Numbers")], rows)


def method_section(
    entries: Sequence[StudiedVersion], project: Project, grid: Grid | None = None
) -> ReportPart:
    title, label = say("How this is counted"), say("What each attacker uses")
    return ReportPart("method", title, list(_assumptions(entries, project)), grid=grid, grid_label=label)


def coverage(roster: Roster, project: Project, has_baseline: bool = True) -> Iterator[Markup]:
    cut = []
    if (some := len(roster.party)) < (count := len(project.party)):
        cut.append(
            say_html(
                "This report covers {some} of the {count} party member.",
                "This report covers {some} of the {count} party members.",
                some=some,
                count=count,
            )
        )
    if (some := len(roster.foes)) < (count := len(project.foes)):
        cut.append(
            say_html(
                "This report covers {some} of the {count} foe.",
                "This report covers {some} of the {count} foes.",
                some=some,
                count=count,
            )
        )
    if (some := len(roster.weapons)) < (count := len(project.weapons)):
        cut.append(
            say_html(
                "This report covers {some} of the {count} weapon.",
                "This report covers {some} of the {count} weapons.",
                some=some,
                count=count,
            )
        )
    if cut:
        advice = say_html(
            "Your own come first, unless you pick others under <code>lethality</code> in the settings."
        )
        yield Markup(" ").join([*cut, advice])
    if not has_baseline:
        yield say_html(
            "These rules do not show what an attack would do with no crits, so there is nothing to set "
            "beside them. To add that, give the system a <code>without_crits</code> key."
        )


def _assumptions(entries: Sequence[StudiedVersion], project: Project) -> Iterator[Markup]:
    studies = [entry.study for entry in entries]
    yield say_html(
        "Every figure is worked out exactly from the rules, then rounded. An <b>attack</b> includes any "
        "extra attacks that it earns, and a miss counts as no damage. Only damage dealt at once is counted, "
        "so an effect that is given in words adds nothing here."
    )
    if any(study.has_baseline for study in studies):
        yield say_html("<b>No crits</b> is the same attack roll, with each crit counted as an ordinary hit.")
    systems = [entry.version.edition.system for entry in entries if entry.study.sample.health is not None]
    if drops := [
        say_html("To <b>drop</b> a target is to deal damage that reaches its {health}.", health=label)
        if label
        else say_html("To <b>drop</b> a target is to bring it to 0 hit points.")
        for label in dict.fromkeys(own_label(system, system.roles.health) for system in systems)
    ]:
        needed = say_html(
            "<b>Attacks needed</b> is the average number that one attacker takes to do that, misses included."
        )
        yield Markup(" ").join([*drops, needed])
    if any(study.fights for study in studies):
        yield say_html(
            "Everyone uses the first weapon that they list, and the system’s default for any number that "
            "they lack. The chance over many attacks picks a foe and a party member at random for each, "
            "and meets that member at full health. The wounded fall sooner."
        )
    elif missing := [name for name in ("party", "foes") if not getattr(project, name)]:
        file = Markup("<code>content/{}.yaml</code>").format
        both = say_html("{most} and {last}", most=file("party"), last=file("foes"))
        yield say_html(
            "To see who can drop whom at your own table, add {files}.",
            files=both if missing[1:] else file(missing[0]),
        )
    if any(study.faults for study in studies):
        yield say_html(
            "Some figures could not be worked out, and are left out or shown as {dash}. "
            "<code>critpress check</code> says why.",
            dash=UNKNOWN,
        )
