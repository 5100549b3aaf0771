"""The site in real Chromium."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from browser import DESKTOP, PHONE, browser, page, served, watched_page  # noqa: F401
from playwright.sync_api import expect

# ruff: noqa: F811

KINDS_OF_PAGE = [
    "index.html",
    "systems/sixes.html",
    "systems/margin/d6.html",
    "tables/wounds.html",
    "pages/choosing.html",
    "weapons/index.html",
    "weapons/halberd.html",
    "party/thief.html",
    "lethality/index.html",
    "glossary.html",
    "rulings.html",
    "credits.html",
]
# Links inside a sentence are exempt, as in WCAG. A target may be widened by its ::after box or its label.
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input, select, summary")]
  .filter((each) => each.checkVisibility() && getComputedStyle(each).display !== "inline")
  .filter((each) => {
    const box = (each.closest("label") ?? each).getBoundingClientRect();
    const after = getComputedStyle(each, "::after");
    return ["width", "height"].some((side) => Math.max(box[side], parseFloat(after[side]) || 0) < 43.9);
  })
  .map((each) => each.outerHTML.slice(0, 120))"""
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
QUICK = "title: Quick crits\nroll: d6\nrows:\n  1-5: Maximum damage.\n  6: The foe is {}."


def serious_findings(page):
    options = {"resultTypes": ["violations"], "preload": False}
    violations = Axe().run(page, options=options).response["violations"]
    serious = [each for each in violations if each["impact"] in ("serious", "critical")]
    return [(each["id"], node["html"][:120]) for each in serious for node in each["nodes"]]


@pytest.mark.parametrize(
    ("viewport", "scheme"), [(PHONE, "light"), (DESKTOP, "dark")], ids=["phone", "desktop"]
)
@pytest.mark.slow
def test_every_kind_of_page_fits_and_is_accessible(browser, shipped, viewport, scheme):
    faults = {}
    with watched_page(browser, viewport=viewport, color_scheme=scheme) as page:
        for address in KINDS_OF_PAGE:
            page.goto((shipped / address).as_uri())
            page.evaluate("document.fonts.ready")
            if address in ("systems/sixes.html", "tables/wounds.html"):
                expect(page.locator("#_roll button").last).to_be_attached()
            found = (page.evaluate(OVERFLOW), page.evaluate(SMALL_TARGETS), serious_findings(page))
            if any(found):
                faults[address] = found
    assert faults == {}


def test_long_words_and_many_columns_never_widen_the_page(page, site):
    word, cells = "W" * 70, "| wide cell " * 12
    rows, table = f"rows:\n  3 or less: {word}\n  4+: b", f"{cells}|\n{'|-' * 12}|\n{cells}|"
    out = site(
        {
            "content/settings.yaml": f"title: {word}",
            "content/tables/t.yaml": f"title: {word}\nroll: d6\nmodifier: -2 to 6\n{rows}",
            "content/pages/p.md": f"# {word}\n\n## {word}\n\n## b\n\n{table}\n\n```\n{word}\n```",
        }
    )
    for address in ("index.html", "tables/t.html", "pages/p.html"):
        page.goto((out / address).as_uri())
        assert page.evaluate(OVERFLOW) == 0, address


@pytest.fixture(params=["disk", "sub-path"])
def top(request, shipped):
    if request.param == "disk":
        yield shipped.as_uri() + "/"
    else:
        with served(shipped) as address:
            yield address


def test_search_leads_to_a_row_by_keyboard_alone(page, top):
    page.goto(top + "systems/margin/cleave.html")
    page.keyboard.press("/")
    page.keyboard.type("hamstrng")
    expect(page.locator(".search-results a")).to_have_count(1)
    assert serious_findings(page) == []
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.wait_for_url(top + "tables/wounds.html#wounds-2")
    expect(page.locator("tr:target")).to_contain_text("Half speed")
    expect(page.locator("tr:target")).to_be_in_viewport()


def test_search_finds_rules_weapons_and_terms(page, shipped):
    page.goto((shipped / "index.html").as_uri())
    page.get_by_role("button", name="Search").click()
    wanted = {
        "rapi": "weapons/rapier.html",
        "BAB": "glossary.html#bab",
        "healing lasting": "sixes.html#_at-",
    }
    for query, address in wanted.items():
        page.get_by_role("searchbox").fill(query)
        expect(page.locator(f'.search-results li:first-child a[href*="{address}"]')).to_be_visible()
    page.get_by_role("searchbox").fill("<img src=x> zzz")
    expect(page.locator(".search-status")).to_have_text("Nothing matches “<img src=x> zzz”.")


