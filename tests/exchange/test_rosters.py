"""Party, foes and weapons, from sheets and stat blocks."""

import io
import json
from contextlib import suppress
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner
from fuzzing import fuzz
from hypothesis import given
from hypothesis import strategies as st

from critpress.analysis.checks import check_project
from critpress.authoring.rosters import with_rosters
from critpress.cli.main import cli
from critpress.content.project import load_project
from critpress.exchange.rosters.importing import find_entries
from critpress.problems import Fault, Problems
from critpress.work import Work

ROSTERS = Path(__file__).parent / "rosters"


def start(root, use="plain-d6"):
    (root / "content").mkdir(parents=True)
    (root / "content/settings.yaml").write_text(f"use: [{use}]\n")
    return root


def run(root, *arguments, text=None):
    arguments = [*map(str, arguments), "--project", str(root)]
    return CliRunner().invoke(cli, arguments, input=text, catch_exceptions=False)


def figures(root, kind):
    """Each creature's name, AC and hit points, then each attack's name, bonus and damage, as loaded."""
    problems = Problems()
    project = load_project(root, problems)
    assert not list(problems)
    return [
        (
            each.name,
            each.defense.get("ac"),
            each.defense.get("hp"),
            *(
                (held.name, held.modes[0].inputs.get("bonus"), held.modes[0].inputs.get("damage"))
                for held in each.weapons
            ),
        )
        for each in getattr(project, kind).values()
    ]


def test_a_party_foes_and_a_stat_block_build_with_the_foes_secret(tmp_path):
    root = start(tmp_path, "plain-d6, weapons")
    said = [run(root, "import", path).stdout for path in sorted(ROSTERS.iterdir())]
    assert figures(root, "party") == [
        ("Brannoc", "17", "44", ("Greatsword", "+7", "2d6+4")),
        ("Wren", "16", "33", ("Rapier", "+7", "1d8+4")),
        ("Odo", "20", "44", ("Longsword", "+7", "1d8+4")),
        ("Ysa", "12", "27", ("Staff", "+7", "1d6")),
    ]
    assert figures(root, "foes")[2:] == [
        ("Ogre", "11", "59", ("Attack", "+6", "2d8+4")),
        ("Wolf", "13", "11", ("Attack", "+4", "2d4+2")),
        ("Bog Brute", "13", "30", ("Club", "+6", "2d8+4")),
    ]
    assert "Attack bonus became bonus" in said[1] and "Class, Level" in said[1]
    assert run(root, "build", "--only", "site").exit_code == 0
    site = "".join(path.read_text() for path in (root / "output").rglob("*.html"))
    assert "Staff" in site and "Bog Brute" not in site


WREN = ("Wren", "16", "33", ("Rapier", "+7", "1d8+4"), ("Sling", "+5", "1d4"))
SHEETS = {
    "a title, and a row for each weapon": "Our heroes;;\n;;\n"
    "Player;Character;Armour class;Max HP;Weapon;To hit;Dmg\n"
    "Sam;Wren;16 (leather);33;Rapier;7;1d8 + 4 piercing\n;;;;Sling;+5;1D4\nTotal;;;33\n",
    "columns for each weapon": "Name\tClass\tAC\tHP\tWeapon 1\tAtk 1\tDamage 1\tWeapon 2\tAtk 2\tDamage 2\n"
    "Wren\tThief\t16\t12/33\tRapier\t+7\t1d8+4\tSling\t+5\t1d4\n",
    "sideways": ",Wren\nClass,Thief\nAC,16\nHP,33\nAttack,Rapier\nTo hit,+7\nDamage,1d8+4\n"
    "Attack,Sling\nTo hit,+5\nDamage,1d4\n",
    "Markdown, with the name again": "| PC | AC | HP | Weapon | Attack | Damage |\n"
    "|---|---|---|---|---|---|\n"
    "| Wren | 16 | 33 | Rapier | +7 | 1d8+4 |\n| Wren | 16 | 33 | Sling | +5 | 1d4 |\n",
    "German": "Name;Klasse;RK;TP;Waffe;Angriff;Schaden\n"
    "Wren;Dieb;16,0;33,0;Rapier;+7;1W8+4\n;;;;Sling;+5;1W4\n",
}


@pytest.mark.parametrize("sheet", SHEETS.values(), ids=SHEETS)
def test_one_party_however_it_is_laid_out(tmp_path, sheet):
    assert run(start(tmp_path), "import", "-", text=sheet).exit_code == 0
    assert figures(tmp_path, "party") == [WREN]


