"""The home page, as a player uses it on a phone."""

# ruff: noqa: F811 (the browser fixtures are imported)
import shutil
from collections import Counter

import pytest
from axe_playwright_python.sync_playwright import Axe
from browser import DESKTOP, browser, page, served, watched_page  # noqa: F401
from engines import engine, tab  # noqa: F401
from playwright.sync_api import expect
from resolver.bench import EXAMPLES, ROOT, enter, make_bench, press, shown_steps

from critpress.build.pipeline import build
from critpress.views.colours import contrast

READY = '.resolver[aria-busy="false"]'
SMALL_PHONE = {"width": 360, "height": 640}
GAMES = sorted(path.parents[1].name for path in ROOT.glob("examples/*/content/party.yaml"))
THEMES = sorted(path.parent.name for path in ROOT.glob("templates/themes/*/site.css"))
# Each weapon, and each roll on one, is tapped after a target. The last key answers any question.
_CRITS = """async () => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const isInView = (part) => {
        const { left, right, top, bottom } = part.getBoundingClientRect();
        const seen = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
        return scrollY === 0 && bottom <= innerHeight && right <= innerWidth && part.contains(seen);
    };
    const crits = [];
    for (let at = 0; at < all(".resolver-weapons button").length; at += 1) {
        const crit = { taps: [], hidden: [] };
        const tap = (button) => {
            (isInView(button) ? crit.taps : crit.hidden).push(button.textContent);
            button.click();
        };
        all(".resolver-targets button:not(.resolver-swap)").slice(0, 1).forEach(tap);
        tap(all(".resolver-weapons button")[at]);
        const keys = () => all(".resolver-stage > :is(.resolver-keys, .resolver-options) button");
        while (keys().length && crit.taps.length < 9) tap(keys().at(-1));
        const parts = all(".resolver-stage > :is(.resolver-verdict, .resolver-row)").slice(0, 2);
        crit.hidden.push(...parts.filter((part) => !isInView(part)).map((part) => part.textContent));
        crit.result = document.querySelector(".resolver-stage").innerText;
        crit.isCrit = all('[data-kind="mark"]').some((mark) => /[CK]rit/.test(mark.innerText));
        crit.isAsking = all(".resolver-stage > .resolver-ask").length > 0;
        crits.push(crit);
        document.querySelector(".resolver-back").click();
        scrollTo(0, 0);
    }
    return crits;
}"""
_SMALL_TARGETS = """() => [...document.querySelectorAll(".resolver :is(a, button, input, select, summary)")]
    .filter(each => each.checkVisibility())
    .filter(each => Math.min(each.offsetWidth, each.offsetHeight) < 44 && !each.matches(".resolver-dice"))
    .map(each => each.outerHTML)"""
