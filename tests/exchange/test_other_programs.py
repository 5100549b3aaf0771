"""Files mean here what they mean in the program that they come from or go to. Odds are worked by hand."""

import json
import re
from fractions import Fraction

import pytest
from exchange.test_readers import read
from exchange.test_round_trip import table, there_and_back

from critpress.exchange.exporting import FORMATS
from critpress.exchange.odds import odds_of
from critpress.exchange.table import LooseRow, LooseTable
from critpress.exchange.writers import foundry as foundry_writer
from critpress.problems import NOWHERE, ContentError
from critpress.rules.bands import Band


def foundry(formula, *ranges, **more):
    results = [{"range": ends, "text": "Hit"} for ends in ranges]
    return json.dumps({"name": "Blows", "formula": formula, "results": results, **more})


def odds(imported):
    return [row["p"] for row in imported.as_json()["tables"][0]["rows"]]


@pytest.mark.parametrize(
    ("formula", "ends", "chance"),
    [
        ("1d6r<3", [1, 2], "1/9"),
        ("1d6r<3", [1, 3], "1/3"),
        ("1d6r>4", [5, 6], "1/9"),
        ("1d6r<=3", [1, 3], "1/4"),
        ("1d6rr<3", [3, 3], "1/4"),
        ("1d6r", [1, 1], "1/36"),
        ("1dfr", [1, 1], "1/9"),
        ("1d6x6", [7, 11], "5/36"),
        ("1d4x1", [2, 2], "1/4"),
        ("1d6x>4", [5, 5], "0"),
        ("1d6x", [7, 7], "1/36"),
        ("1d66", [11, 21], "1/6"),
        ("1d66", [11, 13], "1/12"),
        ("max(1d4, 2)", [2, 2], "1/2"),
        ("1d6xo", [12, 12], "1/36"),
        ("1d6xo>4", [6, 6], "1/36"),
        ("1d6min5", [5, 5], "5/6"),
        ("2d6max1", [2, 2], "1"),
        ("3d6cs>4", [3, 3], "1/27"),
        ("2d6cs>=5df<2", [-2, -2], "1/36"),
        ("1d6x6cs>5", [1, 1], "5/36"),
        ("{1d4,1d6}kh", [1, 2], "1/6"),
        ("floor(1d6/2)", [0, 0], "1/6"),
        ("ceil((1d6+1)/2)+1", [2, 2], "1/6"),
    ],
)
def test_a_formula_has_the_odds_that_it_has_in_foundry(formula, ends, chance):
    assert odds(read(foundry(formula, ends))) == [chance]


@pytest.mark.parametrize(
    "formula",
    [
        "1d6/2",
        "2d6kh1r1",
        "1d6r1x",
        "2d6x10",
        "1d6x2>4",
        "2d6r1<3",
        "3d6>4",
        "3d6cs>4f1",
        "3d6cs>4x",
        "3d6xcs>4",
        "1d6min3r1",
        "1d6r1xo",
        "1d6!p",
        "floor(1d6/2)/2",
        "floor(1d6/2+1d6/2)",
    ],
)
def test_a_formula_that_would_get_other_odds_is_refused_until_a_die_is_given(formula):
    with pytest.raises(ContentError, match="--roll"):
        read(foundry(formula, [1, 3]))
    assert odds(read(foundry(formula, [1, 3]), roll="d4")) == ["3/4"]


@pytest.mark.parametrize("formula", [{}, {"formula": ""}])
def test_without_a_formula_foundry_rolls_by_weight(formula):
    results = [{"range": [1, 1], "weight": 3, "text": "Arm"}, {"range": [2, 2], "text": "Leg"}]
    data = json.dumps({**formula, "results": results})
    assert odds(read(data)) == ["3/4", "1/4"]
    assert odds(read(data, roll="d2")) == ["1/2", "1/2"]


@pytest.mark.parametrize(
    "link",
    [
        {"type": "document", "name": "Breaks", "documentUuid": "RollTable.a"},
        {"type": 1, "text": "Breaks", "collection": "RollTable"},
        {"type": "pack", "text": "Breaks", "documentCollection": "world.tables"},
    ],
)
def test_a_result_that_rolls_another_table_is_named(link):
    sword = {"range": [2, 2], "type": "document", "name": "Sword", "documentUuid": "Item.b"}
    (problem,) = read(json.dumps({"formula": "1d2", "results": [{"range": [1, 1], **link}, sword]})).problems
    assert "'Breaks'" in problem.message


def test_results_are_sorted_unless_they_overlap():
    assert odds(read(foundry("1d4", [2, 4], [1, 1]))) == ["1/4", "3/4"]
    assert odds(read(foundry("1d4", [2, 4], [1, 2]))) == ["3/4", "1/2"]


