"""`extends`, variants and `use` all lay changes over what is there."""

import re
from fractions import Fraction

import pytest
from loading import SYSTEM, TABLE, faults_in, figure, ruleset_in, summary

from critpress.content.project import load_project
from critpress.problems import ContentError, Problems

BASE = """
base: yes
inputs:
  plus: {default: 0, range: 0 to 5}
rules:
  attack: {roll_on: t, plus: plus}
tables:
  t:
    roll: d4
    rows:
      1-2: Graze.
      3+: {text: Cut., damage: 4}
variants:
  lucky: {changes: {inputs: {plus: 2}}}
"""


@pytest.mark.parametrize(
    ("changes", "texts", "mean"),
    [
        ("title: Same", ["Graze.", "Cut."], 2),
        ("inputs: {plus: 1}", ["Graze.", "Cut."], 3),
        ("tables: {t: {rows: {3+: {reword: Gash.}}}}", ["Graze.", "Gash."], 2),
        (
            "tables: {t: {columns: [a, b], rows: {3+: {reword: [Gash., Long]}}}}",
            ["Graze.", "Gash. · Long"],
            2,
        ),
        ("tables: {t: {rows: {1-2: Nick., 3+: Cut.}}}", ["Nick.", "Cut."], 2),
        ("tables: {t: {rows: {1–2: {damage: 2}}}}", ["Graze.", "Cut."], 3),
        ("tables: {t: {rows: {1-2: remove, 2: B., 1: A.}}}", ["A.", "B.", "Cut."], 2),
        ("tables: {t: {rows: {replace: Yes, 1+: {text: All., damage: 1}}}}", ["All."], 1),
        ("rules: {attack: {damage: 7}}", ["Graze.", "Cut."], 7),
        ("inputs: {plus: 2}\nrules: {attack: {roll_on: t}}", ["Graze.", "Cut."], 2),
    ],
)
def test_a_change_keeps_the_rest(project, changes, texts, mean):
    ruleset = ruleset_in(project({"content/systems/b.yaml": BASE, SYSTEM: f"extends: b\n{changes}"}))
    assert [row.words({}) for row in ruleset.edition().system.crit_table.rows] == texts
    assert figure(ruleset, "mean_damage") == mean


def test_variants_are_inherited_and_a_base_is_not_published(project):
    root = project({"content/systems/b.yaml": BASE, SYSTEM: "extends: b"})
    assert figure(ruleset_in(root), "mean_damage", ["lucky"]) == 4
    assert list(load_project(root, Problems()).rulesets) == ["s"]


def test_one_checklist_line_of_a_built_in_system(project):
    text = "extends: checklist\nchecklists: {weapon_edge: "
    text += "{lines: {shield: {off: yes}, two-handed: {change: +25}}}}"
    root = project({"content/systems/checklist.yaml": text})
    asked = "weapon_edge with weapon_tags=sword two-handed, target_tags=shield soft"
    assert figure(ruleset_in(root, "checklist"), asked) == 45
    assert faults_in(root) == []


def test_systems_that_extend_each_other(project):
    problems = faults_in(project({SYSTEM: "extends: b", "content/systems/b.yaml": "extends: s"}))
    assert set(summary(problems)) == {"1:10 these systems extend each other in a loop; remove one 'extends'"}


def test_a_system_rolls_on_a_plain_table(project):
    files = {
        SYSTEM: "rules: {attack: {roll_on: t}}",
        TABLE: "roll: d3\nrows: {1: '{as typed}', 2-3: {damage: 3}}",
    }
    ruleset = ruleset_in(project(files))
    assert figure(ruleset, "mean_damage") == 2
    assert ruleset.edition().system.crit_table.rows[0].words({}) == "{as typed}"


def test_built_in_weapons_are_changed_one_key_at_a_time(project):
    files = {
        "content/settings.yaml": "use: margin, weapons\nin_play: {margin: {set: {crit_on: 18}}}",
        "content/weapons.yaml": "halberd: {damage: 2d6}\nclub: remove",
    }
    loaded = load_project(project(files), Problems())
    scene = loaded.rulesets["margin"].edition().scene(loaded.weapons["halberd"].modes[0].inputs)
    assert "club" not in loaded.weapons
    assert (str(scene.given["damage"]), scene.given["weapon_tags"]) == ("2d6", {"axe", "two-handed"})
    assert scene.chance("crit") == Fraction(3, 20)


def test_a_newer_format_asks_for_an_upgrade(project):
    with pytest.raises(ContentError, match=r"settings.yaml:1:9: .* in format 99.*upgrade critpress"):
        faults_in(project({"content/settings.yaml": "format: 99\nnew_key: x"}))


@pytest.mark.parametrize("row", ["3+: Gash.", "3+: {text: Gash.}", "3+: {Text: Gash., name: Ow}"])
@pytest.mark.parametrize("where", ["%s", "variants: {v: {changes: {%s}}}", "without_crits: {%s}"])
def test_new_text_over_a_row_that_does_something_offers_both_ways(project, where, row):
    def system(row):
        changes = where % f"tables: {{t: {{rows: {{{row}}}}}}}"
        return project({"content/systems/b.yaml": BASE, SYSTEM: f"extends: b\n{changes}"})

    (problem,) = faults_in(system(row))
    assert (problem.place.file, problem.place.line) == (SYSTEM, 2)
    words, effect = re.search(r"write (.*) \('critpress upgrade'.* edit it: (.*)", problem.message).groups()
    for pasted, mean in ((words, 2), (effect, 2), (effect.replace('"4"', "10"), 5)):
        root = system(pasted)
        assert faults_in(root) == []
        if "without" not in where:
            ruleset, variants = ruleset_in(root), ["v"] * ("variants" in where)
            assert ruleset.edition(variants).system.crit_table.rows[1].words({}).endswith("Gash.")
            assert figure(ruleset, "mean_damage", variants) == mean


@pytest.mark.parametrize("row", ["40+: Maximum × 10", "natural 20: Roll again at +50"])
def test_a_built_in_row_is_not_reworded_by_accident(project, row):
    text = "extends: margin\ntables:\n  severity:\n    rows:\n      "
    (problem,) = faults_in(project({SYSTEM: text + row}))
    assert (problem.place.line, problem.place.column) == (5, 7)
    for pasted in re.search(r"write (.*) \('critpress upgrade'.* edit it: (.*)", problem.message).groups():
        assert faults_in(project({SYSTEM: text + pasted})) == []
