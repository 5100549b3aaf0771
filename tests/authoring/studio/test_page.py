"""The studio's page in Chromium. Python starts once, and each test begins a project of its own."""

import re
import zipfile

import pytest
from axe_playwright_python.sync_playwright import Axe
from browser import DESKTOP, browser, served, watched_page  # noqa: F401
from browser_print import HOLD_PRINT, assert_like_command_line, printed_pdf
from PIL import Image
from playwright.sync_api import expect
from printed import pages, text_in
from studio_forms import SYSTEM, VARIANTS, Forms

pytestmark = pytest.mark.slow
TABLET = {"width": 768, "height": 1024}
FILE = "content/tables/wounds.yaml"
WOUNDS = """\
title: Wounds  # ours
roll: 2d6
rows:
  2-6: Winded.
  # the usual
  7-9: {name: Cut, text: Bleeds., damage: 1d4}
  10-12: Down.
"""
CARD = "() => document.querySelector('.card[data-state=drawn] iframe')?.contentDocument.body.textContent"
BYTES = "async (file) => [...(await import('./project.js')).files.get(file)]"
# The frames hold pictures of cards, and run no script.
AXE = """axe.run({iframes: false, resultTypes: ["violations"], preload: false})
  .then(({violations}) => violations.map(({id, nodes}) => `${id}: ${nodes.map((node) => node.html)}`))"""
FITS = "[...document.querySelectorAll('html, main')].every((e) => e.scrollWidth <= e.clientWidth)"
HAS_OWN_COVER = "(frame) => frame.contentDocument.querySelector('img[src^=blob]')?.naturalWidth === 80"
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def shared(browser, studio_folder):  # noqa: F811
    options = {"viewport": DESKTOP, "permissions": ["clipboard-read", "clipboard-write"]}
    with served(studio_folder) as address, watched_page(browser, service_workers="block", **options) as page:
        page.set_default_timeout(60_000)
        page.goto(address)
        yield page


@pytest.fixture
def page(shared):
    shared.set_viewport_size(DESKTOP)
    begin(shared, {FILE: WOUNDS})
    expect(box(shared, "Result, row 1")).to_have_value("Winded.")
    return shared


def begin(page, files):
    page.evaluate(
        """async (files) => {
          await (await import('./editing.js')).settled();
          await (await import('./project.js')).create('Test', files);
          (await import('./views.js')).go('tables');
        }""",
        files,
    )


def box(page, label):
    return page.get_by_label(label, exact=True)


def saved(page, file=FILE):
    return page.evaluate(
        """async (file) => {
          await (await import('./editing.js')).settled();
          return (await import('./project.js')).text(file);
        }""",
        file,
    )


def card_says(page, words):
    page.wait_for_function(f"(words) => ({CARD})()?.replace(/\\s+/g, ' ').includes(words)", arg=words)


def paste(page, text):
    page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("ControlOrMeta+v")


def test_typing_keeps_every_key_and_the_caret_while_python_is_busy(page):
    cell = box(page, "Result, row 2")
    cell.click()
    cell.evaluate("(cell) => cell.setSelectionRange(6, 6)")
    page.evaluate("import('./python.js').then(({call}) => void call('faults.found'))")
    page.keyboard.type(" a lot: 1d4, ", delay=15)
    card_says(page, "a lot")
    page.wait_for_timeout(1000)  # for the grid to be read back
    page.keyboard.type("or more")
    expect(cell).to_have_value("Bleeds a lot: 1d4, or more.")
    assert saved(page) == WOUNDS.replace("Bleeds.", '"Bleeds a lot: 1d4, or more."')

    page.keyboard.press("ControlOrMeta+z")
    expect(cell).to_have_value("Bleeds.")
    assert saved(page) == WOUNDS
    page.keyboard.press("ControlOrMeta+Shift+z")
    expect(cell).to_have_value("Bleeds a lot: 1d4, or more.")


def test_an_overlap_shows_at_its_row_and_the_other_rows_keep_their_odds_and_cards(page):
    box(page, "Roll, row 3").fill("9-12")
    expect(page.locator("td.odds")).to_have_text(["41.7%", "–", "–"])
    expect(page.locator("tbody").nth(2)).to_contain_text("More than one row covers 9.")
    box(page, "Result, row 1").click()
    card_says(page, "Winded")

    page.click("#faults")
    page.get_by_role("dialog").get_by_role("button", name="overlap on 9").click()
    expect(box(page, "Roll, row 3")).to_be_focused()
    page.get_by_role("button", name="Change 7–9 to 7–8").click()
    expect(page.locator("td.odds")).to_have_text(["41.7%", "30.6%", "27.8%"])  # 15, 11 and 10 of 36
    expect(page.locator("#faults")).to_be_hidden()


