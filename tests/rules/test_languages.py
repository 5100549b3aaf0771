"""Dice and ranges are read in four languages, and figures and labels are written in the reader's."""

import json
import pickle
from fractions import Fraction

import pytest
from loading import PAGE, SYSTEM, TABLE, faults_in, figure, ruleset_in, scene_of

from critpress.content.project import load_project
from critpress.exchange.importing import import_tables
from critpress.problems import Problems
from critpress.rules import figures
from critpress.rules.bands import Band, parse_band
from critpress.rules.bounds import Bounds
from critpress.rules.dice.throw import ScriptedFaces
from critpress.rules.language.parser import parse, parse_dice
from critpress.rules.language.values import show
from critpress.views.blocks.by_kind import block_views
from critpress.views.cards import card_view
from critpress.views.pages import page_views
from critpress.views.renderer import Renderer
from critpress.words import Language, speaking

PHRASES = {
    "dice|d": "W",
    "1 in {count}": "1 zu {count}",
    "{most} or less": "bis {most}",
    "Natural {rolls}": "Natürliche {rolls}",
    "Otherwise": "Sonst",
    "Modifier": "Modifikator",
    "{dice} rolls {faces}": "{dice} zeigt {faces}",
}
GERMAN = Language("de", {english: (german,) for english, german in PHRASES.items()})
RANGES = {
    Band(None, 5): "bis 5|Bis zu 5|5 oder weniger|unter 6|5 ou moins|jusqu’à 5|hasta 5|5 o menos",
    Band(16, None): "ab 16|16 oder mehr|über 15|16 ou plus|16 et plus|à partir de 16|16 o más|más de 15",
    Band(2, 9): "2 bis 9|von 2 bis 9|2 à 9|de 2 à 9|de 2 a 9|del 2 al 9",
    Band(-3, -1): "-3 bis -1",
}
ROLL = "rules: {attack: [{roll: natural = d20}, {damage: 1}]}\n"


@pytest.mark.parametrize(("band", "texts"), RANGES.items())
def test_ranges(band, texts):
    assert {parse_band(text) for text in texts.split("|")} == {band}


@pytest.mark.parametrize(("dice", "mean"), [("2W6", "7"), ("W20", "21/2"), ("2D6+1", "8"), ("w%", "101/2")])
def test_the_dice_command(run, dice, mean):
    assert json.loads(run("dice", dice, "--json").stdout)["mean"] == mean


def test_a_table_is_read_in_one_language_and_shown_in_another(project):
    rows = "{natural 20: A, bis 5: B, 6 à 9: C, ab 16: D, otherwise: E}"
    ruleset = ruleset_in(project({TABLE: f"roll: W20\nmodifier: 0 bis +2\nrows: {rows}"}), "t")
    scene = scene_of(ruleset)
    table = scene.system.crit_table
    assert [scene.outcomes(table)[row] * 20 for row in table.rows] == [1, 5, 4, 4, 6]
    assert [row.label for row in table.rows] == ["Natural 20", "5 or less", "6–9", "16+", "Otherwise"]
    with speaking(GERMAN):
        assert [row.label for row in table.rows] == ["Natürliche 20", "bis 5", "6–9", "16+", "Sonst"]
        assert str(table.rows[1].band) == "5 or less"
        assert scene.system.label("modifier") == "Modifikator"
        assert scene.roll(ScriptedFaces([7])).lines[0].detail == "1W20 zeigt 7"


def test_inputs_lookups_axes_and_names_that_look_like_dice(project):
    system = """
        inputs: {w1: {default: 3, range: 1 bis 9}, more: w1 + 1, damage: 2W6}
        lookups: {w: {rows: {bis 3: W4, ab 4: 2W8}}}
        rules: {attack: [{damage: damage + w(w1) + more + 1w1}]}
        blocks:
          b: {down: {w1: von 2 bis w1 + 1}, across: {more: de 1 a 2}, cell: "{mean_damage}"}
    """
    ruleset = ruleset_in(project({SYSTEM: system}))
    edition = ruleset.edition()
    assert [each.kind for each in edition.system.inputs.values()] == ["number", "number", "dice"]
    assert figure(ruleset, "mean_damage") == 7 + Fraction(5, 2) + 4 + 1
    assert figure(ruleset, "mean_damage with w1=4, damage=W4") == Fraction(5, 2) + 9 + 5 + 1
    block = edition.blocks["b"]
    points = [[value for _, value in axis.points(edition.scene())] for axis in (block.down, block.across)]
    assert points == [[2, 3, 4], [1, 2]]


