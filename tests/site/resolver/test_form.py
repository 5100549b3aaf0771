"""The form and the keypad, driven as a player would."""

# ruff: noqa: F811 (the browser fixtures are imported)
import pytest
from axe_playwright_python.sync_playwright import Axe
from browser import DESKTOP, PHONE, browser, page, served, watched_page  # noqa: F401
from click.testing import CliRunner
from resolver.bench import enter, make_bench, press, shown_steps
from resolver.written import TABLES

from critpress.cli.main import cli

READY = '.resolver[aria-busy="false"]'


def field(page, label):
    return page.locator(".resolver").get_by_label(label, exact=True)


def labels(page):
    return page.locator(".resolver-field > :is(label, legend):visible").all_text_contents()


def test_picks_fill_the_fields_and_decide_the_roll(shipped, page):
    shipped.open(page, "checklist")
    field(page, "Attacker").select_option(label="Hild")
    field(page, "Weapon").select_option(label="Halberd, Thrust")
    field(page, "Target").select_option(label="Ogre")
    values = [field(page, label).input_value() for label in ("Attack bonus", "AC", "Hit points left")]
    assert values == ["+5", "14", "19"]
    assert page.locator(".resolver-chip:has(:checked)").all_inner_texts() == ["Soft", "Large"]
    field(page, "Bloodless").check()
    press(page, "Enter my dice")
    enter(page, 20, 22)
    assert {"kind": "set", "label": "Chance to double", "detail": "45"} in shown_steps(page)
    assert page.inner_text(".resolver-figure b") == "33"
    assert page.eval_on_selector_all(".rolled", "rows => rows.map(row => row.id)") == [
        "checklist-doubling-x3"
    ]


def test_only_what_the_rules_read_is_offered(shipped, written, page):
    shipped.open(page, "margin")
    assert labels(page) == ["Rules", "Attacker", "Weapon", "Attack bonus", "Crits on", "Target", "AC"]
    shipped.open(page, "checklist", "variant=fumbles")
    assert {"Hit points left", "Traits", "Circumstances"} <= set(labels(page))
    written.open(page, "frenzy")
    assert labels(page) == ["Bonus", "Damage", "Edge", "Ground", "Ac", "Hp"]


def test_a_number_changed_by_hand_lasts_until_its_owner_changes(shipped, page):
    shipped.open(page, "margin", "attacker=party-fighter")
    press(page, "Raise Attack bonus")
    field(page, "Target").select_option(label="Orc")
    assert field(page, "Attack bonus").input_value() == "+8"
    field(page, "Attacker").select_option(label="Wren")
    assert field(page, "Attack bonus").input_value() == "+4"


def test_bad_numbers_are_mended_or_refused(shipped, page):
    shipped.open(page, "checklist", "attacker=nobody&ac=900&variant=gone&target_tags=wet")
    for typed, shown in [("", "15"), ("abc", "15"), ("99", "30"), ("−4", "5"), ("12", "12")]:
        field(page, "AC").fill(typed)
        page.keyboard.press("Tab")
        assert field(page, "AC").input_value() == shown
    press(page, "I rolled a crit")
    enter(page, 101)
    assert "1 to 100" in page.inner_text(".resolver-refusal")


def test_choices_are_in_the_address_and_remembered(shipped, page):
    address = shipped.publish("margin")
    with served(shipped.site) as top:
        page.goto(f"{top}{address}?from=chat#_resolver")
        field(page, "Rules").select_option("softer")
        page.wait_for_url(f"{top}systems/margin/softer.html?from=chat#_roll")
        field(page, "Weapon").select_option("mace")
        press(page, "Lower AC")
        assert page.url == f"{top}systems/margin/softer.html?from=chat&weapon=mace&ac=14#_roll"
        for query, expected in [("?from=mail", ["none", "mace", "14"]), ("?ac=9", ["none", "", "9"])]:
            page.goto(top + address + query)
            page.wait_for_selector(READY)
            assert [field(page, label).input_value() for label in ("Rules", "Weapon", "AC")] == expected
        press(page, "Reset")
        page.reload()
        page.wait_for_selector(READY)
        assert (page.url, field(page, "AC").input_value()) == (top + address, "15")


def test_only_the_chosen_variant_is_loaded(shipped, page):
    loaded = []
    page.on("request", lambda request: loaded.append(request.url) if "/rules-" in request.url else None)
    shipped.open(page, "margin", "variant=cleave")
    assert len(loaded) == 1


def test_a_choice_is_asked_each_time_and_can_be_undone(shipped, page):
    shipped.open(page, "margin", "variant=cleave&bonus=7&ac=15")
    press(page, "I rolled a crit")
    press(page, "Attack again")
    assert "8 damage" in page.inner_text(".resolver-verdict")
    enter(page, 20)
    assert "8 damage so far" in page.inner_text(".resolver-recap")
    press(page, "Roll on the severity table")
    enter(page, 1)
    assert page.inner_text(".resolver-figure") == "24 damage (8 + 16)"
    press(page, "Undo")
    assert not page.locator(".rolled").count()
    enter(page, 19)
    assert page.inner_text(".resolver-figure b") == "40"


