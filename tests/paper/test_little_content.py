"""Whatever passes `check` builds, however little it says."""

import pytest
from printed import pages, printed, text_in

from critpress.build.pipeline import check

TABLE = {"content/tables/q.yaml": "title: Quick\nroll: d2\nrows: {1: a, 2: b}"}
SHORT = """
extends: d20
rules:
  attack:
    - roll: natural = d20
    - when:
        natural is 20: [{mark: hit}, {mark: crit}, {damage: maximum * 2}]
        natural > 1 and natural + bonus >= ac: [{mark: hit}, {damage: blow}]
"""


@pytest.mark.parametrize("more", ["", "layout: {page: []}"])
def test_a_system_with_only_rules(project, more):
    files = printed(project({"content/systems/short.yaml": SHORT + more}))
    assert "Short" in text_in(pages(files["booklet.pdf"])[2])


@pytest.mark.parametrize("page", ["", "# Notes", "# Notes\n\n---\n", "# Notes\n\n-\n\n>\n"])
def test_a_page_with_no_text_keeps_its_heading(project, page):
    files = printed(project({**TABLE, "content/pages/notes.md": page}), "booklet")
    assert text_in(pages(files["booklet.pdf"])[-1]).startswith("Notes")


def test_a_broken_link_in_a_summary_is_reported_once_at_its_line(project):
    problems = check(project({"content/systems/short.yaml": SHORT + "summary: '[See](gone.md)'"}))
    assert [(each.place.file, each.place.line) for each in problems] == [("content/systems/short.yaml", 9)]