_CUT_NAMES = """() => [...document.querySelectorAll(".resolver select")].flatMap((list) => {
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    const { fontSize, fontFamily } = getComputedStyle(list);
    pen.font = `${fontSize} ${fontFamily}`;
    const arrowAndPadding = 34;
    const names = list.checkVisibility() ? [...list.options].map((option) => option.text) : [];
    return names.filter((name) => pen.measureText(name).width > list.clientWidth - arrowAndPadding);
})"""
# Each piece of text, with its colour and that of the grounds behind it, laid one on another.
_COLOURS = """() => {
    const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    const paint = (colour) => {
        pen.fillStyle = colour;
        pen.fillRect(0, 0, 1, 1);
        const [red, green, blue] = pen.getImageData(0, 0, 1, 1).data;
        return `#${((red << 16) | (green << 8) | blue).toString(16).padStart(6, "0")}`;
    };
    const ground = (part) => {
        if (part.parentElement) ground(part.parentElement);
        return paint(getComputedStyle(part).backgroundColor);
    };
    const hasWords = (part) => [...part.childNodes].some((each) => each.data?.trim());
    return [...document.querySelectorAll(".resolver *")]
        .filter((part) => part.checkVisibility() && (hasWords(part) || part.matches("select, [type=text]")))
        .map((part) => [part.textContent, ground(part), paint(getComputedStyle(part).color)]);
}"""
DUEL = """
    title: Duel
    inputs:
      bonus: {label: Attack bonus, default: +0, range: -9 to +9}
      ac: {label: AC, default: 12, range: 5 to 20}
      damage: 1d4
    rules:
      attack:
        - {roll: natural = d20, as: Attack roll}
        - when:
            natural is 20: [{mark: crit}, {damage: highest(damage) + 20 + bonus - ac}, {roll_on: blows}]
            natural + bonus >= ac: [{mark: hit}, {damage: 3}]
            otherwise: {say: A miss.}
    tables:
      blows:
        roll: d2
        rows: {1-2: {name: Gash, text: It aches for 1d4+10 days., effect: {bleed: 2}, steps: {do: attack}}}
"""
SMALL = {
    "systems/duel.yaml": DUEL,
    "party.yaml": "ada: {attack: {bonus: +2}, weapons: [axe, pin]}\nbo: {weapons: pin}",
    "weapons.yaml": "axe: {damage: 1d8}\npin: {damage: 1d2}",
    "foes.yaml": "secret: no\nrat: {defense: {ac: 10}}\nknight: {defense: {ac: 18}}",
    "tables/omens.yaml": "cards:\n  Crow: {text: Ill., copies: 3}\n  Dove: Well.\n  Owl: Odd.",
    "tables/luck.yaml": "roll: d6\nmodifier: -60 to 60\nrows: {0 or less: Dire., 1+: Fair.}",
    "tables/loot.yaml": """
        roll: d3
        put_back: no
        columns: [Find, Worth]
        rows: {1-2: [Ring, Much], 3: [Rag, Little]}
    """,
}


def built(root, files, with_shipped=False):
    make_bench(root, files, with_shipped)
    build(root, root / "output", only="site")
    return root / "output"


@pytest.fixture(scope="module")
def small(tmp_path_factory, private_cache):
    return built(tmp_path_factory.mktemp("small"), SMALL)


def visit(page, site, address="index.html"):
    page.goto(f"{site.as_uri()}/{address}")
    page.wait_for_selector(READY)
    page.evaluate("document.fonts.ready")


def count_taps(browser, site):
    """Gives how many crits were resolved."""
    count = 0
    with watched_page(browser, viewport=SMALL_PHONE, reduced_motion="reduce") as page:
        visit(page, site)
        values = "(all, key) => all.map(each => each.dataset[key])"
        systems = page.eval_on_selector_all(".resolver-system option", values, "id")
        for member in filter(None, page.eval_on_selector_all("[data-character]", values, "character")):
            visit(page, site, f"index.html?attacker={member}")
            for system in systems:
                page.select_option(".resolver-system", system, force=True)
                page.wait_for_selector(READY)
                crits = page.evaluate(_CRITS)
                assert crits, (member, system)
                for crit in crits:
                    about = (member, system, crit)
                    assert len(crit["taps"]) <= 3 and not crit["hidden"] and not crit["isAsking"], about
                    assert crit["isCrit"], about
                count += len(crits)
    return count


@pytest.fixture(scope="module")
def everything(tmp_path_factory, private_cache):
    """The shipped content, each example system, and one in which a crit brings a choice."""
    settings = f"use: [{', '.join(EXAMPLES)}]\nin_play: {{cleaving: {{variants: [cleave]}}}}"
    files = {"settings.yaml": settings, "systems/cleaving.yaml": "extends: margin\ntitle: Cleaving"}
    return built(tmp_path_factory.mktemp("everything"), files, with_shipped=True)


def test_a_crit_takes_three_taps_and_no_scrolling_under_each_shipped_system(browser, everything):
    assert count_taps(browser, everything) > 90


