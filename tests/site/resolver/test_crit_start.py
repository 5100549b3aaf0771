"""Starting from "I rolled a crit"."""

# ruff: noqa: F811 (the browser fixtures are imported)
import pytest
from browser import browser, page  # noqa: F401
from resolver.bench import EXAMPLES, enter, load_rules, make_bench, press, shown_steps

from critpress.rules.steps import CRIT

_FIRST_ROLLS = """choices => {
    const given = critpressResolver.givenBy(rules, new Map(Object.entries(choices)));
    return [...new Set(critpressResolver.waysToCrit(rules, given).map(way => way.answers[0]))];
}"""


def keys(page):
    return page.locator(".resolver-keys button").all_inner_texts()


@pytest.mark.parametrize("name", ["margin", "checklist", "sixes", *EXAMPLES])
def test_the_first_rolls_are_those_with_a_chance_to_crit(shipped, page, name):
    shipped.open(page, name)
    for edition in shipped.renderer.editions(shipped.project.ruleset(name)):
        offered = {field["name"] for field in load_rules(page, edition)}
        for bonus, ac, crit_on in [("7", "15", "20"), ("0", "19", "17"), ("15", "10", "19")]:
            typed = {"bonus": bonus, "ac": ac, "crit_on": crit_on}
            typed = {key: text for key, text in typed.items() if key in offered}
            scene = edition.scene().typed(typed)
            faces = scene.program.start.step.dice.evaluate(scene.starting).faces
            expected = [face for face in faces if scene.but({"natural": face}).chance(CRIT)]
            assert page.evaluate(_FIRST_ROLLS, typed) == expected, (edition.system.variants, typed)


def test_the_only_roll_that_crits_is_filled_in(shipped, page):
    shipped.open(page, "margin", "bonus=7&ac=15")
    press(page, "I rolled a crit")
    assert "Severity 1d20 +12" in page.inner_text(".resolver-ask")
    enter(page, 9, 2)
    assert page.inner_text(".resolver-figure b") == "16"


def test_a_roll_that_still_matters_is_asked_for(shipped, page):
    shipped.open(page, "margin", "bonus=0&ac=18&crit_on=16")
    press(page, "I rolled a crit")
    assert keys(page) == ["18", "19", "20"]
    enter(page, 19)
    assert {"kind": "set", "label": "Margin", "detail": "1"} in shown_steps(page)


def test_a_roll_that_no_longer_matters_is_not_made_up(shipped, page):
    shipped.open(page, "sixes", "bonus=3&ac=13")
    press(page, "I rolled a crit")
    rolls = [step["detail"] for step in shown_steps(page) if step["kind"] == "roll"]
    assert rolls == ["1d20 rolls any of 10 to 20", "1d6 rolls 6"]
    shipped.open(page, "beat-by-ten", "bonus=15")
    press(page, "I rolled a crit")
    assert [step["kind"] for step in shown_steps(page)] == ["roll", "mark", "mark"]


def test_an_attacker_who_cannot_crit_is_told_so(shipped, page):
    shipped.open(page, "sixes", "attacker=foe-goblin")
    press(page, "I rolled a crit")
    assert "cannot crit" in page.inner_text(".resolver-stage")


def test_rules_with_no_crit_mark_skip_to_their_table(tmp_path, page):
    system = """
        rules:
          attack:
            - roll: swing = 2d6
            - when: {swing >= 11: {do: windup}}
            - when: {swing >= 11: {roll_on: hurts, plus: swing - 11}}
          windup: [{roll: flourish = d4}, {damage: flourish}]
        tables: {hurts: {roll: d6, rows: {1-3: Ouch., 4+: Worse.}}}
    """
    make_bench(tmp_path, {"systems/swing.yaml": system}).open(page, "swing")
    press(page, "I rolled a crit")
    assert keys(page) == ["11", "12"]
    enter(page, 12, 2, 3)
    assert page.inner_text(".resolver-row").split() == ["4+", "Hurts", "Worse."]
    assert page.inner_text(".resolver-figure b") == "2"


def test_a_plain_table_offers_no_crit(shipped, page):
    shipped.open(page, "wounds")
    assert page.locator(".resolver button:visible").all_inner_texts() == ["Roll", "Enter my dice"]


def test_damage_before_the_crit_is_rolled_as_usual(tmp_path, page):
    system = """
        rules:
          attack:
            - roll: first = d20
            - damage: d6
            - roll: second = d20
            - when: {first is 1 and second <= 12: [{mark: crit}, {damage: d8}]}
    """
    make_bench(tmp_path, {"systems/confirm.yaml": system}).open(page, "confirm")
    press(page, "I rolled a crit")
    enter(page, 4, 7)
    assert page.inner_text(".resolver-figure b") == "11"
