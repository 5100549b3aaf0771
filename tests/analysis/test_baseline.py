"""What counts as "no crits"."""

from fractions import Fraction

import pytest
from reports import report, system, table, text_of

from critpress.content.project import load_ruleset
from critpress.problems import Problems
from critpress.rules.baseline import without_crits
from critpress.rules.scene import Scene

HOUSE = "lethality/house.html"


def baseline(root, name, variants=()):
    problems = Problems()
    rules = load_ruleset(root, name, problems).edition(variants).system
    assert not list(problems)
    return without_crits(rules)


@pytest.mark.parametrize(
    ("name", "variants", "ac", "hits", "blow"),
    [
        ("margin", [], 15, "9/20", "9/2"),
        ("margin", [], 30, "1/20", "9/2"),
        ("margin", ["cleave"], 15, "9/20", "9/2"),
        ("margin", ["d6"], 15, "1/2", "9/2"),
        ("checklist", [], 30, "1/20", "9/2"),
        ("checklist", ["by-margin", "fumbles"], 5, "19/20", "9/2"),
        ("sixes", [], 15, "9/20", "7/2"),
        ("beat-by-ten", [], 15, "3/4", "17/2"),
        ("crit-die", [], 30, "1/20", "9/2"),
        ("doubled-dice", [], 15, "11/20", "15/2"),
        ("plain-d6", [], 15, "9/20", "9/2"),
        ("threat-and-confirm", [], 15, "11/20", "15/2"),
    ],
)
def test_every_hit_deals_ordinary_damage(project, name, variants, ac, hits, blow):
    scene = Scene(baseline(project({"content/settings.yaml": f"use: [{name}]"}), name, variants), {"ac": ac})
    assert scene.mean_damage == Fraction(hits) * Fraction(blow)
    assert (scene.chance("hit"), scene.chance("crit")) == (Fraction(hits), 0)


@pytest.mark.parametrize(
    ("steps", "mean"),
    [
        ("{when: {n is 6: [{mark: crit}, {damage: 9}], n > 3: {damage: 2}}}", 1),
        ("{when: {n is 6: {do: crit}, n > 3: {damage: 2}}}", 1),
        ("{damage: 2}, {when: {n is 6: [{mark: crit}, {damage: 9}], n is 1: {damage: 6}}}", 3),
        ("{damage: 2}, {when: {n is 6: [{mark: crit}, {say: Ouch.}]}}", 2),
        # In each of these, any answer would be a guess.
        ("{when: {n is 6: [{mark: crit}, {damage: 9}]}}", None),
        ("{when: {n is 6: [{mark: crit}, {damage: 9}], n > 3: {damage: 2}, n > 1: {damage: 1}}}", None),
        ("{set: by = 2 if n is 6 else 1}, {damage: 3 * by}, {when: {n is 6: {mark: crit}}}", None),
        ("{mark: crit}, {damage: n}", None),
        ("{damage: n}", None),
    ],
)
def test_the_shapes_of_rules(project, steps, mean):
    text = f"rules:\n  attack: [{{roll: n = d6}}, {steps}]\n  crit: {{damage: 9}}"
    plain = baseline(project({"content/systems/house.yaml": text}), "house")
    assert (plain and Scene(plain).mean_damage) == mean


def test_with_no_baseline_the_page_says_how_to_add_one(project):
    pages, problems = report(project({"content/systems/house.yaml": "rules: {attack: {damage: 1d6}}"}))
    assert not problems
    assert pages[HOUSE].summary == "Under House, a sample turn deals 3.50 damage on average."
    assert "without_crits" in pages[HOUSE].html
    assert "No crits" not in pages[HOUSE].html


def test_the_authors_own_baseline_wins_and_follows_each_variant(project):
    more = (
        "  crit: {damage: damage * 2}\n"
        "without_crits: {rules: {crit: {say: A miss.}}}\n"
        "variants: {heavy: {changes: {inputs: {damage: 1d12}}}}"
    )
    pages, problems = report(project(system("{do: crit}", more=more)))
    assert not problems
    assert "No crits: 2.03" in text_of(pages[HOUSE].html)  # 9/20 of 4.5
    assert table(pages[HOUSE], "Average damage")["House · Heavy"][0].endswith("| 2.93")  # 9/20 of 6.5


@pytest.mark.parametrize(
    ("changes", "message"), [("yes", "needs changes"), ("{rules: {attack: {damage: damge}}}", "'damage'")]
)
def test_a_faulty_baseline_is_placed(project, changes, message):
    _, (problem,) = report(project(system(more=f"without_crits: {changes}")))
    assert (problem.place.line, problem.severity) == (9, "error")
    assert message in problem.message