def test_a_variant_is_played_beside_its_own_table(everything, page):
    visit(page, everything, "systems/margin.html?attacker=party-fighter&target=foe-orc")
    page.select_option("#_resolver-variant", label="Softer multiples")
    page.wait_for_url("**/softer.html?*")
    page.wait_for_selector(READY)
    expect(page.locator(".resolver-head")).to_be_in_viewport()
    press(page, "I rolled a crit")
    enter(page, 9, 2, 1)
    assert page.inner_text(".resolver-text") == page.inner_text(".rolled .text") == "Rolled × 2"
    page.go_back()
    assert page.input_value("#_resolver-variant") == "none"


@pytest.mark.parametrize("name", ["margin", "checklist", "sixes"])
def test_names_are_whole_on_a_narrow_screen(everything, page, name):
    visit(page, everything, f"systems/{name}.html")
    for width in (320, 360):
        page.set_viewport_size({"width": width, "height": 640})
        assert page.evaluate(_CUT_NAMES) == [], width
        spills = "fields => fields.filter(each => each.offsetWidth > each.parentElement.offsetWidth).length"
        assert page.eval_on_selector_all(".resolver-number", spills) == 0, width


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_a_crit_takes_three_taps_in_each_example_game(browser, tmp_path, game):
    shutil.copytree(ROOT / "examples" / game / "content", tmp_path / "content")
    assert count_taps(browser, built(tmp_path, {})) > 1


def test_the_main_path_in_each_browser(small, tab):
    def tap(selector):
        tab.wait_for_selector(f".resolver:not(.resolver-resting) {selector}")
        tab.click(selector)

    with served(small) as top:
        tab.goto(top + "index.html")
        tap('[data-character="party-ada"]')
        tab.reload()
        tap(".resolver-targets button")
        tap(".resolver-weapons button")
        # The axe's 8, and a margin of 20 + 2 - 10.
        assert tab.inner_text(".resolver-figure b") == "20"
        assert tab.inner_text(".resolver-name") == "Gash"
        assert tab.evaluate("scrollY") == 0
        tap(".resolver-dice")
        assert 11 <= int(tab.inner_text(".resolver-dice b").strip(" =")) <= 14
        tap(".resolver-offer .resolver-options button:last-child")
        assert tab.inner_text(".resolver-figure b") == "20"
        tap(".resolver-back")
        tap('[data-mode="tables"]')
        tap('[data-id="luck"]')
        tab.wait_for_selector(".resolver-row")
        tap(".resolver-number input")
        tab.fill(".resolver-number input", "40")
        tap(".resolver-sign")
        tap('[data-action="roll"]')
        assert tab.evaluate("document.querySelector('.resolver-number input').value") == "−40"
        assert tab.inner_text(".resolver-text") == "Dire."


def test_a_character_is_picked_once_for_the_whole_site(small, page):
    visit(page, small, "systems/duel.html")
    page.get_by_label("Attacker").select_option(label="Ada")
    visit(page, small, "systems/duel.html?target=foe-rat")
    assert page.get_by_label("Attacker").input_value() == "party-ada"
    for attacker in ("foe-rat", ""):  # trying another out is no change of character
        page.get_by_label("Attacker").select_option(attacker)
        visit(page, small, "systems/duel.html")
        assert page.get_by_label("Attacker").input_value() == "party-ada"
    visit(page, small)
    assert page.locator(".resolver-weapon").all_inner_texts() == ["Axe", "Pin"]
    assert page.locator(".resolver").bounding_box()["y"] < page.locator("h1").bounding_box()["y"]
    press(page, "Ada")
    press(page, "Bo")
    visit(page, small, "systems/duel.html")
    assert page.get_by_label("Attacker").input_value() == "party-bo"
    visit(page, small, "index.html?attacker=party-gone")
    expect(page.locator(".resolver-notices")).to_contain_text("attacker=party-gone")
    assert page.inner_text(".resolver-character") == "Bo"


