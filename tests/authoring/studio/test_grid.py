"""The grid's Python: what it shows of a table, and what each change does to the file."""

import textwrap

import pytest

from critpress.authoring.studio import faults, tables

FILE = "content/tables/t.yaml"
NOTED = """\
# Ours, since 2019.
Title: Wounds   # keep it short
roll: 2d6
ours: yes
rows:
  # the usual
  2-6: Winded.
  7-9: {name: Cut, text: Bleeds., damage: 1d4}  # ouch
  10-12: Down.
"""


@pytest.fixture
def table(project):
    class Table:
        def __init__(self, text):
            self.root = project({FILE: text})

        @property
        def text(self):
            return (self.root / FILE).read_text()

        def change(self, *changes):
            (self.root / FILE).write_text(tables.change(self.root, FILE, list(changes))["files"][FILE])
            return self

        def grid(self, language="en"):
            return tables.grid(self.root, FILE, language)

        def column(self, key):
            return [row[key] for row in self.grid()["rows"]]

        def fixes(self):
            return [fix for row in self.grid()["rows"] for fault in row["faults"] for fix in fault["fixes"]]

    return Table


def typed(row, box, value):
    return {"do": "set", "row": row, "box": box, "value": value}


def rolled(roll, *ranges):
    return f"roll: {roll}\nrows:\n" + "".join(f"  {each}: Row {at}.\n" for at, each in enumerate(ranges))


def test_odds_are_the_dice_s_in_the_reader_s_digits(table):
    wounds = table(NOTED)
    assert wounds.column("odds") == ["41.7%", "41.7%", "16.7%"]  # 15, 15 and 6 of 36
    assert wounds.column("share") == [1, 1, 0.4]
    assert wounds.column("more") == [[], ["damage"], []]
    assert wounds.grid("de")["rows"][2]["odds"] == "16,7\xa0%"


def test_a_deck_s_odds_come_from_its_copies(table):
    deck = table("cards:\n  Graze: {text: A nick., copies: 3}\n  Maim: A hand.\n")
    assert deck.column("odds") == ["75%", "25%"]
    assert deck.change(typed(1, "copies", "5")).column("odds") == ["37.5%", "62.5%"]


def test_a_reroll_is_counted_and_has_no_odds_beside_a_gap(table):
    again = table("roll: d4\nrows:\n  1: A.\n  2-3: B.\n  4: {text: Again., again: 0}\n")
    assert again.column("odds")[:2] == ["33.3%", "66.7%"]
    assert again.change(typed(1, "roll", "3")).column("odds") == ["", "", ""]


def test_changes_keep_comments_layout_and_unknown_keys(table):
    changes = typed(0, 0, "Winded: lose a move. "), typed(1, "roll", "7-8"), typed(2, "roll", "9+")
    head = {"do": "head", "key": "title", "value": "Hurts"}, {"do": "head", "key": "secret", "value": True}
    assert table(NOTED).change(*changes, *head, typed(2, "name", "Felled")).text == textwrap.dedent("""\
        # Ours, since 2019.
        Title: Hurts   # keep it short
        roll: 2d6
        ours: yes
        secret: true
        rows:
          # the usual
          2-6: "Winded: lose a move."
          7-8: {name: Cut, text: Bleeds., damage: 1d4}  # ouch
          9+:
            name: Felled
            text: Down.
        """)


def test_a_range_may_pass_through_another_s_as_it_is_typed(table):
    d12 = table(rolled("d12", "1", "2-11", "12"))
    for value in ("", "1"):
        assert d12.change(typed(2, "roll", value)).column("cells") == [["Row 0."], ["Row 1."], ["Row 2."]]
    assert d12.column("roll") == ["1", "2-11", "1"]
    assert d12.column("odds") == ["", "83.3%", ""]
    assert d12.change(typed(2, "roll", "12")).text == rolled("d12", "1", "2-11", "12")


def test_two_cards_may_have_one_name(table):
    deck = table("cards:\n  Graze: A nick.\n  Maim: A hand.\n").change(typed(1, "name", "Graze"))
    assert deck.column("name") == ["Graze", "Graze"]
    assert deck.change(typed(1, "name", "Grazed")).column("name") == ["Graze", "Grazed"]


