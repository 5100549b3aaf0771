"""New projects, and the settings that the look view changes."""

import pytest

from critpress.authoring import starter
from critpress.authoring.studio import faults, settings, starting, tables
from critpress.content.files import SHIPPED
from critpress.problems import ContentError


def started(project, made):
    root = project({name: text.encode() for name, text in made["files"].items()})
    return root, made["file"] and tables.grid(root, made["file"])


def test_a_paste_with_a_gap_comes_in_for_the_grid_to_mend(project, tmp_path):
    made = starting.from_paste(tmp_path, "d6\tResult\n1-2\tWinded.\n4-6\tDown.\n", "Treffer", locale="de-AT")
    root, grid = started(project, made)
    assert (made["name"], made["notes"]) == ("Treffer", [])
    assert [(each["flaw"], each["rolls"]) for each in grid["rows"][0]["faults"]] == [("gap", "3")]
    assert [each["line"] for each in faults.found(root)] == [grid["rows"][0]["line"]]
    assert (settings.read(root)["language"], settings.read(root)["paper"]) == ("de", "a4")


@pytest.mark.parametrize(
    ("pasted", "die"),
    [
        ("1-5 Winded.\n6-10 Cut.\n11-19 Down.\n", "1d20"),
        ("Winded.\nCut.\nBruised.\nDazed.\nDown.\n", "1d5"),
        ("1-3 Winded.\n4-6 Down.\n", "1d6"),
    ],
)
def test_a_paste_that_names_no_die_gets_the_nearest_and_says_so(project, tmp_path, pasted, die):
    made = starting.from_paste(tmp_path, pasted, "Crits")
    assert started(project, made)[1]["head"]["roll"].removeprefix("1") == die[1:]
    assert made["notes"] and "--" not in str(made["notes"])


def test_a_table_that_came_in_with_no_die_can_be_given_one(project, tmp_path):
    made = starting.from_paste(tmp_path, "1-4 Winded.\n5-8 Cut.\n9+ Down.\n", "Crits")
    root, grid = started(project, made)
    assert (grid["kind"], grid["takesDice"]) == ("look-up", True)
    project(tables.change(root, made["file"], [{"do": "head", "key": "roll", "value": "d10"}])["files"])
    assert [row["odds"] for row in tables.grid(root, made["file"])["rows"]] == ["40%", "40%", "20%"]


def test_words_with_no_table_are_refused_without_the_command_line_s_options(tmp_path):
    with pytest.raises(ContentError, match="no roll table") as refusal:
        starting.from_paste(tmp_path, "Only a sentence.", "Crits")
    assert "--" not in str(refusal.value)


def test_an_added_table_replaces_none(project):
    root = project({"content/tables/_New Table.yml": "roll: d2\nrows: {1-2: Mine.}\n"})
    assert list(starting.blank(root, "New table", add=True)["files"]) == ["content/tables/new-table-2.yaml"]


def test_an_added_table_with_no_title_gets_one_that_no_other_has(project):
    root = project({"content/tables/mine.yaml": "title: New table\nroll: d2\nrows: {1-2: Mine.}\n"})
    assert (
        starting.from_paste(root, "d4\n1-2 Cut.\n3-4 Down.\n", "New table", add=True)["name"] == "New table 2"
    )


def test_every_example_and_theme_has_its_picture_and_its_words(tmp_path):
    examples = starting.examples(tmp_path)
    assert {each["name"] for each in examples} == {*starter.example_projects(), *starter.built_in_systems()}
    assert all(each["description"] and "{" not in each["description"] for each in examples)
    pictures = {f"example-{each['name']}" for each in examples} | {"classic", "grim", "signal", "plain"}
    assert {f"templates/studio/pictures/{name}.webp" for name in pictures} == {
        name for name in SHIPPED.names("templates/studio/pictures") if name.endswith(".webp")
    }


def test_the_grid_shows_every_table_of_the_example_deck(project, tmp_path):
    root, grid = started(project, starting.from_example(tmp_path, "telling-blows", "en-GB"))
    assert (len(grid["rows"]), grid["rows"][0]["odds"], settings.read(root)["paper"]) == (52, "1.9%", "a4")
    assert all("rows" in tables.grid(root, each["file"]) for each in tables.listed(root))


@pytest.mark.parametrize(
    ("before", "path", "value", "after"),
    [
        ("theme: grim  # dark\n", ["theme", "name"], "signal", "theme: signal  # dark\n"),
        ("Theme: grim\n", ["theme", "accent"], "#1c4f8a", 'Theme:\n  name: grim\n  accent: "#1c4f8a"\n'),
        ("theme: grim\n", ["theme", "accent"], "", "theme: grim\n"),
        ("theme: {name: grim, Ink saver: yes}\n", ["theme", "ink_saver"], "", "theme: {name: grim}\n"),
        ("print: {cards: mini}\n", ["print", "cards", "size"], "tarot", "print: {cards: tarot}\n"),
    ],
)
def test_a_setting_changes_as_it_was_written(before, path, value, after):
    assert settings.with_setting(before, path, value) == after


def test_a_project_with_no_settings_gains_them(project):
    root = project({"content/tables/t.yaml": "roll: d2\nrows: {1-2: Hit.}\n"})
    project(settings.change(root, ["print", "cards", "size"], "tarot")["files"])
    assert (settings.read(root)["size"], settings.read(root)["perSheet"]) == ("tarot", 4)
