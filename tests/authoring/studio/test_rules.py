"""The rules view's Python: adding a system, picking its variants, and what they do to the party."""

import re
from fractions import Fraction

import pytest
from studio_forms import FILES, SYSTEM, VARIANTS, Forms

from critpress.authoring import starter
from critpress.authoring.studio import faults, forecast, row_effects, systems, tables
from critpress.authoring.studio.keys import as_typed
from critpress.content.project import load_project
from critpress.problems import ContentError, Fault, Problems
from critpress.rules import Figures

TABLE = {"tables/fumbles.yaml": "roll: d2\nrows: {1: Ours., 2: Also ours.}\n"}


@pytest.mark.parametrize("name", ["plain-d6", "german"])
def test_a_system_comes_with_what_it_needs_and_replaces_nothing(tmp_path, name):
    own = TABLE | {"weapons.yaml": "# Mine.\nspoon: {text: Blunt.}\n"}
    forms = Forms(tmp_path, own)
    forms.write((added := systems.add(tmp_path, name, samples=True))["files"])
    assert faults.found(tmp_path) == []
    assert systems.listed(tmp_path)[0]["id"] == added["system"]
    assert forms.text("tables/fumbles") == TABLE["tables/fumbles.yaml"]
    assert forms.text("weapons").startswith(own["weapons.yaml"])
    assert forms.parts("party")["weapons/0/weapon"]["value"]


def test_of_the_tables_beside_a_system_only_those_that_it_rolls_on_come_with_it(tmp_path, monkeypatch):
    rolling = "rules: {attack: [{roll_on: scars}, {roll_on: fumbles}]}\n"
    tables = {
        f"content/tables/{name}.yaml": b"roll: d2\nrows: {1-2: X}" for name in ("scars", "fumbles", "loot")
    }
    monkeypatch.setattr(
        starter, "copying", lambda name: {"content/systems/a.yaml": rolling.encode(), **tables}
    )
    Forms(tmp_path, TABLE)
    added = systems.add(tmp_path, "a", samples=True)
    assert list(added["files"]) == ["content/systems/a.yaml", "content/tables/scars.yaml"]
    assert added["ownTables"] == ["fumbles"]


def test_a_variant_takes_out_those_that_it_excludes_and_the_last_leaves_no_trace(tmp_path):
    settings = "title: Ours  # for now\n"
    forms = Forms(tmp_path, {"systems/duel.yaml": SYSTEM + VARIANTS, "settings.yaml": settings})
    for variant in ("cursed", "lucky"):
        forms.write(systems.play(tmp_path, "duel", variant, True)["files"])
    assert forms.text("settings") == settings + "in_play:\n  duel:\n    variants: [lucky]\n"
    assert systems.remove(tmp_path, "duel")["files"] == {
        "content/systems/duel.yaml": None,
        "content/settings.yaml": settings,
    }
    assert systems.play(tmp_path, "duel", "lucky", False)["files"] == {"content/settings.yaml": settings}


def test_the_forecast_is_of_the_chosen_fight_and_its_names_stay_text(tmp_path):
    # Every blow lands and kills, so the coin that says who acts first decides the duel.
    lone = "{name: '%s', attack: {skill: +20}, defense: {life: 1}}"
    files = {
        "systems/duel.yaml": SYSTEM + VARIANTS,
        "party.yaml": f"hild: {lone % 'Hild'}\n",
        "foes.yaml": f"orc: {lone % '<img src=x onerror=y>'}\n",
        "encounters.yaml": "horde: orc*9\nduel: orc\n",
        "phrases.yaml": "With crits: <img src=x>\n",
    }
    Forms(tmp_path, files)
    html = forecast.report(tmp_path, "duel", "duel")["html"]
    chance, margin = map(float, re.search(r"estimated <b>([\d.]+)%\s±\s([\d.]+)", html).groups())
    assert chance == pytest.approx(50, abs=2 * margin) and margin < 1.1
    assert "no clear difference" in html and ">Lucky</text>" in html
    assert "<img" not in html and "&lt;img" in html


def test_no_figure_is_given_while_one_is_missing_or_misread(tmp_path):
    forms = Forms(tmp_path, {"systems/duel.yaml": SYSTEM})
    assert forecast.report(tmp_path, "duel") == {"lacking": "party"}
    forms = Forms(tmp_path, FILES)
    forms.do("put", "party", ["hild", "defense", "life"], "lots")
    with pytest.raises(ContentError, match=r"party.yaml:7"):
        forecast.report(tmp_path, "duel")


OWN = """\
title: "Ours: {grim}"
roll: d4  # a caltrop
rows:
  1: Ouch.  # nothing more
  2: Triple damage.
  # The two worst.
  3: The most it can do, and 1 more.
  4: Dead.
"""
OWN_FILE = "content/tables/ours.yaml"


def say_row(forms, row, **boxes):
    for box, value in boxes.items():
        forms.write(row_effects.change(forms.root, OWN_FILE, row, box, value)["files"])