BLOCKS = {
    "> ## Fen Hag\n>*Medium fey, chaotic evil*\n> ___\n> - **Armor Class** 15 (bark)\n"
    "> - **Hit Points** 52 (8d8 + 16)\n> ***Multiattack.*** It attacks twice.\n"
    "> ***Claws.*** *Melee Weapon Attack:* +5 to hit, reach 5 ft., one\n> target. *Hit:* 10 (2d6 + 3) "
    "slashing damage plus 3 (1d6) poison damage.\n> ***Spit (Recharge 6).*** *Ranged Spell Attack:* "
    "+4 to hit, range 20/60 ft. *Hit:* 1 acid damage.": [
        ("Fen Hag", "15", "52", ("Claws", "+5", "2d6+3+1d6"), ("Spit", "+4", "1"))
    ],
    "GIANT NEWT\nSmall Beast, Unaligned\nAC 12 Initiative +2 (12)\nHP 9 (2d6 + 2)\nActions\n"
    "Bite. Melee Attack Roll: +3, reach 5 ft. Hit: 2 (1d6 − 1) Piercing damage.\n\n"
    "Ash Rat\nTiny Beast, Unaligned\nAC 8\nHP 1 (1d4 − 1)\nNip. Melee Attack Roll: +0. Hit: 1 Fire damage.": [
        ("Giant Newt", "12", "9", ("Bite", "+3", "1d6-1")),
        ("Ash Rat", "8", "1", ("Nip", "+0", "1")),
    ],
    "Mire Guard CR 1/2\nXP 200\nNE Medium humanoid\nInit +1; Senses darkvision\nDEFENSE\n"
    "AC 16, touch 11, flat-footed 15\nhp 11 (2d10)\nOFFENSE\nMelee short sword +3 (1d6+1/19-20)\n"
    "Ranged sling +2 (1d4)": [
        ("Mire Guard", "16", "11", ("Short sword", "+3", "1d6+1"), ("Sling", "+2", "1d4"))
    ],
    "Reed Stalker Creature 2\nPerception +7\nStr +3, Dex +2\nAC 18; Fort +8, Ref +9\nHP 30\n"
    "Melee [one-action] barbed spear +10 (reach 10 feet), Damage 1d8+5 piercing": [
        ("Reed Stalker", "18", "30", ("Barbed spear", "+10", "1d8+5"))
    ],
    "Mud Imp: AC 6 [13], HD 1-1 (3hp), Att 1 × fork (1d6), THAC0 19 [0], MV 60’ (20’), ML 7": [
        ("Mud Imp", "13", "3", ("Fork", "+0", "1d6"))
    ],
    "Lock-keepers (4): AC 6; MV 12”; HD 2+1; #AT 1; D 2-7; AL CE.\n"
    "Eel — AC 8, HD 3, hp 14, #At 1 bite, Dam 2-8, THAC0 17": [
        ("Lock-keepers", "13", "10", ("Attack", "+2", "1d6+1")),
        ("Eel", "11", "14", ("Attack", "+2", "2d4")),
    ],
    "Cave Crab\nAC 15, HP 24, ATK 2 pincer +3 (1d8), MV near, S +3, D +0, LV 5": [
        ("Cave Crab", "15", "24", ("Pincer", "+3", "1d8"))
    ],
    "Toll Troll: HD 4; AC 14; Atk 1 maul (1d10); Move 9; Save 13": [
        ("Toll Troll", "14", "18", ("Maul", "+4", "1d10"))
    ],
}


@pytest.mark.parametrize("block", BLOCKS, ids=[each[0][0] for each in BLOCKS.values()])
def test_stat_blocks(tmp_path, block):
    assert run(start(tmp_path), "import", "-", text=block).exit_code == 0
    assert figures(tmp_path, "foes") == BLOCKS[block]


def test_what_was_assumed_or_left_is_said(tmp_path):
    said = run(start(tmp_path), "import", "-", text="Ghoul: AC 6, HD 2, #AT 3, D 1-3").stdout
    assert "ac (read as descending, and taken from 19)" in said
    assert "hp (their average" in said and "Attacks after the first" in said


def test_a_guess_of_foes_says_how_to_overrule_it_and_notes_are_kept(tmp_path):
    sheet = "Name\tAC\tHP\tDescription\tNotes\nAda\t12\t9\tTall\tDeaf in one ear\nBo\t11\t8\t\t{x}: *yes\n"
    assert "--as party" in run(start(tmp_path), "import", "-", text=sheet).stderr
    told = run(tmp_path, "import", "-", "--as", "party", text=sheet)
    assert "--as party" not in told.stderr and "Players can read that text" in told.stdout
    assert load_project(tmp_path, Problems()).party["ada"].text == "Tall · Deaf in one ear"
    assert run(tmp_path, "check").exit_code == 0


