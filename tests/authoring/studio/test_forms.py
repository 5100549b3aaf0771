"""The forms' Python: what they ask for, and what each change does to the files."""

import pytest
from studio_forms import FILES, PARTY, Forms

from critpress.authoring import starter
from critpress.authoring.studio import faults, pasted_rosters
from critpress.authoring.studio.forms import reading
from critpress.problems import Fault


@pytest.fixture
def forms(tmp_path):
    return Forms(tmp_path, FILES)


def in_view(parts, under):
    return [
        name.removeprefix(under)
        for name, part in parts.items()
        if name.startswith(under) and not part["folded"]
    ]


def test_the_fields_are_the_inputs_of_the_system_each_on_its_side(forms):
    hild, odo = forms.parts("party", "hild"), forms.parts("party", "odo")
    assert in_view(hild, "attack/") == ["skill"]
    assert in_view(odo, "attack/") == ["skill", "hurt"]  # he has no weapon to give it
    assert in_view(hild, "defense/") == ["guard", "life", "hide"]
    assert hild["attack/luck"]["folded"] and hild["defense/luck"]["folded"]
    assert not {"attack/guard", "attack/hide", "defense/hurt"} & hild.keys()
    assert (hild["attack/skill"]["label"], hild["attack/skill"]["value"]) == ("Swordplay", "+5")
    assert odo["defense/hide"]["options"] == [("thin", "Thin skin"), ("thick", "Thick fur")]
    assert hild["Text"]["value"] == "A dwarf <!-- and a spy -->"
    assert forms.parts("weapons", "axe")["tags"]["value"] == ["heavy"]


def test_an_empty_field_shows_what_applies_in_its_place(forms):
    hild = forms.parts("party", "hild")
    shown = [hild[at]["placeholder"] for at in ("attack/skill", "weapons/0/skill", "weapons/1/hurt")]
    assert shown == ["+2", "+5", "1d4"]


@pytest.mark.parametrize(
    ("verb", "path", "more", "old", "new"),
    [
        ("put", ["hild", "defense", "guard"], ["17"], "guard: 16", "guard: 17"),
        ("put", ["hild", "attack", "luck"], ["-1"], "+5}", "+5, luck: -1}"),
        ("put", ["hild", "attack", "skill"], [""], "  attack: {skill: +5}\n", ""),
        ("put", ["hild", "weapons", 1, "weapon"], ["axe"], "axe, knife", "axe, axe"),
        ("put", ["odo", "secret"], [True], "thick}\n", "thick}\n  secret: yes\n"),
        ("put", ["odo", "name"], ["Odo: #1"], "thick}\n", 'thick}\n  name: "Odo: #1"\n'),
        ("move", ["hild", "weapons", 1], [-1], "axe, knife", "knife, axe"),
        ("remove", ["hild", "weapons", 0], [], "axe, knife", "knife"),
        ("add", ["odo", "weapons"], [], "thick}\n", "thick}\n  weapons: [axe]\n"),
        ("add", [], ["Odo"], "thick}\n", "thick}\nodo-2:\n  name: Odo\n"),
    ],
)
def test_a_change_touches_nothing_else(forms, verb, path, more, old, new):
    assert forms.do(verb, "party", path, *more) == PARTY.replace(old, new)


def test_a_short_form_is_spelt_out_only_while_it_must_be(forms):
    assert "[axe, {weapon: knife, skill: +6}]  # in that" in forms.do(
        "put", "party", ["hild", "weapons", 1, "skill"], "+6"
    )
    assert "[axe, knife]  # in that" in forms.do("put", "party", ["hild", "weapons", 1, "skill"], "")
    assert (
        forms.do("put", "encounters", ["ambush", "foes", 0], "orc*6")
        == "ambush: orc*6, ogre  # at the ford\n"
    )
    named = forms.do("put", "encounters", ["ambush", "name"], "Ford")
    assert named == "ambush:  # at the ford\n  foes: orc*6, ogre\n  name: Ford\n"


