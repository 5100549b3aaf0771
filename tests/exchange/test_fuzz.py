"""No input gives a traceback, and what is read can always be written."""

import io
import json
import zipfile
from contextlib import suppress

import yaml
from exchange.samples import AWKWARD, TYPED
from exchange.test_word import NUMBERED_ROWS, word_file
from fuzzing import fuzz
from hypothesis import given
from hypothesis import strategies as st

from critpress.content.loose_marks import escape_loose_marks
from critpress.exchange.importing import import_tables
from critpress.problems import ContentError, Fault

NOT_TABLES = ("expected.json", ".gitattributes")
SAMPLES = [path for path in sorted([*TYPED.iterdir(), *AWKWARD.iterdir()]) if path.name not in NOT_TABLES]
NAMES = st.sampled_from(["t.txt", "t.md", "t.csv", "t.yml", "t.json", "t.html"])
ROLLS = "1~1~2~3~4~0~00~1-2~3-4~4-3~5+~2-~-1~1, 3~5-Jan~²~٣~01~１－２"
WORDS = '~~d4~d6~d66~2d6~d6!~d0~1d4-1d4~Roll~Max~Weight~Qty~Level~Total~x2~^~%~Arm~arm~"~-~---'
WORDS += "~Arm ^~**A.** b~Roll on T."
MARKUP = (
    "<b>~</b>~<![~<table>~<tr>~<td>~</table>~<h2>~<ol>~<li>~<pre>~<img src=a>~**~`~[[~]]~{@b x}~&#0;~\\~#~: "
)
CELLS = st.sampled_from("~".join([ROLLS, WORDS, MARKUP]).split("~")) | st.text(max_size=4)
FOUNDRY_AND_ROLL20 = "results range formula text name weight items showplayers _id documentUuid replacement"
FIVETOOLS = "rows colLabels type roll min max exact table diceExpression result row entries"
KEYS = st.sampled_from(f"{FOUNDRY_AND_ROLL20} {FIVETOOLS} 1 2-4 die lower upper qty".split())
DATA = st.recursive(
    CELLS | st.integers(-2, 7) | st.none() | st.booleans() | st.floats() | st.just("table"),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner, max_size=5),
    max_leaves=25,
)


def damaged(data, edits):
    for at, length, text in edits:
        at %= len(data) + 1
        data = data[:at] + text.encode() + data[at + length :]
    return data


def is_split_into(source, name, cells):
    """One cell became the name, less its bold and its stop, and the others are as they were."""
    return any(
        cell.replace("**", "").removesuffix(".") == name.replace("**", "").removesuffix(".")
        and (cells == (rest := source[:at] + source[at + 1 :]) or not any(cells + rest))
        for at, cell in enumerate(source)
    )


def survives(name, data, roll=""):
    with suppress(Fault, ContentError):
        imported = import_tables(name, data, roll)
        assert len(imported.as_json()["tables"]) == len(imported.tables) > 0
        for table, text in zip(imported.tables, imported.files().values(), strict=True):
            written = yaml.load(text.encode(), yaml.CBaseLoader)
            assert written["title"] == escape_loose_marks(table.title)
            rows = written.get("cards") or written["rows"]
            for row, own in zip(rows.values() if isinstance(rows, dict) else rows, table.rows, strict=True):
                row = row if isinstance(row, dict) else {"text": row}
                cells = row.get("text", "")
                cells = cells if isinstance(cells, list) else [cells]
                if "name" in row and len(own.cells) == 1:
                    assert own.text.startswith(f"**{row['name']}") and own.text.endswith(f"** {cells[0]}")
                elif table.kind == "reference":
                    assert cells in (own.cells, own.cells[1:]) or not any(own.cells[1:])
                else:
                    assert cells == own.cells or is_split_into(own.cells, row.get("name", ""), cells)


@fuzz()
@given(
    NAMES,
    st.lists(st.lists(CELLS, max_size=5), max_size=8),
    st.sampled_from([",", "\t", " ", ". ", " | "]),
    st.sampled_from(["", "", "| ", "# ", "## ", "!import-table-item --"]),
    st.sampled_from(["", "d4"]),
)
def test_any_grid(name, rows, separator, start, roll):
    survives(name, "\n".join(start + separator.join(row) for row in rows).encode(), roll)


@fuzz()
@given(NAMES, DATA)
def test_any_data(name, data):
    survives(name, json.dumps(data).encode())


@fuzz()
@given(
    st.sampled_from(SAMPLES), st.lists(st.tuples(st.integers(0, 300), st.integers(0, 9), CELLS), max_size=4)
)
def test_damaged_sample(path, edits):
    survives(path.name, damaged(path.read_bytes(), edits))


@fuzz()
@given(
    st.sampled_from(["word/document.xml", "word/numbering.xml"]),
    st.lists(st.tuples(st.integers(0, 2000), st.integers(0, 9), CELLS), max_size=2),
)
def test_damaged_word_file(part, edits):
    whole = zipfile.ZipFile(io.BytesIO(word_file(NUMBERED_ROWS)))
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name in whole.namelist():
            archive.writestr(name, damaged(whole.read(name), edits if name == part else []))
    survives("t.docx", data.getvalue())


@fuzz()
@given(NAMES, st.sampled_from([b"", b"PK\x03\x04", b"\xd0\xcf\x11\xe0"]), st.binary(max_size=200))
def test_any_bytes(name, start, data):
    survives(name, start + data)
