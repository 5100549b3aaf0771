"""The report in real Chromium, inside the site's frame."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from browser import DESKTOP, PHONE, browser, served, watched_page  # noqa: F401

from critpress.build.pipeline import build

# Chart labels that leave the page's column, or run into another.
MISPLACED_LABELS = """() => {
  const column = document.querySelector(".lethality").getBoundingClientRect();
  return [...document.querySelectorAll(".chart")].flatMap(chart => {
    const labels = [...chart.querySelectorAll("text")].map(each => [each, each.getBoundingClientRect()]);
    const meet = (a, b) => a.left < b.right && b.left < a.right
      && a.top + 3 < b.bottom && b.top + 3 < a.bottom;
    return labels
      .filter(([label, box]) => box.left < column.left - 1 || box.right > column.right + 1
        || labels.some(([other, near]) => other !== label && meet(box, near)))
      .map(([label]) => label.textContent);
  });
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("report")
    (root / "content").mkdir()
    (root / "content/settings.yaml").write_text(
        "use: [threat-and-confirm, plain-d6, party, foes, weapons]\narmor_class: {show: both}\n"
        "lethality: {party: [thief, mage], foes: [orc, long], weapons: [mace, longsword]}"
    )
    (root / "content/foes.yaml").write_text(
        "long: {name: Wandering Warlord of the Western Marches and His Many Wolves, attack: {damage: 1d4},"
        " secret: no}"
    )
    build(root, root / "output", "site")
    with served(root / "output") as address:
        yield address


@pytest.mark.parametrize("name", ["index", "threat-and-confirm"])
@pytest.mark.parametrize(("viewport", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")])
def test_it_fits_and_can_be_read(browser, site, name, viewport, scheme):  # noqa: F811
    with watched_page(browser, viewport=viewport, color_scheme=scheme) as page:
        page.goto(f"{site}lethality/{name}.html")
        page.evaluate("document.querySelectorAll('.numbers').forEach(each => each.open = true)")
        page.evaluate("document.fonts.ready")
        assert page.locator(".drawing").count() == page.locator(".drawing + .numbers table").count() > 0
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
        assert page.evaluate(MISPLACED_LABELS) == []
        results = Axe().run(page)
        assert results.violations_count == 0, results.generate_report()