def test_a_member_moves_with_their_comment(forms):
    text = forms.do("move", "party", ["odo"], -1)
    assert text.startswith("# Thursdays.\n# He joined late.\nodo:\n  defense: {hide: thick}\n\nhild:   # our")


def test_a_foe_is_secret_until_it_is_shown(forms):
    forms.do("add", "foes", [], "Secret")
    assert [each["isSecret"] for each in reading.read(forms.root, "foes")["entries"]] == [True, False, True]
    assert forms.do("put", "foes", ["orc", "secret"], False).startswith("orc: {weapons: [axe], secret: no}")
    assert forms.do("put", "foes", ["orc", "secret"], True).startswith("orc: {weapons: [axe]}")


def test_what_is_removed_leaves_every_hand_and_encounter(forms):
    forms.do("remove", "weapons", ["axe"])
    assert forms.text("party") == PARTY.replace("axe, knife", "knife")
    assert forms.do("remove", "foes", ["orc"]) == "ogre: {secret: no}\n"
    assert forms.text("encounters") == "ambush: ogre  # at the ford\n"
    assert faults.found(forms.root) == []


def test_each_fault_shows_at_its_field_and_its_line_opens_its_entry(forms):
    faulty = PARTY.replace("{hide: thick}", "{guard: 99, hide: thik, lief: 3}\n  weapons: [axe, spork]")
    forms.write({"content/party.yaml": faulty})
    parts = forms.parts("party", "hild", line=12)
    assert {name: part["faults"][0].message for name, part in parts.items() if part["faults"]} == {
        "defense/guard": "guard cannot be 99; its range is 5-20",
        "defense/hide": "unknown hide option 'thik'; did you mean 'thick'?",
        "defense/lief": "unknown input 'lief'; did you mean 'life'?",
        "weapons/1/weapon": "unknown weapon 'spork'; choose from axe, knife",
    }
    assert [each["isFaulty"] for each in reading.read(forms.root, "party")["entries"]] == [False, True]


@pytest.mark.parametrize("text", ["hild: {a: [\n", "- hild\n", "hild\n", "a: *b\n"])
def test_a_file_that_a_form_cannot_show_gives_its_fault_instead(forms, text):
    forms.write({"content/party.yaml": text})
    shown = reading.read(forms.root, "party")
    assert "entries" not in shown and shown["faults"]


@pytest.mark.parametrize("entry", ["", "5", "[a]", "{attack: 5, weapons: {a: b}, guard: 3, text: {a: b}}"])
def test_an_entry_of_the_wrong_shape_can_still_be_filled_in(forms, entry):
    forms.write({"content/party.yaml": f"hild: {entry}\n"})
    assert any(part["faults"] for part in forms.parts("party").values()) == bool(entry)
    forms.do("put", "party", ["hild", "attack", "skill"], "+1")
    forms.do("add", "party", ["hild", "weapons"])
    parts = forms.parts("party")
    assert (parts["attack/skill"]["value"], parts["weapons/0/weapon"]["value"]) == ("+1", "axe")


def test_a_built_in_entry_becomes_the_projects_own_when_it_changes(tmp_path):
    forms = Forms(tmp_path, {"settings.yaml": "use: plain-d6, weapons, party\n"})
    forms.do("put", "party", ["thief", "defense", "tags"], [])
    assert forms.do("remove", "party", ["mage"]).endswith("mage: remove\n")
    forms.do("remove", "weapons", ["dagger"])
    thief = forms.parts("party", "thief")
    assert (thief["defense/tags"]["value"], thief["defense/hp"]["value"]) == ([], "15")
    assert "weapons/1" not in thief
    assert forms.parts("party", "cleric")["defense/tags"]["value"] == ["armored", "shield"]
    assert forms.parts("weapons", "rapier")["tags"]["value"] == ["spear", "fast"]
    names = [each["name"] for each in reading.read(tmp_path, "party")["entries"]]
    assert names == ["Brannoc", "Hild", "Odo", "Wren"]
    assert faults.found(tmp_path) == []


