"""How the report words and draws its estimates."""

import pytest
from reports import DUEL, report, system, table

from critpress.analysis.fights.estimates import Estimate
from critpress.views.fights import Finding, chance_text

OVERVIEW, HOUSE = "lethality/index.html", "lethality/house.html"


@pytest.mark.parametrize(
    ("value", "margin", "text"),
    [(0.3424, 0.0091, "34.2% ± 1.0"), (0, 0.0004, "<0.1%"), (0.002, 0.0021, "<0.5%"), (1, 0.0042, ">99.5%")],
)
def test_an_estimate_never_looks_surer_than_it_is(value, margin, text):
    assert chance_text(Estimate(value, margin)).replace("\xa0", " ") == text


@pytest.mark.parametrize(("value", "change"), [(0.33, 1), (0.319, 0), (0.281, 0), (0.27, -1)])
def test_a_change_is_claimed_only_past_both_margins(value, change):
    assert Finding("", Estimate(value, 0.01), Estimate(0.3, 0.01)).change == change


def test_two_bounds_show_no_change():
    assert Finding("", Estimate(1, 0.00001), Estimate(0.9995, 0.0001)).change == 0


@pytest.mark.parametrize(
    ("encounters", "words"),
    [
        ("a: {party: hero, foes: rat}\nb: {party: hero, foes: rat}", ["someone in the party goes down"]),
        ("a: orc*3\nb: orc*2", ["the party loses the fight"]),
        (
            "a: rat\nb: orc\nlair: orc*3",
            ["someone in the party", "“Lair” is far deadlier", "the party loses an"],
        ),
        (
            "a: rat\nb: {party: [hero*6, squire], foes: orc*3}",
            ["“B” is far deadlier", "someone goes down an"],
        ),
    ],
)
def test_the_headline_never_hides_the_worst(project, encounters, words):
    rat = "    rat: {secret: no, attack: {bonus: 0, damage: 1}, defense: {ac: 10, hp: 3}}"
    files = {"content/encounters.yaml": encounters, "content/foes.yaml": DUEL["content/foes.yaml"] + rat}
    pages, _ = report(project({**system(), **DUEL, **files}))
    for page in (pages[OVERVIEW], pages[HOUSE]):
        assert all(each in page.summary for each in words), page.summary
        assert ("deadlier" in page.summary) == (len(words) > 1)


def test_systems_and_variants_stand_side_by_side_with_the_figures_of_the_command(project, run):
    more = "  crit: {damage: damage}\nvariants: {grim: {changes: {rules: {crit: {effect: {down: yes}}}}}}"
    fatal = system("{damage: 99}")["content/systems/house.yaml"].replace("House", "Fatal")
    files = {"content/systems/more.yaml": fatal, "content/encounters.yaml": "duel: {party: hero, foes: orc}"}
    root = project({**system("{do: crit}", more=more), **DUEL, **files})
    pages, problems = report(root)
    assert not problems
    assert "under Fatal. Crits raise that risk" in pages[OVERVIEW].summary
    assert "no clear difference" in pages[HOUSE].summary
    assert list(table(pages[OVERVIEW], "Duel")) == ["House", "House · Grim", "Fatal"]
    printed = " ".join(run("fight", "more", "--fights", 10_000, "--project", root).stdout.split())
    wins = table(pages[OVERVIEW], "Duel")["Fatal"][0]
    assert f"The party wins {wins.replace('| ', '')}" in printed


def test_a_system_that_cannot_have_fights_says_so(project):
    other = {"content/systems/bare.yaml": "rules: {attack: {damage: 1}}"}
    pages, problems = report(project({**system(), **DUEL, **other}))
    assert not problems
    assert "<b>Bare</b> has no health to lose, so it cannot have fights." in pages[OVERVIEW].html