def test_rows_are_added_moved_and_pasted_by_keyboard(page):
    box(page, "Result, row 3").click()
    page.keyboard.press("Enter")
    page.keyboard.type("Slain.")
    page.keyboard.press("Alt+ArrowUp")
    page.keyboard.press("ArrowDown")
    paste(page, 'Felled.\t"A day,\nor two"\nMaimed.\tFor ever\n')
    expect(box(page, "Column 2, row 4")).to_have_value("A day,\nor two")
    values = page.locator("[data-box='0'], [data-box=roll]").evaluate_all("(all) => all.map((e) => e.value)")
    assert values == ["2-6", "Winded.", "7-9", "Bleeds.", "10", "Slain.", "11-13", "Felled.", "14", "Maimed."]


def test_a_table_that_the_grid_cannot_show_is_left_alone(page):
    text = "roll: d2\nrows:\n  1: &same Hit.\n  2: *same\n"
    begin(page, {FILE: text})
    expect(page.get_by_text("The grid cannot show")).to_be_visible()
    card_says(page, "Hit")
    assert saved(page) == text


def test_a_dropped_file_adds_its_table_and_says_what_was_passed_over(page):
    page.get_by_role("button", name="Add a table").click()
    notes = b"## Scars\n\n| d2 | Scar |\n|-|-|\n| 1 | A nick. |\n| 2 | A limp. |\n\n## Levels\n\n"
    notes += b"| Level | XP |\n|-|-|\n| 1 | 0 |\n| 2 | 300 |\n| 3 | 900 |\n"
    dropped = page.evaluate_handle(
        """(text) => {
          const data = new DataTransfer();
          data.items.add(new File([text], 'notes.md'));
          return data;
        }""",
        notes.decode(),
    )
    page.dispatch_event("#paste", "drop", {"dataTransfer": dropped})
    expect(page.locator(".tabs button")).to_contain_text(["Scars"])
    expect(page.locator(".import-notes")).to_contain_text("Levels")
    card_says(page, "A nick")
    assert saved(page) == WOUNDS


def test_a_system_is_typed_with_completion_faults_a_preview_and_the_projects_undo(page):
    file = "content/systems/mine.yaml"
    text = "\ufefftitle: Mine\r\ninputs: {bonus: 3}\r\nrules:\r\n  attack:\r\n    - "
    begin(page, {FILE: WOUNDS, file: text})
    page.click(".rail [href='#files']")
    preview = page.frame_locator(".page-preview iframe").locator("main")
    expect(page.locator(".file-work .fault-list")).to_contain_text("this step does nothing")
    page.wait_for_selector(".page-preview:not([aria-busy])")
    box(page, file).click()
    page.keyboard.press("ControlOrMeta+End")

    def complete(typed, offered):
        page.keyboard.type(typed)
        expect(page.locator("[role=option][aria-selected] .cm-completionLabel")).to_have_text(offered)
        page.get_by_role("option", selected=True).click()

    complete("{dam", "damage")
    complete("highe", "highest")
    page.keyboard.type("d6) + bonsu}")
    expect(page.locator(".cm-lintRange-error")).to_have_text("bonsu")
    page.locator(".file-work").get_by_role("button", name="did you mean 'bonus'").click()
    for _ in "bonsu":
        page.keyboard.press("Delete")
    complete("bon", "bonus")
    page.keyboard.press("End")
    page.keyboard.press("Enter")
    complete("- roll_on: wou", "wounds")
    typed = text + "{damage: highest(d6) + bonus}\r\n    - roll_on: wounds"
    assert bytes(page.evaluate(BYTES, file)).decode() == typed
    expect(preview).to_contain_text("Winded.")
    expect(page.locator(".cm-lintRange-error")).to_have_count(0)

    page.get_by_role("button", name="Delete this file").click()
    expect(box(page, FILE)).to_be_visible()
    page.keyboard.press("ControlOrMeta+z")
    box(page, file).press("ControlOrMeta+z")
    expect(page.locator(".cm-line").last).to_have_text("- roll_on: wou")
    assert bytes(page.evaluate(BYTES, file)).decode() == typed.removesuffix("nds")


