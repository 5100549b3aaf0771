"""Which pages and sections a project gets, whatever it lacks."""

import re

import pytest
from reports import DUEL, INPUTS, report, sections, system, table, text_of

from critpress.analysis.fights import forecast
from critpress.content.files import LOCAL
from critpress.words import Language, speaking

OVERVIEW, HOUSE = "lethality/index.html", "lethality/house.html"
FIGHTS = {"fights"}
ALWAYS, HEAT = {"one-attack", "method"}, {"bonus-and-armor"}
BRANCHING = (
    "  again:\n    - roll: r = d6\n    - when: {r is 6: [{do: again}, {do: again}], otherwise: {damage: 1d4}}"
)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (system(), ALWAYS | HEAT),
        ({**system(), "content/party.yaml": DUEL["content/party.yaml"]}, ALWAYS | HEAT),
        ({**system(), **DUEL}, ALWAYS | HEAT | FIGHTS),
        ({**system(inputs=INPUTS.replace("hp: 12, ", "")), **DUEL}, ALWAYS | HEAT),
        (
            {**system(inputs="{hp: 9, damage: 1d8}", more="values: {bonus: 1, ac: 9}"), **DUEL},
            ALWAYS | FIGHTS,
        ),
        ({**system("{damage: 2d6!}", INPUTS.replace("1d8", "1d6!")), **DUEL}, ALWAYS | HEAT | FIGHTS),
        (system("{do: again}", more=BRANCHING), ALWAYS | HEAT),
        (system("{damage: 0}", INPUTS.replace("1d8", "0")), ALWAYS | HEAT),
        (system(inputs=INPUTS.replace("1d8", "3000")), ALWAYS | HEAT),
        ({**system(), "content/settings.yaml": "use: [weapons]"}, ALWAYS | HEAT | {"weapons"}),
        (
            {
                "content/systems/house.yaml": "rules: {attack: {damage: 1}}",
                "content/settings.yaml": "use: [weapons]",
            },
            ALWAYS,
        ),
    ],
    ids=[
        "alone",
        "no foes",
        "duel",
        "no hp",
        "no ac",
        "exploding",
        "branching",
        "harmless",
        "huge",
        "weapons",
        "no inputs",
    ],
)
def test_a_page_has_only_the_sections_that_it_can_fill(project, files, expected):
    pages, problems = report(project(files))
    assert not problems
    assert set(sections(pages[HOUSE])) == expected
    for page in pages.values():
        assert not re.search(
            r"\b(None|nan|inf)\b(?! of)|<tbody>\s*</tbody>| –(?!\d)", text_of(page.html) + page.html
        )
        assert all(text_of(body.partition("</h2>")[2]) for body in sections(page).values())


def test_with_no_damage_there_is_no_report(project):
    files = {"content/tables/quick.yaml": "roll: d2\nrows: {1: Ouch, 2: Oof}"}
    assert report(project(files)) == ({}, [])
    assert report(project({"content/systems/house.yaml": "rules: {attack: {say: Ouch.}}"})) == ({}, [])


def test_claims_show_their_verdicts_even_with_no_damage(project):
    text = """
        inputs: {need: {default: 5, range: 2 to 6}}
        rules: {attack: [{roll: n = d6}, {when: {n >= need: {mark: crit}}}]}
        claims:
          some: {text: Crits happen., over: {need: 2 to 6}, test: chance(crit) > 0}
          rare: {text: Crits are rare., over: {need: 2 to 6}, test: chance(crit) < 50%, holds: no}
    """
    pages, problems = report(project({"content/systems/house.yaml": text}))
    assert not problems
    words = text_of(pages[HOUSE].html)
    assert "True Crits happen. Checked in all 5 cases." in words
    assert "False Crits are rare. Fails in 3 of 5 cases. Counter-example: need 2." in words
    assert LOCAL + HOUSE in pages[OVERVIEW].html


def test_each_choice_gets_a_bar_and_the_one_in_play_comes_first(project):
    settings = "use: [margin]\nin_play: {margin: {variants: [either], set: {choice: attack}}}"
    pages, problems = report(project({"content/settings.yaml": settings}))
    assert not problems
    assert list(pages) == [OVERVIEW, "lethality/margin.html"]
    first, second, *others = table(pages[OVERVIEW], "Average damage")
    assert (first, second.rpartition(": ")[2], len(others)) == ("Margin crits", "table", 6)
    # Every hit deals 4.5, and one attack in twenty earns another: 2.025 / 0.95.
    assert "Average damage 2.13 " in text_of(pages["lethality/margin.html"].html)


def test_a_system_named_index_leaves_the_overview_alone(project):
    pages, _ = report(project({"content/systems/index.yaml": system()["content/systems/house.yaml"]}))
    assert [page.ruleset for page in pages.values()] == ["", "index"]


def test_a_fight_that_cannot_be_worked_out_is_a_warning_and_spoils_no_other(project):
    foes = DUEL["content/foes.yaml"] + "    imp: {secret: no, attack: {damage: 1d6!}}"
    files = {"content/foes.yaml": foes, "content/encounters.yaml": "imps: imp*2\norcs: orc*2"}
    root = project({**system("{damage: highest(damage)}"), **DUEL, **files})
    pages, (problem,) = report(root)
    assert (problem.severity, problem.place.file) == ("warning", "content/systems/house.yaml")
    assert "leaves out a fight" in problem.message
    assert "Orcs" in pages[HOUSE].html and "Imps" not in pages[HOUSE].html
    assert "could not be worked out" in pages[HOUSE].html
    assert report(root) == (pages, [problem])


