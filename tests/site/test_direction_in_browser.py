"""What the page's scripts write is read in the right order too."""

import pytest
from browser import browser, page  # noqa: F401

from critpress.build.pipeline import build

LEFT_TO_RIGHT = """(block) => {
  const letters = [], walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT), range = new Range();
  while (walker.nextNode()) for (let at = 0; at < walker.currentNode.length; at++) {
    range.setStart(walker.currentNode, at);
    range.setEnd(walker.currentNode, at + 1);
    letters.push([range.getBoundingClientRect().left, range.toString()]);
  }
  return letters.sort((a, b) => a[0] - b[0]).map(([, letter]) => letter).join("");
}"""


@pytest.mark.parametrize(("language", "first", "last"), [("he", "שבר", "נזק"), ("en", "كسر", "ضرر")])
def test_a_rolled_row_keeps_its_dice_whole(project, page, language, first, last):  # noqa: F811
    table = f"roll: d2\nrows:\n  1-2: {first} 1d6+2 {first} 2-3 {last}"
    root = project({"content/settings.yaml": f"language: {language}", "content/tables/q.yaml": table})
    build(root, root / "output", "site")
    page.goto(next((root / "output").rglob("q*.html")).as_uri())
    page.set_viewport_size({"width": 700, "height": 700})  # so that the words are on one line
    page.click('[data-action="roll"]')
    seen = page.locator(".resolver-text").evaluate(LEFT_TO_RIGHT)
    assert f"{last[::-1]} 2-3 {first[::-1]} 1d6+2 {first[::-1]}" in seen
