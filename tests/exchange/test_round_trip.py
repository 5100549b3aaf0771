"""Export then import gives the same text and odds, and text stays text on the way."""

import csv
import io
import json
import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from critpress.exchange.exporting import FORMATS
from critpress.exchange.importing import import_tables
from critpress.exchange.table import LooseRow, LooseTable
from critpress.problems import Place
from critpress.rules.bands import parse_band

HERE = Place("content/tables/t.yaml")
KEEP_EVERY_RANGE = ("markdown", "csv")
AS_TYPED = [
    *[
        "1d6*2 or 1d8*2",
        "- 2 to hit",
        "AC <10",
        "{{name}}",
        "take #2",
        "10. Lose an eye",
        "Touché, ½",
        "Рана",
    ],
    *["=1+1", "+2", "@home", "'=x", "1-5", "3", "d6", "arm | leg", "a -- b", '"Ow," he says; twice', "R&D"],
    *["<b>x</b>", "<script>alert(1)</script>", "[[d4]]", "@UUID[a]{b}", "{@dice d4}", "@{hp} ?{x} #macro"],
    *["Lose; 2", "either \\"],
    "[x](javascript:alert(1))",
]


def table(roll, rows, **more):
    listed = [
        LooseRow(parse_band(band), text if isinstance(text, list) else [text], HERE) for band, text in rows
    ]
    return LooseTable("Deep wounds", HERE, roll, listed, **more)


def there_and_back(name, *tables):
    text = FORMATS[name].write(list(tables))
    return import_tables("t" + FORMATS[name].suffix, text.encode())


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("text", AS_TYPED)
def test_text_survives(name, text):
    (found,) = there_and_back(name, table("1d4", [("1-3", text), ("4", text)])).as_json()["tables"]
    assert found["title"] == "Deep wounds"
    assert [tuple(row.values()) for row in found["rows"]] == [(1, 3, "3/4", text), (4, 4, "1/4", text)]


@pytest.mark.parametrize("name", FORMATS)
def test_emphasis_and_literal_marks_survive(name):
    rows = [("1", "**Bold** and *soft*"), ("2", r"\*stars\*")]
    imported = there_and_back(name, table("1d2", rows))
    assert [row.text for row in imported.tables[0].rows] == [text for _, text in rows]


SIX = range(1, 7)


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize(
    ("roll", "totals", "bands"),
    [
        ("2d6", [a + b for a, b in product(SIX, SIX)], ["4 or less", "5-9", "10+"]),
        ("d66", [10 * a + b for a, b in product(SIX, SIX)], ["11-23", "24-65", "66"]),
        ("1d(66)", range(1, 67), ["1-10", "11-66"]),
        ("1d(66)+1", range(2, 68), ["2-10", "11-67"]),
        ("2dF", [a + b for a, b in product((-1, 0, 1), repeat=2)], ["-2 to -1", "0", "1-2"]),
        ("2d6kh1", [max(pair) for pair in product(SIX, SIX)], ["1-4", "5-6"]),
        ("1d6ro1", [b if a == 1 else a for a, b in product(SIX, SIX)], ["1", "2-6"]),
        ("1d6!", [a + b if a == 6 else a for a, b in product(SIX, SIX)], ["1-3", "4-8", "9+"]),
        ("1d6/2", [a // 2 for a in SIX], ["0", "1-3"]),
    ],
)
def test_odds_survive(name, roll, totals, bands):
    counts = Counter(band for total in totals for band in bands if total in parse_band(band))
    (found,) = there_and_back(name, table(roll, [(band, f"On {band}") for band in bands])).as_json()["tables"]
    odds = {row["text"]: Fraction(row["p"]) for row in found["rows"]}
    assert odds.keys() == {f"On {band}" for band in bands}
    assert odds == {f"On {band}": Fraction(counts[band], len(totals)) for band in bands}
    assert not found["faults"]
    if name in KEEP_EVERY_RANGE:
        assert [(row["lo"], row["hi"]) for row in found["rows"]] == [
            (b.lo, b.hi) for b in map(parse_band, bands)
        ]


@pytest.mark.parametrize("name", FORMATS)
def test_several_tables_with_columns_and_notes(name):
    rows = [("1", ["Ear", "1 day"]), ("2", ["Eye", "never"])]
    pair = [table("1d2", rows, columns=["Wound", "Heals in"], note="1. Roll once.") for _ in range(2)]
    found = there_and_back(name, *pair).tables
    assert [[row.text for row in each.rows] for each in found] == [["Ear | 1 day", "Eye | never"]] * 2
    assert name == "roll20" or [each.note for each in found] == ["1. Roll once."] * 2
    assert name not in KEEP_EVERY_RANGE or found[1].columns == ["Wound", "Heals in"]


def test_roll20_joins_overlaps_and_leaves_out_what_cannot_come_up():
    source = table("1d4", [("1-4", "Drop it."), ("4", "Fall."), ("5", "Never.")])
    assert FORMATS["roll20"].write([source]).splitlines() == [
        "!import-table --Deep-wounds --show",
        "!import-table-item --Deep-wounds --Drop it. --3 --",
        "!import-table-item --Deep-wounds --Drop it. Also: Fall. --1 --",
    ]
    assert any("cannot come up" in remark.message for remark in source.remarks)


def test_foundry_versions_keep_text_in_their_own_field():
    source = [("1", "**Ow**"), ("2+", "AC <10")]
    old, new = (
        json.loads(FORMATS[name].write([table("2d6", source)])) for name in ("foundry-v12", "foundry-v13")
    )
    assert [(r["range"], r["text"]) for r in old["results"]] == [
        ([1, 1], "<strong>Ow</strong>"),
        ([2, 12], "AC &lt;10"),
    ]
    assert [r["description"] for r in new["results"]] == ["<p><strong>Ow</strong></p>", "<p>AC &lt;10</p>"]


def everything():
    return [
        table(
            f"1d{2 * len(AS_TYPED)}", [(f"{2 * n + 1}-{2 * n + 2}", text) for n, text in enumerate(AS_TYPED)]
        )
    ]


def test_csv_holds_no_formula_and_no_date():
    cells = [cell for row in csv.reader(io.StringIO(FORMATS["csv"].write(everything()))) for cell in row]
    assert {"'=1+1", "1 to 2", "'1-5"} <= set(cells)
    assert not [cell for cell in cells if re.match(r"[=+\-@]|\d+-\d+$", cell)]


@pytest.mark.parametrize("name", FORMATS)
def test_no_live_markup_is_exported(name):
    assert not re.search(r"<b>|\[\[d4|@UUID\[|\{@dice", FORMATS[name].write(everything()))


@pytest.mark.parametrize("name", ["markdown", "obsidian", "roll20", "foundry"])
def test_no_script_is_exported(name):
    assert "<script" not in FORMATS[name].write(everything())