def test_a_tap_rolls_every_die(shipped, page):
    shipped.open(page, "wounds")
    seen = set()
    for _ in range(12):
        press(page, "Roll")
        seen.add(page.inner_text(".resolver-steps"))
        assert page.get_attribute(".resolver-key", "href") == "#" + page.get_attribute(".rolled", "id")
    assert len(seen) > 1


def test_a_whole_roll_by_keyboard(shipped, page):
    shipped.open(page, "wounds")
    for key in ["Tab", "Tab", "Enter", "Tab", "Tab", "Enter", "Tab", "Enter"]:
        page.keyboard.press(key)
    assert shown_steps(page)[0]["detail"] == "2d6 rolls 2, 1, for 3"
    assert "Numb arm" in page.get_by_role("status").text_content()


def test_nothing_shows_without_javascript(shipped, browser):
    with watched_page(browser, java_script_enabled=False) as page:
        page.goto((shipped.site / shipped.publish("margin")).as_uri())
        assert page.locator(".resolver").count() and not page.locator(".resolver").is_visible()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A real page, with the site's styles."""
    system = """
        inputs:
          bonus: {default: +1, range: 0 to 3}
          damage: 1d6
          edge: no
          ground: {tags: {mud: Soft going., dark: No light.}}
          grip: {options: {light: Light, heavy: Heavy}}
        rules:
          attack:
            - choose: grip
            - when: {edge or ground has mud or ground has dark: {damage: damage + bonus}}
    """
    root = make_bench(tmp_path_factory.mktemp("site"), {"systems/fields.yaml": system, **TABLES}).root
    result = CliRunner().invoke(cli, ["build", "--only", "site", "--project", str(root)])
    assert result.exit_code == 0, result.output
    return root / "output"


@pytest.mark.parametrize(("viewport", "scheme"), [(PHONE, "light"), (DESKTOP, "dark")])
def test_each_state_is_accessible_and_fits(site, browser, viewport, scheme):
    small = """() => [...document.querySelectorAll(".resolver :is(a, button, input, select, summary)")]
        .filter(each => each.checkVisibility())
        .filter(each => Math.min(each.offsetWidth, each.offsetHeight) < 44).map(each => each.outerHTML)"""

    def check():
        assert page.evaluate(small) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
        assert Axe().run(page, ".resolver", {"preload": False}).response["violations"] == []

    with watched_page(browser, viewport=viewport, color_scheme=scheme, reduced_motion="reduce") as page:
        page.goto((site / "systems/fields.html").as_uri() + "?ground=mud")
        press(page, "Enter my dice")
        check()
        page.goto((site / "tables/body.html").as_uri())
        press(page, "Enter my dice")
        check()
        enter(page, 66, 7)
        check()
        enter(page, 45)
        check()


def test_an_address_with_choices_works_offline(site, page):
    with served(site) as top:
        page.goto(top + "index.html")
        page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    page.goto(top + "tables/luck.html?modifier=5")
    press(page, "Enter my dice")
    enter(page, 10)
    assert shown_steps(page)[0]["detail"] == "1d100 rolls 10, +5 makes 15"


def test_descending_ac_is_shown_and_typed_as_descending(tmp_path, page):
    bench = make_bench(tmp_path, {"settings.yaml": "armor_class: {show: descending}"}, with_shipped=True)
    bench.open(page, "margin", "target=foe-ogre")
    box = field(page, "AC (descending)")
    assert box.input_value() == "5"
    press(page, "Raise AC (descending)")
    assert box.input_value() == "6"
    box.fill("-2")
    page.keyboard.press("Tab")
    assert box.input_value() == "−2"
    assert "ac=21" in page.url


def test_both_kinds_of_ac_are_labelled(tmp_path, page):
    for base, label in [(19, "Ascending AC (desc. 5)"), (20, "Ascending AC (desc. 6)")]:
        settings = {"settings.yaml": f"armor_class: {{show: both, base: {base}}}"}
        make_bench(tmp_path / str(base), settings, with_shipped=True).open(page, "margin", "target=foe-ogre")
        assert field(page, label).input_value() == "14"


def test_an_input_may_share_its_name_with_a_picker(tmp_path, page):
    rules = "inputs: {target: {label: Need, default: 4, range: 1 to 9}}\n"
    rules += "rules:\n  attack: {damage: d6 + target}\n"
    files = {"systems/aim.yaml": rules, "foes.yaml": "rat: {secret: no, defense: {target: 7}}\n"}
    make_bench(tmp_path, files).open(page, "aim")
    field(page, "Target").select_option(label="Rat")
    assert field(page, "Need").input_value() == "7"
    press(page, "Raise Need")
    page.reload()
    page.wait_for_selector(READY)
    assert field(page, "Target").input_value() == "foe-rat"
    press(page, "Enter my dice")
    enter(page, 2)
    assert page.inner_text(".resolver-figure b") == "10"