def test_an_extra_attack_takes_another_target_and_keeps_what_came_before(small, page):
    visit(page, small, "index.html?attacker=party-ada")
    press(page, "Knight")
    press(page, "Pin")
    assert page.inner_text(".resolver-figure b") == "6"
    assert page.inner_text(".resolver-effects") == "Target bleeds 2 a round"
    page.locator(".resolver-dice").press("Enter")
    days = page.inner_text(".resolver-dice")
    enter(page, 8)
    assert page.inner_text(".resolver-figure") == "6 damage (6 + 0)"
    press(page, "Undo")
    press(page, "Undo")
    page.locator(".resolver-offer").get_by_label("Target").select_option(label="Rat")
    enter(page, 8)
    lines = page.locator(".resolver-attacks p").all_text_contents()
    assert lines == ["Knight Crit 6 damage", "Rat Hit 3 damage"]
    assert page.inner_text(".resolver-dice") == days != "1d4+10"
    press(page, "Done")
    assert page.inner_text('.resolver-targets [aria-pressed="true"]') == "Knight"


def test_the_browsers_back_closes_a_result_and_is_never_spent_on_nothing(small, page):
    visit(page, small, "systems/duel.html")
    visit(page, small, "index.html?attacker=party-ada")
    home = page.locator(".resolver-home")
    for presses, view in [(["Axe"], "attack"), (["Axe", "Back", "Tables", "Loot"], "tables")]:
        for name in presses:
            press(page, name)
        page.evaluate("history.back()")
        expect(home).to_have_attribute("data-view", view)
    for name in ("Loot", "Back"):
        press(page, name)
    page.evaluate("history.back()")
    page.wait_for_url("**/duel.html*")


def test_an_unlisted_target_is_given_by_its_defense(small, page):
    visit(page, small, "index.html?attacker=party-ada")
    for name in ("AC…", "15", "Axe"):
        press(page, name)
    assert (page.text_content(".resolver-caption"), page.inner_text(".resolver-figure b")) == (
        "Axe · AC 15",
        "15",
    )


def draw(page, times):
    script = """times => Array.from({length: times}, () => {
        document.querySelector('[data-action="roll"]').click();
        return document.querySelector(".resolver-cell p:not(.resolver-heading)").textContent;
    })"""
    return page.evaluate(script, times)


def test_cards_are_put_back_or_stay_out_until_the_deck_is_used_up(small, page):
    visit(page, small, "index.html?attacker=party-ada")
    press(page, "Tables")
    press(page, "Omens")
    page.wait_for_selector(".resolver-row")
    assert any(draw(page, 5).count("Crow") != 3 for _ in range(30))
    page.get_by_label("No repeats").check()
    rounds = [draw(page, 5) for _ in range(100)]
    assert all(Counter(each) == {"Crow": 3, "Dove": 1, "Owl": 1} for each in rounds)
    # A fair shuffle puts a crow fourth 60 times in 100, and this is five standard deviations.
    assert 35 <= [each[3] for each in rounds].count("Crow") <= 85
    first = draw(page, 1)
    assert "shuffled" in page.inner_text(".resolver-stage")
    visit(page, small, "tables/omens.html")
    assert "4 cards left" in page.inner_text(".resolver-pile")
    assert Counter(first + draw(page, 4)) == {"Crow": 3, "Dove": 1, "Owl": 1}
    press(page, "Shuffle")
    assert "5 cards left" in page.inner_text(".resolver-pile")


def test_a_table_that_is_not_put_back_starts_so_and_heads_its_columns(small, page):
    visit(page, small, "tables/loot.html")
    assert all(sorted(draw(page, 2)) == ["Rag", "Ring"] for _ in range(10))
    assert page.locator(".resolver-cell .resolver-heading").all_text_contents() == ["Find", "Worth"]


def test_a_systems_table_is_drawn_with_no_attack(small, page):
    visit(page, small, "index.html?attacker=party-ada")
    press(page, "Tables")
    press(page, "Blows")
    expect(page.locator(".resolver-name")).to_have_text("Gash")
    assert [step["kind"] for step in shown_steps(page)] == ["roll", "row"]
    page.click(".resolver-key")
    assert "Gash" in page.inner_text("tr:target")