def test_fights_are_chosen_from_the_foes_that_the_settings_name(project):
    foes = "\n".join(f"foe{n}: {{secret: no, defense: {{hp: {n + 1}}}}}" for n in range(200))
    settings = "lethality: {foes: [foe150]}"
    pages, _ = report(
        project({**system(), **DUEL, "content/foes.yaml": foes, "content/settings.yaml": settings})
    )
    assert list(table(pages[HOUSE], "What each attacker uses")) == ["Hero", "Squire", "Foe150"]


def test_settings_change_the_sample_and_how_armor_is_shown(project):
    settings = "lethality: {set: {ac: 12, hp: 8}}\narmor_class: {show: descending}"
    pages, _ = report(project({**system(), "content/settings.yaml": settings}))
    assert "against AC 7 and 8 hit points" in pages[HOUSE].html
    assert "9 7 5 3 1 −1 +0" in text_of(pages[HOUSE].html)


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("foes: [orcs]", "did you mean 'orc'"),
        ("set: {hpp: 3}", "did you mean 'hp'"),
        ("set: {hp: x}", "whole number"),
    ],
)
def test_faulty_settings_are_placed(project, setting, message):
    _, (problem,) = report(project({**system(), **DUEL, "content/settings.yaml": f"lethality:\n  {setting}"}))
    assert (problem.place.file, problem.place.line) == ("content/settings.yaml", 2)
    assert message in problem.message


def test_names_stay_text(project):
    name = '</text><script>x</script> "{{a}}" & Жук'
    files = {**system(), **DUEL, "content/foes.yaml": f"orc:\n  secret: no\n  name: '{name}'"}
    files["content/weapons.yaml"] = f"a: {{name: '{name}', damage: 1d4}}\nb: {{damage: 1d6}}"
    pages, _ = report(project(files))
    for page in pages.values():
        assert not re.search(r"<script|\sstyle=", page.html)
    assert name in table(pages[HOUSE], "What each attacker uses")
    assert name in table(pages[HOUSE], "Every weapon")


def test_figures_are_kept_until_something_that_they_rest_on_changes(project, monkeypatch):
    files = {**system("{damage: damage * 7}"), **DUEL}
    first, _ = report(project(files))
    with monkeypatch.context() as patched:
        patched.delattr(forecast, "Pairings")
        assert report(project({"content/pages/notes.md": "# Notes"})) == (first, [])
        assert not report(project({"content/weapons.yaml": "idle: {damage: 1d12}"}))[1]
    changed, _ = report(project({"content/foes.yaml": DUEL["content/foes.yaml"].replace("1d8", "1d10")}))
    assert changed[HOUSE].html != first[HOUSE].html


def test_a_table_that_only_the_baseline_rolls_on_is_followed(project):
    more = "without_crits: {rules: {attack: [{roll: n = d20}, {when: {n > 10: {roll_on: base}}}]}}"
    for damage, mean in ((1, "0.50"), (5, "1.50")):  # half of all attacks roll, and the other row deals 1
        rows = f"roll: d2\nrows: {{1: {{text: a, damage: 1}}, 2: {{text: b, damage: {damage}}}}}"
        pages, _ = report(project({**system(more=more), "content/tables/base.yaml": rows}))
        assert f"No crits: {mean}" in text_of(pages[HOUSE].html)


def test_inputs_in_other_roles_go_by_their_own_labels(project):
    files = {**system(), **DUEL, "content/weapons.yaml": "a: {damage: 1d4}\nb: {damage: 1d6}"}
    usual, _ = report(project(files))
    for old, new in (("ac", "parry"), ("hp", "wounds"), ("bonus", "fighting")):
        files = {name: re.sub(rf"\b{old}\b", new, text) for name, text in files.items()}
    inputs = "{fighting: {default: +3, role: skill}, parry: {default: 14, role: defense}, "
    inputs += "wounds: {default: 12, role: health}, damage: 1d8}"
    rules = "content/systems/house.yaml"
    files[rules] = re.sub("inputs: .*", f"inputs: {inputs}", files[rules])
    pages, problems = report(project({**files, "content/settings.yaml": "armor_class: descending"}))
    assert not problems
    assert set(sections(pages[HOUSE])) == ALWAYS | HEAT | FIGHTS | {"weapons"}
    for label in ("How much damage", "Against Orc", "Every weapon"):
        assert table(pages[HOUSE], label) == table(usual[HOUSE], label)
    for words in ("against Parry 14 and Wounds 12.", "By Fighting and Parry"):
        assert words in pages[HOUSE].html
    for page in pages.values():
        assert not re.search(r"(?i)\b(ac|hp|hit points?|armor|bonus)\b", text_of(page.html))


def test_figures_follow_the_language_that_each_report_is_in(project):
    root = project({**system(), **DUEL})
    german = Language("de", {"Someone goes down": ("Jemand fällt",)})
    assert re.search(r"\d\.\d%\xa0±\xa0\d\.\d", report(root)[0][HOUSE].summary.replace(" ", "\xa0"))
    with speaking(german):
        page = report(root)[0][HOUSE]
    assert re.search(r"Jemand fällt \d+,\d % ± \d,\d", text_of(page.html))
