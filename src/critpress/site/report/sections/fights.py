"""Shows the foes against the party, and the party against the foes."""

from __future__ import annotations

from collections.abc import Iterator

from critpress.analysis.lethality.findings import Fights, Target
from critpress.content.edition import Edition
from critpress.site.report import charts, grids, sentences
from critpress.site.report.inputs import target_numbers
from critpress.site.report.numbers import full_text
from critpress.site.report.parts import Dossier, Exhibit, ReportPart
from critpress.site.report.turns import in_turns
from critpress.words import say


def fight_sections(fights: Fights | None, attacks: int, edition: Edition) -> Iterator[ReportPart]:
    if fights is None:
        return
    if fights.party:
        yield ReportPart(
            "foes-attack",
            say("The foes against the party"),
            sentences.deadly_pairings(fights.party),
            exhibits=list(_threats(fights, attacks)),
            dossiers_intro=say(
                "Each member is shown with their most dangerous foe. Open a table to see them all."
            ),
            dossiers=[
                _dossier(each, say("Every foe against {name}", name=each.name), edition)
                for each in fights.party
            ],
        )
    if fights.foes:
        yield ReportPart(
            "party-attacks",
            say("The party against the foes"),
            sentences.deadly_pairings(fights.foes),
            dossiers_intro=say(
                "Each foe is shown with its most dangerous opponent. Open a table to see them all."
            ),
            dossiers=[
                _dossier(each, say("Every member against {name}", name=each.name), edition)
                for each in fights.foes
            ],
        )


def _dossier(target: Target, label: str, edition: Edition) -> Dossier:
    numbers = " · ".join(target_numbers(edition, target.defense, target.health, brief=True))
    table = grids.outcomes(say("Attacker"), target.attacks)
    return Dossier(target.name, numbers, list(sentences.most_dangerous(target)), table, label)


def _threat_words(count: int) -> tuple[str, str, str, str]:
    """These are the title, the caption, and the headings for one try and for many."""
    if in_turns():
        over = say("Over {count} turn", "Over {count} turns", count=count)
        return say("Danger to the party"), sentences.drop_over_turns(count), say("One turn"), over
    return (
        say(
            "Who drops someone, over {count} attack?", "Who drops someone, over {count} attacks?", count=count
        ),
        say(
            "The chance that at least one of a foe’s attacks drops its target from full health. "
            "Each falls on a party member picked at random."
        ),
        say("Each attack"),
        say("Over {count} attack", "Over {count} attacks", count=count),
    )


def _threats(fights: Fights, attacks: int) -> Iterator[Exhibit]:
    if any(threat.ever.size > 0 for threat in fights.threats):
        title, caption, *headings = _threat_words(attacks)
        if all(each.ever.plain and not each.ever.plain.size for each in fights.threats):
            caption += " " + say("Without crits, none can.")
        yield Exhibit(
            title,
            caption,
            charts.bars([(each.name, full_text(each.ever.crits), each.ever) for each in fights.threats], 1),
            grids.grid(
                [say("Foe"), *headings], [(each.name, each.each, each.ever) for each in fights.threats]
            ),
        )
