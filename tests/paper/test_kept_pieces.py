"""A piece comes from the cache only if nothing about it has changed, and nothing went wrong with it."""

import re
from pathlib import Path

import pytest
from printed import pages, printed, text_in

from critpress.paper.fitting.fitter import Fitter
from critpress.paper.pdf.typeset import Batch, typeset
from critpress.problems import Fault, Problems

TABLE = {"content/tables/t.yaml": "roll: d2\nrows: {1: One., 2: Two.}"}


def mark(data):
    return re.search(r"rev\.(\w{5})", "".join(map(text_in, pages(data))))[1]


def test_an_unchanged_piece_is_not_laid_out_again(project, monkeypatch):
    root = project(TABLE)
    first = printed(root, "handout")
    monkeypatch.delattr(Fitter, "fit")
    assert printed(root, "handout") == first


def test_swapping_which_variant_is_ours_changes_the_booklet_and_its_mark(project):
    system = "extends: plain-d6\nvariants:\n  a: {title: Alpha, text: A., ours: %s}\n"
    system += "  b: {title: Beta, text: B., ours: %s}"
    before, after = (
        printed(project({"content/systems/s.yaml": system % flags}), "booklet")["booklet.pdf"]
        for flags in (("no", "yes"), ("yes", "no"))
    )
    assert "Alpha(ours)A.Beta.B." in "".join(map(text_in, pages(after)))
    assert mark(before) != mark(after)


def test_a_row_that_is_only_on_the_rules_sheet_changes_the_mark(project):
    table = "roll: d2\nmodifier: 0 to 2\nrows: {1: One., 2: Two., 3+: %s}"
    before, after = (
        printed(project({"content/tables/t.yaml": table % text}), "deck")["t-deck.pdf"]
        for text in ("A.", "B.")
    )
    assert mark(before) != mark(after)


def test_a_warning_about_the_styles_is_given_by_every_build(project):
    root = project(TABLE | {"templates/print/custom.css": "p { colour: red }"})
    for _ in range(2):
        printed(root, "handout", problems := Problems())
        assert any("colour" in each.message for each in problems)


def test_a_font_that_could_not_be_read_once_is_tried_again(tmp_path):
    css = "@font-face {font-family: a; src: url(f)} body {font-family: a}"
    batch = Batch("<p id=layer-0>", 1, css, (("f", str(font := tmp_path / "font")),), ())
    with pytest.raises(Fault, match="would be missing"):
        typeset(batch)
    font.write_bytes(next(Path(__file__).parents[2].glob("templates/fonts/*.ttf")).read_bytes())
    assert typeset(batch).ignored == []
