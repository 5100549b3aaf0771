"""`critpress fight`."""

from __future__ import annotations

import shutil
import textwrap
from pathlib import Path
from typing import Any

import click

from critpress import limits
from critpress.analysis.fights.estimates import Estimate
from critpress.analysis.fights.forecast import Fights, Forecast, forecasts
from critpress.analysis.fights.pairings import why_no_fights
from critpress.analysis.lethality.roster import read_roster
from critpress.analysis.versions import Version
from critpress.cli.options import (
    chosen_edition,
    json_option,
    project_option,
    set_option,
    typed_by_user,
    variant_option,
)
from critpress.cli.report import echo, harmless, print_json
from critpress.content.encounters import Encounter, read_side
from critpress.content.files import slug
from critpress.content.project import Project, load_project
from critpress.content.prose import plain
from critpress.problems import Fault, Problems, Text, unknown
from critpress.site.report.gaps import fight_gaps
from critpress.views.fights import all_findings, fight_sentence, member_names, side_text, version_label
from critpress.views.renderer import Renderer
from critpress.work import Work


@click.command()
@click.argument("system")
@click.option("--party", metavar="NAME,…", help="Who fights. By default, everyone.")
@click.option("--foes", metavar="NAME*N,…", help="Whom they fight, and how many of each.")
@click.option(
    "--encounter", metavar="NAME", help="One from content/encounters.yaml. By default, the report's first."
)
@click.option(
    "--fights",
    type=click.IntRange(2, limits.FIGHTS),
    default=100_000,
    metavar="N",
    help="How many times to fight it. By default, 100,000.",
)
@click.option(
    "--seed", type=click.IntRange(0), default=0, metavar="N", help="Another number rolls other dice."
)
@variant_option
@set_option
@json_option
@project_option
def command(
    system: str,
    party: str | None,
    foes: str | None,
    encounter: str | None,
    fights: int,
    seed: int,
    variants: tuple[str, ...],
    settings: dict[str, str],
    as_json: bool,
    root: Path,
) -> None:
    """Play one fight under SYSTEM many times, with crits and without, and estimate how it goes.

    \b
    Examples:
      critpress fight my-system
      critpress fight my-system --party fighter,thief --foes "orc*4,ogre"
    """
    problems = Problems()
    project = load_project(root, problems)
    with typed_by_user():
        edition = chosen_edition(project.ruleset(system), variants)
        problems.raise_errors()
        if reason := why_no_fights(edition.system):
            raise Fault(reason, edition.system.place)
        for name in settings.keys() - edition.system.inputs.keys():
            raise Fault(unknown("input", name, edition.system.inputs))
        version = Version(
            edition, {name: edition.system.read(name, text) for name, text in settings.items()}, True
        )
        chosen = _encounter(project, encounter, party, foes, problems)
    (forecast,) = forecasts([version], chosen, fights, seed)
    if forecast.fault and not forecast.crits:
        raise Fault(forecast.fault[1], forecast.fault[0])
    campaign = project.settings.lethality.campaign
    if as_json:
        figures, without = (
            each and _as_json(each, chosen, campaign) for each in (forecast.crits, forecast.plain)
        )
        print_json({"fights": fights, "seed": seed, **(figures or {}), "without_crits": without})
    else:
        _print(version, forecast, chosen, campaign, fights)
    title = plain(edition.system.title)
    notes = [
        note.striptags() for note in fight_gaps(Renderer(project, problems), edition, [chosen]).notes(title)
    ]
    if as_json and not forecast.plain:
        notes.append(_why_no_baseline(forecast))
    for note in notes:
        echo(_wrapped(note), err=as_json, dim=True)


def _encounter(
    project: Project, name: str | None, party: str | None, foes: str | None, problems: Problems
) -> Encounter:
    for kind in ("party", "foes"):
        if not getattr(project, kind):
            fix = f"add content/{kind}.yaml, or '{kind}' to 'use' in the settings"
            raise Fault(f"a fight needs a party and foes; {fix}")
    if name is not None and slug(name) not in project.encounters:
        raise Fault(unknown("encounter", name, project.encounters))
    members = read_side(_names(party, "--party"), "party member", project.party)
    enemies = read_side(_names(foes, "--foes"), "foe", project.foes)
    if name is None and enemies:
        return Encounter(
            members or read_side(map(Text, project.party), "party member", project.party), enemies
        )
    usual = [project.encounters[slug(name)]] if name else read_roster(project, problems, Work()).encounters
    problems.raise_errors()
    if not usual:
        raise Fault("none of the foes makes a fair fight; name some with --foes")
    return Encounter(members or usual[0].party, enemies or usual[0].foes, place=usual[0].place)


def _names(typed: str | None, option: str) -> list[Text]:
    names = [Text(name.strip()) for name in (typed or "").split(",") if name.strip()]
    if typed is not None and not names:
        raise Fault(f"{option} needs at least one name")
    return names


def _as_json(fights: Fights, encounter: Encounter, campaign: int) -> dict[str, Any]:
    def chance(estimate: Estimate) -> dict[str, float]:
        return {"chance": estimate.value, "margin": estimate.margin}

    return {
        "win": fights.win.value,
        "margin": fights.win.margin,
        "rounds": fights.rounds.value,
        "rounds_margin": fights.rounds.margin,
        "anyone_down": chance(fights.anyone_down),
        "campaign": {"fights": campaign, **chance(fights.anyone_down.at_least_once(campaign))},
        "down": [
            {"name": name, **chance(each)}
            for name, each in zip(member_names(encounter), fights.down, strict=True)
        ],
        "marks": {
            name: {"by_party": chance(mark.by_party), "by_foes": chance(mark.by_foes)}
            for name, mark in fights.marks.items()
        },
    }


def _why_no_baseline(forecast: Forecast) -> str:
    why = forecast.fault[1] if forecast.fault else "give the system a 'without_crits' key"
    return f"There are no figures without crits: {why}."


def _wrapped(text: str) -> str:
    return textwrap.fill(text, min(100, shutil.get_terminal_size().columns)).replace("\xa0", " ")


def _print(version: Version, forecast: Forecast, encounter: Encounter, campaign: int, fights: int) -> None:
    title = plain(version.edition.system.title)
    if version.edition.variants:
        title += f" ({version_label(Version(version.edition, {}, True))})"
    echo(_wrapped(f"{side_text(encounter.party)} against {side_text(encounter.foes)}"), bold=True)
    echo("\n" + _wrapped(fight_sentence(title, forecast, encounter).striptags()) + "\n")
    if not forecast.plain:
        echo(_wrapped(_why_no_baseline(forecast)) + "\n", fg="yellow")
    findings = list(all_findings(forecast, encounter, campaign))
    width = max(len(each.label) for each in findings)
    echo(
        f"  {'':<{width}}  {'With crits':>13}" + (f"  {'No crits':>13}" if forecast.plain else ""), bold=True
    )
    for each in findings:
        figures = "".join(f"  {text:>13}" for text in each.texts).replace("\xa0", " ")
        change = (
            click.style(("", "  higher", "  lower")[each.change], fg="red", bold=True) if each.change else ""
        )
        click.echo(f"  {harmless(each.label):<{width}}{figures}{change}")
    echo()
    echo(
        _wrapped(
            f"Estimates from {fights:,} fights. 19 times in 20, the true figure is within the ± margin."
        ),
        dim=True,
    )