def test_a_project_with_no_party_or_no_system_has_a_page_to_suit(tmp_path, page):
    visit(page, built(tmp_path / "a", {"systems/duel.yaml": DUEL}))
    assert not page.locator(".resolver-character, .resolver-party").locator("visible=true").count()
    press(page, "Raise Attack bonus")
    press(page, "14")
    page.locator(".resolver-weapon").press("Enter")
    assert page.inner_text(".resolver-figure b") == "11"
    tables = {name: text for name, text in SMALL.items() if name.startswith("tables/")}
    visit(page, built(tmp_path / "b", tables))
    assert page.locator(".resolver button:visible").all_inner_texts() == ["Loot", "Luck", "Omens"]
    visit(page, built(tmp_path / "c", {"tables/omens.yaml": SMALL["tables/omens.yaml"]}))
    assert page.locator(".resolver button:visible").all_inner_texts() == ["Draw a card"]
    reference = built(tmp_path / "d", {"tables/burns.yaml": "look_up: Excess\nrows: {1+: Ash}"})
    assert "_resolver" not in (reference / "index.html").read_text(encoding="utf-8")


def test_it_plays_with_storage_switched_off(small, page):
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw new Error('off'); }})")
    visit(page, small)
    for name in ("Ada", "Rat", "Axe"):
        press(page, name)
    assert page.inner_text(".resolver-figure b") == "20"


@pytest.mark.parametrize(
    ("viewport", "scheme"), [({"width": 320, "height": 640}, "dark"), (DESKTOP, "light")]
)
def test_each_view_is_accessible_and_fits(small, browser, viewport, scheme):
    with watched_page(browser, viewport=viewport, color_scheme=scheme, reduced_motion="reduce") as page:
        visit(page, small)
        for name in ("Ada", "Axe", "Back", "Tables", "Loot"):
            press(page, name)
            page.wait_for_selector(READY)
            assert page.evaluate(_SMALL_TARGETS) == []
            assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
            assert Axe().run(page, ".resolver", {"preload": False}).response["violations"] == [], name


def test_the_roll_button_stays_under_the_pointer_when_typing_clears_a_result(small, browser):
    with watched_page(browser, viewport={"width": 1280, "height": 720}) as page:
        visit(page, small, "systems/duel.html?ac=5")
        press(page, "I rolled a crit")
        enter(page, 1, 20, 1)
        page.get_by_label("AC", exact=True).first.fill("99")
        page.evaluate("scrollTo(0, 9999)")
        roll = page.locator('[data-action="roll"]')
        roll.scroll_into_view_if_needed()
        box = roll.bounding_box()
        page.mouse.move(box["x"] + 20, box["y"] + 20)
        page.mouse.down()
        assert (roll.bounding_box(), shown_steps(page)) == (box, [])
        page.mouse.up()
        assert shown_steps(page)[0]["label"] == "Attack roll"
        assert page.inner_text(".resolver-notices") == "AC must be from 5 to 20."


@pytest.mark.parametrize("theme", THEMES)
def test_every_word_stands_out_from_its_ground(tmp_path, browser, theme):
    """Axe passes over text of the very colour of its ground, taking it to be hidden on purpose."""
    site = built(tmp_path, {**SMALL, "settings.yaml": f"theme: {theme}"})
    with watched_page(browser, reduced_motion="reduce") as page:

        def look(*presses):
            for name in presses:
                press(page, name)
                page.wait_for_selector(READY)
                for scheme in ("light", "dark"):
                    page.emulate_media(color_scheme=scheme)
                    words = page.evaluate(_COLOURS)
                    faint = [each for each in words if contrast(*each[1:]) < 4.5]
                    assert words and not faint, (name, scheme)

        visit(page, site)
        look("Ada", "Rat", "Axe", "Enter my dice", "Back", "Tables", "Luck")
        visit(page, site, "systems/duel.html")
        press(page, "I rolled a crit")
        look("1")
        assert page.locator(".resolver-offer").count()
