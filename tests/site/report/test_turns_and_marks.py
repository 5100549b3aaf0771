"""A turn's figures are never called an attack's, and a mark of the author's own has its chance."""

import re

from reports import DUEL, report, sections, system, text_of

# One attack at +3 against AC 14 deals 9/20 × 4.5 + 1/20 × 9 = 2.475.
TWICE = system(more="turn: 2\n")


def test_the_report_counts_in_turns(project):
    pages, problems = report(project(TWICE | DUEL))
    assert not problems
    opening = text_of(sections(pages["lethality/house.html"])["one-attack"])
    assert "One turn" in opening and "Average damage 4.95" in opening and "Chance to crit 5%" in opening
    for page in pages.values():
        for words in (
            "one attack",
            "an attack on",
            "attacks needed",
            "of attacks",
            "20 attacks",
            "each attack",
        ):
            assert not re.search(rf"\b{words}\b", text_of(page.html).lower())


def test_the_command_counts_in_turns(project, run):
    printed = run("odds", "house", "--project", project(TWICE)).stdout
    assert "Damage of one turn, with misses and extra attacks: mean 4.95" in printed
    assert "The turn's first attack" in printed and "Mean turns to drop" in printed
    assert "one attack" not in printed


def test_a_mark_of_the_authors_own_has_its_chance(project):
    crit = "{damage: damage}, {roll: luck = d4}, {when: {luck > 2: {mark: maimed}}}"
    pages, problems = report(project(system(crit)))
    assert not problems
    assert "Maimed 2.5% 1 in 40 No crits: never" in text_of(pages["lethality/house.html"].html)