def test_a_system_says_which_tables_its_fights_leave_out(tmp_path):
    forms = Forms(tmp_path, {"systems/duel.yaml": SYSTEM, "tables/ours.yaml": OWN} | TABLE)
    forms.write(systems.add_rolling(tmp_path, "ours", samples=False)["files"])
    ours, duel = systems.listed(tmp_path)
    assert (duel["unrolled"], duel["wordy"]) == (["Fumbles", "Ours: {grim}"], [])
    assert ours["unrolled"] == ["Fumbles"]
    assert ours["wordy"] == [{"title": "Ours: {grim}", "file": OWN_FILE, "idle": 4, "rows": 4}]
    say_row(forms, 3, down="1")
    assert systems.listed(tmp_path)[0]["wordy"][0]["idle"] == 3


@pytest.mark.parametrize("secret", ["", "secret: yes\n"])
def test_the_system_for_an_own_table_brings_samples_and_keeps_a_secret(tmp_path, secret):
    forms = Forms(tmp_path, {"tables/ours.yaml": secret + OWN})
    forms.write(systems.add_rolling(tmp_path, "ours", samples=True)["files"])
    assert faults.found(tmp_path) == []
    assert ("secret: true" in forms.text("systems/d20-ours")) == bool(secret)
    assert forms.text("party") and forms.text("tables/ours") == secret + OWN


def test_what_rows_do_is_counted_in_the_fight(tmp_path, run):
    forms = Forms(tmp_path, {"tables/ours.yaml": OWN})
    say_row(forms, 1, hit="triple")
    say_row(forms, 2, hit="maximum", extra="+1")
    say_row(forms, 3, down="1")
    assert faults.found(tmp_path) == []
    assert "damage:" not in run("roll", "ours", "--dice", 3, "--project", tmp_path).stdout
    assert all(each in forms.text("tables/ours") for each in re.findall("#.*", OWN))
    assert [row["odds"] for row in tables.grid(tmp_path, OWN_FILE)["rows"]] == ["25%"] * 4

    # Only a natural 20 hits. With 1d4 against 5 hit points, row 1 never drops anyone, row 2 does on
    # 2 to 4, and rows 3 and 4 always do. The mean is (2.5 + 7.5 + 5 + 2.5) / 4, once in 20 attacks.
    forms.write(systems.add_rolling(tmp_path, "ours", samples=False)["files"])
    given = {"bonus": "0", "ac": "30", "hp": "5", "damage": "1d4"}
    figures = Figures(load_project(tmp_path, Problems()).ruleset("d20-ours").edition().scene(given))
    assert (figures["drop"].amount, figures["mean_damage"]) == (Fraction(11, 16 * 20), Fraction(35, 8 * 20))

    # Hild drops the orc with any hit, and it drops her only by row 4, which is a quarter as likely.
    # Whoever starts, she loses (1/80 + 19/20 * 1/80) / 2 of the rounds, and 1 - 19/20 * 79/80 end it.
    who = "{attack: {bonus: 0, damage: 1}, defense: {ac: 30, hp: %d}}"
    cast = {"party": f"hild: {who % 999}", "foes": f"orc: {who % 1}", "encounters": "duel: orc"}
    Forms(tmp_path, {f"{kind}.yaml": text for kind, text in cast.items()})
    html = forecast.report(tmp_path, "d20-ours", "duel")["html"]
    chance, margin = re.search(r"estimated <b>([\d.]+)%\s±\s([\d.]+)", html).groups()
    assert float(chance) == pytest.approx(100 * 19.5 / 99, abs=2 * float(margin))
    printed = " ".join(run("fight", "d20-ours", "--fights", 10_000, "--project", tmp_path).stdout.split())
    assert f"loses the fight an estimated {chance}% ± {margin}" in printed
    assert "Crits raise that risk" in printed and "not the chance of losing" in html


def test_a_rows_form_reads_back_what_it_wrote_and_leaves_what_it_cannot_show(tmp_path):
    own = OWN.replace("Dead.", "{text: Dead., damage: 2, effect: {bleed: 1, rounds: 3}}")
    forms = Forms(tmp_path, {"tables/ours.yaml": own})
    boxes = {"hit": "double", "extra": "2d6 + 1", "bleed": "2", "stunned": "3", "down": "1"}
    say_row(forms, 0, **boxes)
    first, *_, last = row_effects.read(tmp_path, OWN_FILE)
    assert (first["form"], first["hasMore"]) == (boxes, False)
    assert (last["form"], last["hasMore"]) == ({"hit": "", "extra": "2"}, True)
    assert as_typed(forms.text("tables/ours"))["rows"]["1"] == {
        "text": "Ouch.",
        "damage": "dealt + 2d6 + 1",
        "effect": [{"bleed": "2"}, {"stunned": "true", "rounds": "3"}, {"down": "true"}],
    }
    for row, box, value in [(0, "extra", "lots"), (0, "extra", "-2"), (0, "bleed", "1d4"), (3, "bleed", "2")]:
        with pytest.raises(Fault):
            say_row(forms, row, **{box: value})
    say_row(forms, 0, **dict.fromkeys(boxes, ""))
    assert as_typed(forms.text("tables/ours"))["rows"]["1"] == {"text": "Ouch."}
