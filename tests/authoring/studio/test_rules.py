"""The rules view's Python: adding a system, picking its variants, and what they do to the party."""

import re

import pytest
from studio_forms import FILES, SYSTEM, VARIANTS, Forms

from critpress.authoring import starter
from critpress.authoring.studio import faults, forecast, systems
from critpress.problems import ContentError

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