def test_a_workbook_fills_each_file_from_its_sheet_and_a_system_s_own_inputs(tmp_path):
    book = openpyxl.Workbook()
    sheets = {
        "Players": [["Name", "Class", "Level", "AC"], ["Ysa", "Magic-user", 5, 12], ["Tam", "Bard", 2, 99]],
        "Monsters": [["Name", "AC", "HD"], ["Ogre", 14, "4+1"]],
        "Gear": [["Weapon", "Damage", "Properties", "Cost"], ["Bill", "1d10", "Two-handed, reach", "5 gp"]],
    }
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    result = run(start(tmp_path, "sixes"), "import", "-", "--json", text=data.getvalue())
    read = json.loads(result.stdout)
    assert read["party"] == {
        "ysa": {"name": "Ysa", "attack": {"class": "mage", "level": 5}, "defense": {"ac": 12}},
        "tam": {"name": "Tam", "attack": {"level": 2}},
    }
    assert read["foes"]["ogre"]["attack"] == {"monster_hd": 4, "bonus": "+4"}
    assert read["foes"]["ogre"]["defense"] == {"ac": 14, "hp": 19}
    assert read["weapons"] == {"bill": {"name": "Bill", "damage": "1d10", "tags": ["two-handed"]}}
    assert "[Players]:3:1: warning: Class is left out here" in result.stderr
    assert "AC is left out here: ac cannot be 99" in result.stderr


def test_what_is_there_is_kept_unless_forced_and_a_built_in_foe_is_replaced_whole(tmp_path):
    root = start(tmp_path, "plain-d6, foes, weapons")
    mine = "# Mine\nwolf: {defense: {ac: 9}}  # tame\n"
    (root / "content/foes.yaml").write_text(mine)
    refused = run(root, "import", ROSTERS / "foes.csv")
    assert refused.exit_code and "content/foes.yaml:2:1: error: 'Wolf' is here already" in refused.stderr
    assert (root / "content/foes.yaml").read_text() == mine
    assert run(root, "import", ROSTERS / "foes.csv", "--force").exit_code == 0
    assert (root / "content/foes.yaml").read_text().startswith("# Mine\n")
    assert ("Orc", "13", "15", ("Attack", "+5", "1d12+3")) in figures(root, "foes")


@pytest.mark.parametrize(
    "text",
    [
        "d4,Monster,AC,HP\n1-3,Rat,10,1\n4,Bat,12,1\n",
        "## Lair (d4)\n\n1-3. Nothing\n4. Rat: AC 7, HD 1, D 1-3\n",
    ],
)
def test_a_roll_table_of_monsters_stays_a_roll_table(tmp_path, text):
    (table,) = json.loads(run(tmp_path, "import", "-", "--json", text=text).stdout)["tables"]
    assert [row["p"] for row in table["rows"]] == ["3/4", "1/4"]


def test_levels_that_could_pass_for_a_roll_do_not(tmp_path):
    rows = "".join(f"{level},Hero {level},12,9\n" for level in range(1, 5))
    run(start(tmp_path), "import", "-", "--as", "party", text=f"Level,Name,AC,HP\n{rows}")
    assert run(tmp_path, "import", "-", text=f"Level,Name,AC,HP\n{rows}").exit_code == 0
    assert len(figures(tmp_path, "party")) == len(figures(tmp_path, "foes")) == 4


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return start(tmp_path_factory.mktemp("rosters"))


SLIPS = [
    "",
    ",",
    "\n",
    '"',
    "-",
    "0",
    "9" * 30,
    "d0",
    "1/0",
    "secret",
    "remove",
    "replace",
    "_",
    "<b>",
    "٣",
    "{x}",
]


@fuzz()
@given(
    st.sampled_from([*SHEETS.values(), *BLOCKS]),
    st.lists(st.tuples(st.integers(0, 300), st.integers(0, 9), st.sampled_from(SLIPS)), max_size=4),
)
def test_whatever_comes_of_a_damaged_roster_passes_the_checks(scratch, text, edits):
    for at, length, slip in edits:
        at %= len(text) + 1
        text = text[:at] + slip + text[at + length :]
    files = {}
    with suppress(Fault):
        files = with_rosters(scratch, find_entries("t.txt", text.encode(), "", Problems()), False).files
    problems = Problems()
    for name, written in files.items():
        (scratch / name).write_text(written, encoding="utf-8")
    check_project(load_project(scratch, problems), problems, Work())
    for name in files:
        (scratch / name).unlink()
    assert not problems.error_count, list(problems)