def renderer_of(root):
    return Renderer(load_project(root, problems := Problems()), problems)


def test_pipe_tables(project):
    page = """
        # P

        | 2W6 | Folge |
        |---|---|
        | bis 6 | A |
        | ab 7 | B |

        | Wer | Chance | Schaden |
        |---|---|---|
        | W | 41,7\xa0% | 2W6 |
    """
    root = project({PAGE: page})
    assert not faults_in(root)
    renderer = renderer_of(root)
    with speaking(GERMAN):
        rolled, typed = (view.grid for view in page_views(renderer, renderer.project.pages["p"]) if view.grid)
    assert rolled.columns[0].html == "2W6"
    assert [row.cells[-1].odds.percent for row in rolled.rows] == ["41,7\xa0%", "58,3\xa0%"]
    assert [column.kind for column in typed.columns] == ["text", "number", "number"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.csv", "Wurf 2W6;Folge\nbis 5;A\n6 bis 9;B\nab 10;C"),
        ("t.md", "| 2D6 | Effet |\n|-|-|\n| 5 ou moins | A |\n| 6 à 9 | B |\n| 10 ou plus | C |"),
        ("t.txt", "Treffer (2W6)\nbis 5 A\n6 bis 9 B\nab 10 C"),
        ("t.txt", "Golpes (2D6)\nhasta 5: A\nde 6 a 9: B\n10 o más: C"),
    ],
)
def test_the_importer(name, text):
    (table,) = import_tables(name, text.encode()).tables
    assert table.roll.lower() == "2d6"
    found = [[row.text for row in table.rows if roll in row.band] for roll in range(2, 13)]
    assert found == [[each] for each in "AAAABBBBCCC"]


def test_an_english_article_starts_no_range():
    (table,) = import_tables("t.txt", b"1 a 10 ft pit\n2 a 5-foot pole\n3 a rope").tables
    assert [row.text for row in table.rows] == ["a 10 ft pit", "a 5-foot pole", "a rope"]


def test_figures():
    with speaking(GERMAN):
        assert figures.chance_text(Fraction(1, 160_000)) == "<0,01\xa0% (1 zu 160.000)"
        assert figures.percent(Bounds(Fraction(41661, 10**5), Fraction(41662, 10**5))) == "41,7\xa0%"
        assert figures.exact(Bounds(Fraction(1231, 1000), Fraction(1232, 1000))) == "1.23"
        assert (show(parse_dice("2d6+1")), str(parse_dice("2W6+1"))) == ("2W6+1", "2d6+1")


def test_no_test_in_the_rules_turns_on_the_language():
    with speaking(GERMAN):
        assert parse("die(1d8) is 'd8' and percent(1/8) is '12.5%'").evaluate({}) is True
        assert show(pickle.loads(pickle.dumps(parse("die(1d8)").evaluate({})))) == "W8"


def test_a_label_keeps_its_case_and_an_inherited_form_lapses_with_its_label(project):
    system = "extends: d20\ninputs: {bonus: {label: Angriffsbonus}, grip: {label: Griff, default: 1}}\n"
    scene = scene_of(ruleset_in(project({SYSTEM: system + ROLL})))
    assert scene.describe(["bonus", "grip", "hp"]) == "Angriffsbonus +3, Griff 1, hit points left 20"


def test_roles_reach_odds_cards_and_grids(project):
    system = """
        inputs:
          aim: {default: +1, role: skill}
          parry: {default: 11, role: defense}
          vigor: {default: 3, role: health}
          harm: {default: d4, role: damage}
        rules: {attack: [{roll: natural = d20}, {when: {natural + aim > parry: {damage: harm}}}]}
        blocks: {b: {down: {parry: 11 to 12}, columns: {Drop: "{drop}"}}}
    """
    settings = "armor_class: descending"
    root = project(
        {SYSTEM: system, "content/settings.yaml": settings, "content/weapons.yaml": "axe: {aim: 4, harm: d6}"}
    )
    assert figure(ruleset_in(root), "drop") == Fraction(1, 4)
    renderer = renderer_of(root)
    assert renderer.project.settings.armor_class.show == "descending"
    edition = renderer.project.ruleset("s").edition()
    card = card_view(renderer, edition, renderer.project.weapons["axe"].modes, wielded=True)
    assert [stat.striptags() for stat in card.stats] == ["+4 to hit", "1d6"]
    (view,) = block_views(renderer, edition, [edition.blocks["b"]])
    assert [view.grid.columns[0].html, *(row.cells[0].html for row in view.grid.rows)] == [
        "Parry",
        "11",
        "12",
    ]