@pytest.mark.parametrize(
    ("text", "odds", "mended"),
    [
        (
            rolled("d6", "1-2", "5-6"),
            ["33.3%", "33.3%"],
            [["1-4", "5-6"], ["1-2", "3-6"], ["1-2", "3-4", "5-6"]],
        ),
        (rolled("d6", "2-6"), ["83.3%"], [["1-6"], ["1", "2-6"]]),
        (
            rolled("d6", "1-3", "3-5", "6"),
            ["", "", "16.7%"],
            [["1-3", "4-5", "6"], ["1-2", "3-5", "6"], ["1-3", "3-5", "6"]],
        ),
        (rolled("d4", "1-4", "5-6"), ["100%", "0%"], [["1-4", "5-6"]]),
        (rolled("d8", "1-4", "5-6"), ["50%", "25%"], [["1-4", "5-6"], ["1-4", "5-8"], ["1-4", "5-6", "7-8"]]),
        (rolled("d66", "11-16", "22-66"), ["16.7%", "80.6%"], [["11-21", "22-66"], ["11-16", "21-66"]]),
    ],
)
def test_each_fix_of_a_flaw_leaves_a_sound_table(table, text, odds, mended):
    assert table(text).column("odds") == odds
    for fix, ranges in zip(table(text).fixes(), mended, strict=False):
        fixed = table(text).change(*fix["changes"])
        assert fixed.column("roll") == ranges
        if fix["kind"] == "row":
            fixed.change(typed(fix["changes"][0]["row"], 0, "New."))
        assert faults.found(fixed.root) == []
    assert len(table(text).fixes()) >= len(mended)


def test_a_fault_stands_at_its_row_or_above_the_grid(table):
    shown = table("rows:\n  1-x: A.\n  2: B.\nroll: d\n").grid()
    assert [len(row["faults"]) for row in shown["rows"]] == [1, 0]
    assert [each["line"] for each in shown["faults"]] == [4]


def test_rows_are_added_moved_and_removed(table):
    wounds = table(NOTED).change({"do": "move", "row": 2, "to": 1})
    assert wounds.column("roll") == ["2-6", "7-9", "10-12"]
    assert wounds.column("cells") == [["Winded."], ["Down."], ["Bleeds."]]
    wounds.change({"do": "move", "row": 0, "to": 1})
    assert wounds.column("roll") == ["2-4", "5-9", "10-12"]
    wounds.change({"do": "remove", "row": 1}, {"do": "insert", "row": 1}, {"do": "insert", "row": 3})
    assert wounds.column("roll") == ["2-4", "5-9", "10-12", "13"]
    assert "damage: 1d4}  # ouch" in wounds.text


def test_a_table_can_be_emptied_and_filled_again(table):
    one = table(rolled("d2", "1-2")).change({"do": "remove", "row": 0})
    assert one.grid()["rows"] == []
    assert one.change({"do": "insert", "row": 0}, typed(0, 0, "Back.")).column("cells") == [["Back."]]


def test_columns_are_added_and_removed(table):
    wounds = table(NOTED).change(
        {"do": "heading", "column": 1, "value": "Lasts"}, typed(1, 1, "A day, or so")
    )
    assert wounds.grid()["headings"] == ["", "Lasts"]
    assert wounds.column("cells") == [["Winded.", ""], ["Bleeds.", "A day, or so"], ["Down.", ""]]
    assert faults.found(wounds.root) == []
    wounds.change({"do": "remove-column", "column": 1}, {"do": "heading", "column": 0, "value": ""})
    assert wounds.column("cells") == [["Winded."], ["Bleeds."], ["Down."]]
    assert faults.found(wounds.root) == []


@pytest.mark.parametrize("text", [rolled("d4", 1, 2), "roll: d4\nrows:\n- {roll: 1, text: A}\n- roll: 2\n"])
def test_a_block_from_a_spreadsheet_grows_the_table(table, text):
    block = '2\t"Say ""ow""\r\ntwice"\tA day\r\n1\t"Cut\tdeep"\t\r\n3-4\t6" of steel\tA week\r\n'
    pasted = table(text).change({"do": "paste", "row": 0, "boxes": ["roll", "name", 0], "value": block})
    assert pasted.column("roll") == ["2", "1", "3-4"]
    assert pasted.column("name") == ['Say "ow"\ntwice', "Cut\tdeep", '6" of steel']
    pasted = table(text).change({"do": "paste", "row": 1, "boxes": [0], "value": block})
    assert pasted.column("roll") == ["1", "2", "3", "4"]
    assert pasted.column("cells")[3] == ["3-4", '6" of steel', "A week"]


def test_a_range_and_its_result_skip_the_name(table):
    paste = {"do": "paste", "row": 0, "boxes": ["roll", "name", 0], "value": '1-2\t"Run," he says.\n'}
    assert table(rolled("d2", 1)).change(paste).column("cells") == [['"Run," he says.']]


@pytest.mark.parametrize(
    "text",
    [
        "roll: d2\nrows:\n  1: &same Hit.\n  2: *same\n",
        "roll: d2\nrows:\n  1: Bleed: 1d4\n  2: B.\n",
        "roll: d2\nrows:\n  1: A.\n  1: B.\n",
        "roll: d2\nrows:\n  1-2: {text: {a: b}}\n",
        "roll: d2\nrows: words\n",
        "- a list\n",
    ],
)
def test_what_the_grid_cannot_show_is_left_as_text(table, text):
    assert "rows" not in table(text).grid()
