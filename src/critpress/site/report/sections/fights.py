"""The foes against the party, and the party against the foes."""

from __future__ import annotations

from collections.abc import Iterator

from critpress.analysis.lethality.findings import Fights, Target
from critpress.content.schema.settings import ArmorClassSpec
from critpress.site.report import charts, grids, words
from critpress.site.report.views import Card, Exhibit, Section


def fight_sections(fights: Fights | None, attacks: int, armor_class: ArmorClassSpec) -> Iterator[Section]:
    if fights is None:
        return
    if fights.party:
        yield Section(
            "foes-attack",
            "The foes against the party",
            words.opened_up(fights.party),
            exhibits=list(_threats(fights, attacks)),
            cards_intro="Each member is shown with their most dangerous foe. Open a table to see them all.",
            cards=[_card(target, "Every foe", armor_class) for target in fights.party],
        )
    if fights.foes:
        yield Section(
            "party-attacks",
            "The party against the foes",
            words.opened_up(fights.foes),
            cards_intro="Each foe is shown with its most dangerous opponent. Open a table to see them all.",
            cards=[_card(target, "Every member", armor_class) for target in fights.foes],
        )


def _card(target: Target, label: str, armor_class: ArmorClassSpec) -> Card:
    facts = [
        *([] if target.ac is None else [f"AC {armor_class.text(target.ac)}"]),
        *([] if target.hp is None else [f"{target.hp} hp"]),
    ]
    table = grids.outcomes("Attacker", target.attacks)
    return Card(
        target.name,
        " · ".join(facts),
        list(words.target_words(target)),
        table,
        f"{label} against {target.name}",
    )


def _threats(fights: Fights, attacks: int) -> Iterator[Exhibit]:
    if any(threat.ever.crits and threat.ever.crits.size for threat in fights.threats):
        over = words.counted(attacks, "attack")
        only_crits = all(each.ever.plain and not each.ever.plain.size for each in fights.threats)
        yield Exhibit(
            f"Who drops someone, over {over}?",
            "The chance that at least one of a foe’s attacks drops its target from full health. "
            "Each falls on a party member picked at random."
            + (" Without crits, none can." if only_crits else ""),
            charts.bars([(each.name, words.told(each.ever.crits), each.ever) for each in fights.threats], 1),
            grids.grid(
                ["Foe", "Each attack", f"Over {over}"],
                [(each.name, each.each, each.ever) for each in fights.threats],
            ),
        )
