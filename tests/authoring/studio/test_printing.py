"""What the page is told of pieces and cards. Every plate is said to fit, so no browser is needed."""

import inspect
import re
import subprocess
import sys

import pytest
from printed import THEMES

from critpress.authoring.studio import printing
from critpress.content.prose import text_of
from critpress.problems import ContentError

SETTINGS, TABLE = "content/settings.yaml", "content/tables/t.yaml"
ROWS = "roll: d6\nrows:\n  1-2: Alpha.\n  3: Bravo.\n  4-6: Delta.\n"


def finished(root, message):
    while message and "ask" in message:
        fits = [[20, 235, 0.5] for _ in message["plates"]]
        message = printing.resume(root, message["job"], fits if message["ask"] == "measures" else [0, 0, 0])
    return message


def card(root, row, **more):
    return finished(root, printing.card(root, "t", row, **more))


def said(message):
    return message and text_of(re.sub("<style>.*?</style>", "", "".join(message["plates"])))


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("decks", ["{d: t}", "{d: {tables: [u, t]}}"])
def test_a_rows_card_is_the_one_in_its_deck(project, theme, decks):
    """The long row makes the short one's type smaller."""
    files = {
        TABLE: ROWS.replace("Delta", "A long result. " * 14),
        SETTINGS: f"theme: {theme}\ndecks: {decks}",
    }
    root = project(files | {"content/tables/u.yaml": "roll: d2\nrows: {1: One., 2: Two.}"})
    deck = finished(root, printing.faces(root, "d-deck"))
    assert "Bravo" in said(front := card(root, 1))
    assert {*front["plates"], *card(root, 1, side="back")["plates"]} <= set(deck["plates"])


@pytest.mark.parametrize(
    "table",
    [
        ROWS.replace("1-2", "1"),
        ROWS.replace("1-2", "1-3"),
        ROWS.replace("1-2", "one or two"),
        ROWS.replace("Alpha.", '""'),
        ROWS.replace("d6", "d"),
        "cards:\n- Alpha.\n- {name: Bravo, copies: 2}\n- Delta.",
        "{roll: d3, rows: {1: Alpha., 2: Bravo., 3: Delta.}}",
        "roll: d3\nrows:\n- {text: Alpha., roll: 1}\n- {text: Bravo., roll: 2}\n- {text: Delta., roll: 3}",
        "roll: d3\nroll_columns: [A, B]\nrows: {1 | 1-2: Alpha., 2 | none: Bravo., 3 | 3: Delta.}",
    ],
)
def test_a_row_has_its_card_whatever_is_wrong_with_the_others(project, table):
    root = project({TABLE: table, SETTINGS: "decks: {}"})
    assert "Bravo" in said(card(root, 1))
    assert "Delta" in said(card(root, 2))
    assert card(root, 3) is None


@pytest.mark.parametrize("table", ["rows: [", "", "look_up: Size\nrows: {Small: A., Large: B.}", "roll: d6"])
def test_a_table_with_nothing_to_draw_has_no_card(project, table):
    assert card(project({TABLE: table}), 0) is None


def test_a_card_follows_the_settings_and_fonts_are_sent_once(project):
    root = project({TABLE: ROWS})
    question = printing.card(root, "t", 0)
    assert question["files"]
    assert printing.card(root, "t", 0, known=list(question["files"]))["files"] == {}
    project({SETTINGS: "print: {cards: tarot}"})
    assert card(root, 0)["pages"][0]["height"] == 4.75 * 72


def test_secrets_are_listed_apart_and_marked(project):
    root = project({TABLE: f"secret: yes\n{ROWS}", "content/tables/u.yaml": ROWS})
    listed = {each["name"]: each["secret"] for each in printing.pieces(root)}
    assert (listed["gm/t-deck"], listed["u-deck"]) == (True, False)
    assert not {"t-deck", "gm/u-deck"} & listed.keys()
    assert "GM ONLY" in said(card(root, 0))


def test_a_table_with_a_gap_is_not_printed(project):
    with pytest.raises(ContentError):
        printing.sheets(project({TABLE: ROWS.replace("1-2", "1")}), "t-deck")


def test_nothing_that_a_browser_lacks_is_imported(project):
    script = f"""
import sys, pathlib
sys.modules.update(dict.fromkeys(["PIL", "pikepdf", "weasyprint", "pypdfium2"]))
from critpress.authoring.studio import printing
{inspect.getsource(finished)}
root = pathlib.Path(sys.argv[1])
for piece in printing.pieces(root):
    finished(root, printing.sheets(root, piece["name"]))
finished(root, printing.card(root, "t", 0))
"""
    root = project({TABLE: ROWS, SETTINGS: "print: {cards: {services: [drivethrucards, game-crafter]}}"})
    subprocess.run([sys.executable, "-c", script, root], check=True)
