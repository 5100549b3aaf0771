"""No input gives a traceback, and what is read can always be written."""

import json
from contextlib import suppress
from pathlib import Path

import yaml
from fuzzing import fuzz
from hypothesis import given
from hypothesis import strategies as st

from critpress.content.loose_marks import escape_loose_marks
from critpress.exchange.importing import import_tables
from critpress.exchange.writers import project
from critpress.problems import ContentError, Fault

NOT_TABLES = ("expected.json", ".gitattributes")
SAMPLES = [
    path for path in sorted((Path(__file__).parent / "typed").iterdir()) if path.name not in NOT_TABLES
]
NAMES = st.sampled_from(["t.txt", "t.md", "t.csv", "t.yml", "t.json"])
ROLLS = "1~1~2~3~4~0~00~1-2~3-4~4-3~5+~2-~-1~1, 3~5-Jan~²~٣"
WORDS = '~~d4~d6~d66~2d6~d6!~d0~1d4-1d4~Roll~Max~Weight~%~Arm~arm~"~-~---'
MARKUP = "<b>~</b>~<![~<table>~<tr>~<td>~**~`~[[~]]~{@b x}~&#0;~\\~#~: "
CELLS = st.sampled_from("~".join([ROLLS, WORDS, MARKUP]).split("~")) | st.text(max_size=4)
FOUNDRY_AND_ROLL20 = "results range formula text name weight items showplayers _id"
FIVETOOLS = "rows colLabels type roll min max exact table diceExpression result row entries"
KEYS = st.sampled_from(f"{FOUNDRY_AND_ROLL20} {FIVETOOLS}".split())
DATA = st.recursive(
    CELLS | st.integers(-2, 7) | st.none() | st.booleans() | st.floats() | st.just("table"),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner, max_size=5),
    max_leaves=25,
)


def survives(name, data, roll=""):
    with suppress(Fault, ContentError):
        imported = import_tables(name, data, roll)
        assert len(imported.as_json()["tables"]) == len(imported.tables) > 0
        for table in imported.tables:
            written = yaml.load(project.write(table).encode(), yaml.CBaseLoader)
            rows = written["rows"]
            cells = list(rows.values()) if isinstance(rows, dict) else [row["text"] for row in rows]
            assert cells == [row.cells if len(row.cells) > 1 else row.text for row in table.rows]
            assert written["title"] == escape_loose_marks(table.title)


@fuzz()
@given(
    NAMES,
    st.lists(st.lists(CELLS, max_size=5), max_size=8),
    st.sampled_from([",", "\t", " ", ". ", " | "]),
    st.sampled_from(["", "", "| ", "# ", "!import-table-item --"]),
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
    data = path.read_bytes()
    for at, length, text in edits:
        at %= len(data) + 1
        data = data[:at] + text.encode() + data[at + length :]
    survives(path.name, data)


@fuzz()
@given(NAMES, st.sampled_from([b"", b"PK\x03\x04", b"\xd0\xcf\x11\xe0"]), st.binary(max_size=200))
def test_any_bytes(name, start, data):
    survives(name, start + data)