def test_an_own_table_is_put_in_the_fight_and_given_its_effects(page):
    page.get_by_role("button", name="What row 3 does in a fight").click()
    rows = page.get_by_role("dialog").get_by_role("group")
    expect(rows.nth(2).get_by_role("combobox")).to_be_focused()
    expect(rows.nth(1).get_by_label("Extra damage")).to_have_value("1d4")
    rows.nth(2).get_by_label("Extra damage").fill("lots")
    rows.nth(2).get_by_role("switch").check()
    expect(rows.nth(2).get_by_role("alert")).to_contain_text("dice or a number")
    page.evaluate(Axe().axe_script)
    assert page.evaluate(AXE) == []
    page.get_by_role("button", name="Done").click()

    page.evaluate("async () => (await import('./views.js')).go('rules')")
    page.get_by_role("button", name="On a natural 20, roll on").click()
    expect(page.locator(".uncounted")).to_contain_text("count for nothing here: 1 of 3")
    page.get_by_role("button", name="Say what each row does").click()
    rows.first.get_by_role("combobox").select_option("Triple")
    page.get_by_role("button", name="Done").click()
    expect(page.locator(".uncounted")).to_be_empty()
    expect(page.locator(".forecast:not(.outdated) .finding")).to_contain_text("under d20 with")
    assert all(each in saved(page) for each in ("damage: dealt * 2", "down: true", "# the usual"))


def test_a_party_is_pasted_and_typed_and_meets_the_rules_as_it_would_on_the_command_line(page, run, tmp_path):
    party, foes = "content/party.yaml", "content/foes.yaml"
    files = {
        "content/systems/duel.yaml": SYSTEM + VARIANTS,
        foes: "orc:\n  defense:\n    life: 9  # tough\n    guard: 99\n",
    }
    begin(page, files)
    page.click("#faults")
    page.get_by_role("dialog").get_by_role("button", name="guard cannot be 99").click()
    expect(box(page, "Guard")).to_be_focused()
    box(page, "Guard").fill("11")
    box(page, "Life").fill("")
    page.keyboard.type("12")
    assert saved(page, foes) == files[foes].replace("99", "11").replace("9 ", "12 ")

    page.locator(".tabs [value=party]").click()
    paste(page, "Name\tAC\tHP\tWeapon\tAttack\tDamage\tGold\nHild\t14\t9\tAxe\t+4\t1d8\t20\n")
    expect(page.locator(".account")).to_contain_text("AC became Guard")
    expect(page.locator(".account")).to_contain_text("Gold")
    card_says(page, "Hild · +4 to hit")
    page.get_by_role("button", name="Add a weapon").click()
    expect(box(page, "Weapon").nth(1)).to_be_focused()
    box(page, "Name").last.fill("Fist")
    card_says(page, "Fist")
    page.locator(".items").get_by_role("button", name="Move up").last.press("Enter")
    expect(page.locator(".items").get_by_role("button", name="Move down").first).to_be_focused()
    assert re.findall("name: (.*)", saved(page, party)) == ["Hild", "Fist", "Axe"]

    page.evaluate(Axe().axe_script)
    assert page.evaluate(AXE) == []

    page.click("#next")
    page.get_by_role("switch", name="Lucky").check()
    box(page, "New encounter").fill("Ambush")
    page.keyboard.press("Enter")
    box(page, "How many").fill("2")
    expect(page.locator(".forecast:not(.outdated) .finding")).to_contain_text("2 × Orc")
    assert page.evaluate(AXE) == []
    names = [*files, party, "content/encounters.yaml", "content/settings.yaml"]
    Forms(tmp_path, {name.removeprefix("content/"): saved(page, name) for name in names})
    fought = run("fight", "duel", "--fights", 10_000, "--project", tmp_path).output
    figures = re.findall(r"[\d.]+%\s±\s[\d.]+", page.locator(".finding").inner_text())
    assert figures and all(" ".join(each.split()) in " ".join(fought.split()) for each in figures)