def test_a_secret_stays_one_when_it_is_taken_over_or_pasted_over(tmp_path):
    files = {
        "settings.yaml": "use: foes, weapons\n",
        "foes.yaml": "orc: {text: A spy.}\n",
        "party.yaml": "odo: {secret: yes}\n",
    }
    forms = Forms(tmp_path, files | {"tables/t.yaml": "roll: d2\nrows: {1-2: Hit.}\n"})
    forms.do("put", "foes", ["orc", "name"], "Grak")
    forms.write(pasted_rosters.add(tmp_path, "party", "party", b"Name,AC\nOdo,12\n", replace=True)["files"])
    orc = forms.parts("foes", "orc")
    assert orc["secret"]["value"] and forms.parts("party")["secret"]["value"]
    assert orc["defense/ac"]["value"] == "14"


def test_a_fault_that_only_the_whole_check_finds_shows_at_its_field_too(forms):
    forms.do("put_icon", "weapons", ["knife", "icon"], "no-such-icon")
    parts = forms.parts("weapons", "knife", found=faults.found(forms.root))
    assert [name for name, part in parts.items() if part["faults"]] == ["icon"]


@pytest.mark.parametrize("game", ["dice-pool", "german", "roll-under", "severity-grid", "wild-die"])
def test_every_value_of_an_example_has_a_field_of_its_kind_in_view(tmp_path, game):
    starter.write_new(tmp_path, starter.copying(game))
    forms = Forms(tmp_path, {})
    for kind in ("party", "weapons", "foes"):
        given = [part for part in forms.parts(kind).values() if "label" in part and part["value"]]
        assert given and all(part["name"] and not (part["folded"] or part["faults"]) for part in given)


def test_a_paste_with_no_system_has_the_usual_labels(tmp_path):
    forms = Forms(tmp_path, {"tables/ours.yaml": "roll: d2\nrows: {1-2: Ouch.}"})
    answer = pasted_rosters.add(tmp_path, "party", "party", b"Name\tLevel\tAC\tHP\nWren\t3\t13\t9\n")
    assert dict(answer["used"]) == {"Name": "Name", "AC": "AC", "HP": "Hit points"}
    assert (answer["left"], answer["hasSystem"]) == (["Level"], False)
    forms.write(answer["files"])
    assert [forms.parts("party")[f"defense/{key}"]["label"] for key in ("ac", "hp")] == ["AC", "Hit points"]


@pytest.mark.parametrize(("other", "grey"), [("{name: Bite, skill: +6}", "+4, +6"), ("axe", "+2")])
def test_a_default_is_shown_only_where_some_weapon_takes_it(tmp_path, other, grey):
    forms = Forms(tmp_path, FILES | {"foes.yaml": f"orc: {{weapons: [{{name: Club, skill: +4}}, {other}]}}"})
    assert forms.parts("foes")["attack/skill"]["placeholder"] == grey


def test_a_paste_says_what_each_column_became_and_replaces_nobody_unasked(forms):
    sheet = b"Name\tAC\tAttack\tGold\nWren\t13\t+4\t20\nOdo\t15\t+3\t5\n"
    assert pasted_rosters.add(forms.root, "party", "party", sheet) == {"wouldReplace": True}
    answer = pasted_rosters.add(forms.root, "party", "party", sheet, replace=True)
    assert dict(answer["used"]) == {"Name": "Name", "AC": "Guard", "Attack": "Swordplay"}
    assert answer["left"] == ["Gold"]
    assert answer["files"]["content/party.yaml"].startswith(PARTY.partition("odo:")[0])
    with pytest.raises(Fault, match="no list or stat block"):
        pasted_rosters.add(forms.root, "party", "party", b"Dear diary,\nnothing today.")