def test_the_tab_key_reaches_every_control(browser, shipped):
    with watched_page(browser, viewport=DESKTOP) as page:
        page.goto((shipped / "systems/margin/d6.html").as_uri())
        kinds = "a, button, input, select, summary"
        controls = f"[...document.querySelectorAll('{kinds}')].filter((each) => each.checkVisibility())"
        count = page.evaluate(f"(window.unreached = new Set({controls})).size")
        page.evaluate("addEventListener('focusin', (event) => unreached.delete(event.target))")
        for _ in range(count + page.locator(".scroll").count()):
            page.keyboard.press("Tab")
        assert count > 30
        assert page.evaluate("[...unreached].map((each) => each.outerHTML)") == []


def test_menu_terms_and_fractions_work_by_touch_without_javascript(browser, shipped):
    with watched_page(browser, java_script_enabled=False, has_touch=True) as page:
        page.goto((shipped / "index.html").as_uri())
        expect(page.get_by_role("button", name="Search")).to_be_hidden()
        page.get_by_role("button", name="Menu").tap()
        page.locator(".menu").get_by_role("link", name="Sixes").tap()

        meaning = page.get_by_text("The number that the die shows")
        expect(meaning).to_be_hidden()
        page.get_by_role("button", name="natural").first.tap()
        expect(meaning).to_be_in_viewport()
        page.get_by_role("button", name="Close").tap()
        expect(meaning).to_be_hidden()

        fraction = page.locator("#sixes-stunts-12").get_by_text("1/12")
        expect(fraction).to_be_hidden()
        page.get_by_text("Exact fractions").tap()
        expect(fraction).to_be_visible()


def test_the_chosen_theme_is_kept_and_paper_is_always_white(page, shipped):
    def brightness():
        return int(page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]"))

    page.goto((shipped / "glossary.html").as_uri())
    assert brightness() > 200
    page.get_by_role("button", name="light and dark").click()
    page.reload()
    assert brightness() < 50
    page.emulate_media(media="print")
    assert brightness() == 255
    expect(page.locator(".masthead")).to_be_hidden()


def test_the_menu_never_covers_a_target_or_the_focus(page, site):
    out = site({f"content/tables/t{at}.yaml": QUICK.format("dazed") for at in range(4)})
    page.goto((out / "index.html").as_uri())
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="All tables").click()
    expect(page.locator(".menu")).to_be_hidden()
    page.get_by_role("button", name="Menu").click()
    page.keyboard.press("Tab")
    expect(page.locator(".menu a:focus")).to_be_visible()
    page.locator(".menu a").last.press("Tab")
    expect(page.locator(".menu")).to_be_hidden()


def test_the_focus_never_hides_behind_a_sticky_heading(page, site):
    rows = "".join(f"  {at}: Row {at}.\n" for at in range(2, 30))
    table = f"roll: d30\nmodifier: 0 to 3\nrows:\n  1: First.\n{rows}  30+: Last."
    page.goto((site({"content/tables/t.yaml": table}) / "tables/t.html").as_uri())
    expect(page.locator("thead")).to_have_css("position", "sticky")
    page.locator(".row-link").last.focus()
    gap = """document.activeElement.getBoundingClientRect().top
      - document.querySelector("thead").getBoundingClientRect().bottom"""
    for _ in range(29):
        page.keyboard.press("Shift+Tab")
        assert page.evaluate(gap) >= -1


def test_several_columns_of_sentences_are_stacked_on_a_phone(page, site):
    cells = "| The foe staggers back a pace " * 4
    text = f"| d2 | Blade | Point | Club | Fire |\n{'|-' * 5}|\n| 1 {cells}|\n| 2 {cells}|\n\n"
    out = site({"content/pages/p.md": text + "Short ones:\n\n| A | B | C |\n|-|-|-|\n| yes | no | yes |"})
    page.goto((out / "pages/p.html").as_uri())
    cell = page.locator("td.text").nth(3)
    assert cell.evaluate("(cell) => getComputedStyle(cell, '::before').content") == '"Fire"'
    assert cell.bounding_box()["width"] > 300 and cell.bounding_box()["height"] < 50
    assert len({each.bounding_box()["y"] for each in page.locator("table").last.locator("td").all()}) == 1
    assert (page.evaluate(OVERFLOW), serious_findings(page)) == (0, [])
    page.set_viewport_size(DESKTOP)
    expect(cell).to_have_css("display", "table-cell")


def test_safari_is_told_of_the_home_screen(page, site):
    with served(site({"content/tables/t.yaml": QUICK.format("dazed")})) as top:
        page.goto(top + "credits.html")
        expect(page.locator(".colophon")).not_to_contain_text("seven days")
        page.add_init_script("navigator.standalone = false")
        page.reload()
        expect(page.locator(".colophon")).to_contain_text("seven days")
