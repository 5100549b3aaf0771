import copy
import functools
import operator

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from critpress.authoring.editing.edits import edited, inserted, moved, removed, renamed
from critpress.content.yaml_reader import read_yaml
from critpress.problems import Fault, Problems

TYPED = """\
# heads the file
title:   Wounds  # beside the title
note: |
  Two lines
  # of text

tags: [sharp, "a, b", {deep: [x]}]
empty:
rows:
  # above the first row
  1-5: 'It''s quoted'   # beside a row
  6+:
    text: long and
      folded
    more: {roll: d4, none: []}

# above the list
party:
- name: Ada  # first
  arms:
    - - axe
      - bow
    # above the sling
    - sling
-   name: Bo
- plain
wide: [
  one,  # beside one
  two,
]
last: end"""


def read(text):
    problems = Problems()
    value = read_yaml(text.replace("\r\n", "\n"), "a.yaml", problems)
    assert [str(each) for each in problems if each.severity == "error"] == [], text
    return value


def paths(value, path=()):
    yield path
    if not isinstance(value, str):
        for step in value if isinstance(value, dict) else range(len(value)):
            yield from paths(value[step], (*path, step))


def at(value, path):
    return functools.reduce(operator.getitem, path, value)


def plain(value):
    if isinstance(value, dict):
        return {str(key): plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, list) else str(value)


WORDS = st.text(max_size=6) | st.text("ab1 -#:'\"\n,[{*&|\\\x85", max_size=8) | st.just("one\ntwo\n")
KEYS = WORDS.map(lambda word: f"k{word}")
VALUES = st.recursive(
    WORDS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3), max_leaves=5
)


def lines_outside(text, key):
    """Every line but those of one top-level entry."""
    kept, inside = [], False
    for line in text.splitlines(keepends=True):
        if line[0].isalpha():
            inside = line.startswith(f"{key}:")
        if not inside or line.startswith("#"):
            kept.append(line.removesuffix("\n") if line.startswith("last") else line)
    return kept


@pytest.mark.fuzz
@settings(max_examples=250)
@given(st.data(), st.sampled_from(["\n", "\r\n"]))
def test_any_run_of_edits_reads_back_and_leaves_the_rest_alone(data, newline):
    text = TYPED.replace("\n", newline)
    wanted = plain(read(text))
    for _ in range(3):
        path = data.draw(st.sampled_from(list(paths(wanted))[1:]))
        before, parent, step = text, at(wanted, path[:-1]), path[-1]
        action = data.draw(st.sampled_from(["edit", "remove", "insert", "move"] if path[1:] else ["edit"]))
        index = data.draw(st.integers(0, len(parent) - 1))
        if action == "edit":
            parent[step] = data.draw(VALUES)
            text = edited(text, path, copy.deepcopy(parent[step]))
        elif action == "remove":
            del parent[step]
            text = removed(text, path)
        elif isinstance(parent, dict) and action == "insert":
            key = f"new{len(text)}"
            parent[key] = data.draw(VALUES)
            text = inserted(text, path[:-1], index, {key: parent[key]})
            assert list(at(read(text), path[:-1])).index(key) == index
        elif action == "insert":
            parent.insert(index + 1, data.draw(VALUES))
            text = inserted(text, path[:-1], index + 1, parent[index + 1])
        elif isinstance(parent, dict):
            text = moved(text, path[:-1], list(at(read(text), path[:-1])).index(step), index)
            assert list(at(read(text), path[:-1])).index(step) == index
        else:
            parent.insert(index, parent.pop(step))
            text = moved(text, path[:-1], step, index)
        assert read(text) == wanted
        assert lines_outside(text, path[0]) == lines_outside(before, path[0])
        assert text.count("\n") == text.count(newline)


@pytest.mark.parametrize(
    "path", [path for path in paths(read(TYPED)) if isinstance(at(read(TYPED), path), str)]
)
def test_new_text_takes_the_place_of_the_old_and_of_nothing_else(path):
    old, new = TYPED.split("\n"), edited(TYPED, path, "Fresh").removesuffix("\n").split("\n")
    assert len([line for line in new if line not in old]) == 1
    assert len(old) - len(new) == {"note": 2, "text": 1}.get(path[-1], 0)
    assert "".join(new).count("  # beside") == 3


@pytest.mark.parametrize(
    ("change", "text", "arguments", "wanted"),
    [
        (edited, "", (["a", "b"], 1), "a:\n  b: 1\n"),
        (edited, "# only this", (["a"], True), "# only this\na: true\n"),
        (edited, "a:  # why\nz: 1\n", (["a", "b", 0], "x"), "a:  # why\n  b: [x]\nz: 1\n"),
        (edited, "a: {b: 1}\n", (["a", "c"], "x, y"), 'a: {b: 1, c: "x, y"}\n'),
        (edited, "a: x  # why\n", (["a"], "1\n2"), "a: |-  # why\n  1\n  2\n"),
        (
            edited,
            "a:\n  - x  # 1\n  - z  # 3\n",
            (["a"], ["x", "y", "z"]),
            "a:\n  - x  # 1\n  - y\n  - z  # 3\n",
        ),
        (edited, "a:\n  b: 1  # 1\n  c: 2\n", (["a"], {"b": 5}), "a:\n  b: 5  # 1\n"),
        (edited, "1: a\n1: b\n", ([1], "c"), "1: a\n1: c\n"),
        (edited, "a: &n [x]\nb: *n\n", (["a", 0], "y"), "a: [y]\nb: [x]\n"),
        (
            edited,
            "a: &n {x: [p], y: q}\nb:\n  <<: *n\n  y: r\n",
            (["b", "x", 1], "s"),
            "a: {x: [p], y: q}\nb:\n  x: [p, s]\n  y: r\n",
        ),
        (edited, "a: &n [x]\nb: *n\nc: 1\n", (["c"], 2), "a: &n [x]\nb: *n\nc: 2\n"),
        (removed, "a:  # why\n  - x\n", (["a", 0],), "a: []  # why\n"),
        (removed, "# top\na: 1\n", (["a"],), "# top\n"),
        (removed, "a: 1\n", (["b", "c"],), "a: 1\n"),
        (removed, "- a: 1\n  b: 2\n", ([0, "a"],), "- b: 2\n"),
        (inserted, "r:\n  1: a\n  9: c\n", (["r"], 1, {"2-8": "b"}), "r:\n  1: a\n  2-8: b\n  9: c\n"),
        (inserted, "", (["p"], 0, {"n": "A", "m": 2}), "p:\n  - n: A\n    m: 2\n"),
        (moved, "r:\n  # a\n  - a\n\n  - b  # b\n", (["r"], 0, 1), "r:\n  - b  # b\n\n  # a\n  - a\n"),
        (renamed, "r:\n  1-4: a  # a\n", (["r", "1-4"], "1-5"), "r:\n  1-5: a  # a\n"),
    ],
)
def test_edits_by_hand(change, text, arguments, wanted):
    assert change(text, *arguments) == wanted


@pytest.mark.parametrize("text", ["a: 1\nb: [\n", "a: 1\nb: *bold*\n"])
def test_a_file_that_cannot_be_read_is_not_edited(text):
    with pytest.raises(Fault, match="mend it as text") as raised:
        edited(text, ["a"], 2)
    assert raised.value.place.line > 1
