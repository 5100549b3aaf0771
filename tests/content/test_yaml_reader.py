import json

import pytest
import yaml
from loading import summary

from critpress.content.yaml_reader import read_yaml
from critpress.problems import Problems


def read(text):
    problems = Problems()
    return read_yaml(text, "f.yaml", problems), summary(problems)


@pytest.mark.parametrize(
    "typed",
    ["010", "00", "no", "1:30", "~", "null", "1e3", "+1", "2026-01-01", "1d6*2 or 1d8*2", "AC <10", "Ёж é"],
)
def test_values_stay_as_typed(typed):
    assert read(f"{typed}: {typed}") == ({typed: typed}, [])


def test_the_usual_loader_would_not_keep_them():
    assert yaml.safe_load("[010, 00, no, 1:30, {a: 1, a: 2}]") == [8, 0, False, 90, {"a": 2}]


@pytest.mark.parametrize(
    "typed",
    [
        *("Bleed: 1d4", "**Bold** blow", ">= 10", "take #2", "#1 rule", "{{name}}", "{foe}", "{foe} falls"),
        *("- 2 to hit", "!Ouch", "&more blood", "*Dazed*", "@foe", "`1d6`", "'Tis a scratch", '"Ow" he says'),
    ],
)
def test_text_that_needs_quotes_is_shown_quoted_and_read_on(typed):
    value, (message,) = read(f"rows:\n  1: {typed}\n  2: next\n")
    assert value == {"rows": {"1": typed, "2": "next"}}
    assert message.startswith("2:6 ")
    assert message.endswith(f"put the text in quotes: 1: {json.dumps(typed)}")


@pytest.mark.parametrize(
    "typed", ["Stunned, then prone", "Stunned, damage", "max(1, d6)", "Bleed: 1d4", "take #2"]
)
def test_text_in_braces_is_never_cut(typed):
    value, (message,) = read(f"1: {{text: {typed}, id: x}}")
    assert value == {"1": {"text": typed, "id": "x"}}
    assert message.startswith("1:11 ")
    assert message.endswith(f'1: {{text: "{typed}", id: x}}')


def test_a_hash_in_mid_sentence_is_queried_but_comments_are_not():
    assert read("1: Roll # of dice")[1][0].endswith('"Roll # of dice"')
    assert read("roll: d6 # mine\n1: Ouch. # too soft?\n2: Ouch  # fine")[1] == []


def test_every_row_of_a_long_table_is_reported_in_one_run():
    value, messages = read(
        "".join(f"{face}: **Wound.** It hurts for {face} rounds.\n" for face in range(100))
    )
    assert len(value) == len(messages) == 100


def test_every_value_knows_its_place():
    value, _ = read("# top\nЁж: {é: [x, 'y']}\nb: |\n  text\n")
    places = [text.place for text in (*value["Ёж"]["é"], value["b"])]
    assert [(place.line, place.column) for place in places] == [(2, 10), (2, 14), (4, 3)]


def test_aliases_and_merges():
    value, messages = read("a: &base {x: 1, y: 2}\nb: {<<: *base, y: 3}\n")
    assert (value["b"], messages) == ({"x": "1", "y": "3"}, [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a:\n\tb: 1", "2:1 this line is indented with a tab"),
        ("a: 1\n>= 2: b", '2:2 YAML cannot read this; put the key in quotes: ">= 2":'),
        ("a:\xa01\nb: 2", "1:3 YAML cannot read this no-break space"),
        ("```yaml\na: 1\n```", "1:1 this ``` line was copied"),
        ("a: 1\n---\nb: 2", "3:1 a second document starts here"),
        ("a: 1\nb: \x07", "2:1 this line holds an invisible character"),
    ],
)
def test_unreadable_files(text, expected):
    value, (message,) = read(text)
    assert value is None
    assert message.startswith(expected)