def test_the_caret_is_placed_in_yaml_that_is_half_typed(page):
    places = {
        "title: x\ninp": [[], True],
        "rules:\n  attack:\n  - roll: a\n    ": [["rules", "attack", 0], True],
        "rules:\n  attack:\n  - roll: a\n  - when:\n      a > 1: [{mark: hit}, {damage: max(1, b": [
            ["rules", "attack", 0, "when", "a_>_1", 0, "damage"],
            False,
        ],
        "a:\n  Look Up: {b: 'x, y: {', ": [["a", "look_up"], True],
        "a:\n  text: |\n    b: c\n    d": [["a", "text"], False],
        "a:\n  text: |\n    b: c\n  d": [["a"], True],
        "a: [b,\n  {c: ": [["a", 0, "c"], False],
        "a:  # why\n\n  b": [["a"], True],
        "a: b  # c": None,
    }
    script = """async (texts) => {
      const {placeAfter} = await import('./editor/yaml-place.js');
      return texts.map(placeAfter).map((place) => place && [place.path, place.isKey]);
    }"""
    assert page.evaluate(script, list(places)) == list(places.values())


def test_axe_finds_nothing_and_nothing_is_too_wide(page):
    page.evaluate(Axe().axe_script)

    def check(ready):
        page.wait_for_selector(ready)
        for scheme, size in (("dark", TABLET), ("light", DESKTOP)):
            page.set_viewport_size(size)
            page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            assert page.evaluate(AXE) == [], (ready, scheme)
            assert page.evaluate(FITS), (ready, scheme)

    for view, ready in (
        ("look", ".themes"),
        ("files", ".page-preview iframe"),
        ("screen", ".chip"),
        ("print", "#print"),
        ("start", ".examples li"),
        ("tables", ".grid"),
    ):
        page.click(f".rail [href='#{view}']")
        check(ready)
    page.get_by_role("button", name="Icon of row 1").click()
    check(".found .tile")
    page.keyboard.press("Escape")
    box(page, "Roll, row 3").fill("11-12")
    check(".notice")
    page.click("#faults")
    check("dialog")
    page.keyboard.press("Escape")


def test_own_art_and_an_arranged_screen_print_as_on_the_command_line(page, run, tmp_path):
    fumbles = "title: Fumbles\nroll: d2\nrows: {1: Slip., 2: Trip.}\n"
    settings = {"content/settings.yaml": "print: {pieces: screen}\n"}
    begin(page, {FILE: WOUNDS, "content/tables/z.yaml": fumbles} | settings)
    page.get_by_role("button", name="Fumbles").wait_for()
    page.get_by_role("button", name="Icon of row 1").click()
    page.keyboard.type("fractured")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Icon of row 1: broken-bone")).to_be_focused()

    page.click(".rail [href='#look']")
    Image.new("RGB", (80, 105), "teal").save(picture := tmp_path / "Sea.png")
    page.locator("#author").fill("By the Thursday table")
    page.set_input_files("[data-slot=cover] input", picture)
    expect(page.locator(".own-art .notice")).to_contain_text("at 10 pixels to the inch")
    page.wait_for_function(f"() => [...document.querySelectorAll('.card iframe')].some({HAS_OWN_COVER})")

    page.click(".rail [href='#screen']")
    page.wait_for_selector(".board:not([aria-busy])")
    page.get_by_role("button", name="Wounds").drag_to(page.locator("[data-zone='2'] .panel"))
    expect(page.locator("[data-zone='3']")).to_contain_text("A new panel")
    page.get_by_role("button", name="Fumbles").press("Enter")
    page.get_by_role("button", name="Move later").press("Enter")
    page.get_by_role("button", name="Wounds").press("Enter")
    page.get_by_label("Move to").select_option("Panel 1")
    saved(page)
    page.wait_for_selector(".board:not([aria-busy])")
    expect(page.locator(".panels .chips")).to_contain_text(["Wounds", "Fumbles", ""])

    with page.expect_download() as download:
        page.click("#copy")
    zipfile.ZipFile(download.value.path()).extractall(root := tmp_path / "saved")
    page.get_by_role("button", name="Print", exact=True).click()
    page.click("#enlarge")
    expect(page.frame_locator(".enlarged iframe").locator("press-sheet")).to_have_count(4)
    page.click(".enlarged .heading button")
    page.click(".rail [href='#tables']")
    page.wait_for_selector(".tabs button")
    page.click(".rail [href='#print']")  # it remembers the screen
    page.evaluate(HOLD_PRINT)
    page.click("#print")
    pdf, built = printed_pdf(page), run("build", "--project", root)
    page.reload()  # printing took the page's place
    assert "at 10 pixels to the inch" in built.output
    assert_like_command_line(pdf, (root / "output/print/tables-screen.pdf").read_bytes(), card=None)
    first, second, cover, _ = pages(pdf)
    assert ("Winded" in text_in(first), "Slip" in text_in(second), len(cover.images)) == (True, True, 1)