def test_drawing_without_replacement_is_kept():
    as_yaml = "name: Blows\nformula: 1d2\nreplacement: false\nresults:\n- range: [1, 2]\n  text: Hit"
    for data in (foundry("1d2", [1, 2], replacement=False), as_yaml):
        assert "put_back: no" in read(data).files()["blows.yaml"]
    assert "put_back" not in read(foundry("1d2", [1, 2], replacement=True)).files()["blows.yaml"]


def test_foundry_files_are_stamped_with_their_version():
    old, new = (
        json.loads(FORMATS[name].write([table("1d2", [("1-2", "Hit")])]))
        for name in ("foundry-v12", "foundry-v13")
    )
    stamps = [part["_stats"]["coreVersion"] for part in (old, new, *new["results"])]
    assert stamps == ["12.324", "13.341", "13.341"]


UNLIKE_THE_ROLLER = [
    ("1d6ro1", ["1", "2-6"], ["1/36", "35/36"]),
    ("1d6rr1", ["2", "3-6"], ["1/5", "4/5"]),
    ("max(1d4, 2)", ["2", "3-4"], ["1/2", "1/2"]),
    ("1d6/2", ["0", "1-3"], ["1/6", "5/6"]),
    ("1d6*-1+7", ["1", "2-6"], ["1/6", "5/6"]),
    ("1d2!", ["1-4", "5+"], ["3/4", "1/4"]),
    ("1d2rr1+1d2", ["3", "4"], ["1/2", "1/2"]),
]


@pytest.mark.parametrize(("roll", "bands", "chances"), UNLIKE_THE_ROLLER)
def test_dice_that_the_obsidian_roller_misreads_go_on_one_die(roll, bands, chances):
    text = FORMATS["obsidian"].write([table(roll, [(band, "Hit") for band in bands])])
    sides = int(re.search(r"`dice: 1d(\d+)`", text)[1])
    ranges = re.findall(r"(?m)^\| (\d+)(?:-(\d+))? \|", text)
    assert [str(Fraction(int(high or low) - int(low) + 1, sides)) for low, high in ranges] == chances


@pytest.mark.parametrize(("roll", "bands", "chances"), UNLIKE_THE_ROLLER)
def test_markdown_does_not_offer_the_roller_what_it_misreads(roll, bands, chances):
    source = table(roll, [(band, "Hit") for band in bands])
    assert not re.search(r"dice:|\^", FORMATS["markdown"].write([source]))
    assert odds(there_and_back("markdown", source)) == chances


@pytest.mark.parametrize("name", ["markdown", "obsidian"])
def test_dice_that_the_roller_reads_are_kept(name):
    text = FORMATS[name].write([table("2d6kh1+1", [("2-4", "Arm"), ("5-7", "Leg")])])
    assert "`dice: 2d6kh1+1`" in text and text.endswith("\n^deep-wounds\n")


def test_overlaps_are_joined_as_the_roller_takes_only_the_first_match():
    text = FORMATS["obsidian"].write([table("1d4", [("1-4", "Drop it."), ("4", "Fall.")])])
    assert "| 1-3 | Drop it. |\n| 4 | Drop it. Also: Fall. |" in text


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("Burn [fire]", "Burn <%%91%%>fire<%%93%%>"),
        ("[[d4]]", "<%%91%%>&#91;d4<%%93%%><%%93%%>"),
        (r"Stunned\* -- 1\. Fall", "Stunned&#42; <%%-%%> 1&#46; Fall"),
    ],
)
def test_roll20_gets_its_own_escapes_and_a_word_on_pasting_twice(text, written):
    source = table("1d2", [("1-2", text)])
    assert f"--Deep-wounds --{written} --2 --" in FORMATS["roll20"].write([source])
    assert any("second paste" in remark.message for remark in source.remarks)


@pytest.mark.parametrize(
    ("roll", "formula"),
    [
        ("3d6>=5f1", "3d6cs>=5df1"),
        ("3d6ro1cs6", "3d6r1cs6"),
        ("1d6xo5", "1d6xo=5"),
        ("2d6min3", "2d6min3"),
        *(
            (roll, None)
            for roll in ("1d6!p", "1d20oe1", "2d6!cs>=5", "1d6ro1xo", "count(3d6, 2-4)", "2dFcs1")
        ),
    ],
)
def test_foundry_gets_its_own_notation_or_one_even_die(roll, formula):
    rows = [LooseRow(Band(None, 1), ["Low"], NOWHERE), LooseRow(Band(2, None), ["High"], NOWHERE)]
    table = LooseTable("Test", NOWHERE, roll=roll, rows=rows)
    if odds_of(roll).rolls[0] > 1:
        rows[0].band, rows[1].band = Band(None, 7), Band(8, None)
    chances = [str(odds_of(roll).chance(row.band)) for row in rows]
    written = foundry_writer.write([table], 13)
    assert re.fullmatch(re.escape(formula) if formula else r"1d\d+", json.loads(written)["formula"])
    assert odds(read(written)) == chances
