"""A new user's whole way, from an empty profile and a pasted table to a printed deck, in each browser."""

import base64
import io
import zipfile

from browser import DESKTOP, browser, served  # noqa: F401
from browser_print import HOLD_PRINT, assert_like_command_line, printed_pdf
from engines import engine, tab  # noqa: F401
from printed import pages, squeezed, text_in

PASTED = """\
Wounds (d6)
1-2 **Winded.** The foe loses its next move.
4-5 **Deep cut.** The foe bleeds 1d4 at the start of each round, until the wound is bound.
6 **Run through.** Triple damage.
"""
PASTE = """(text) => {
  const event = new Event("paste", { bubbles: true, cancelable: true });
  document.body.dispatchEvent(Object.assign(event, { clipboardData: { getData: () => text } }));
}"""
# Only Chromium's driver can take a download, so each is kept in the page.
KEEP_DOWNLOADS = """() => {
  HTMLAnchorElement.prototype.click = async function () {
    const reader = new FileReader();
    reader.onload = () => (window.downloaded = reader.result.split(",")[1]);
    reader.readAsDataURL(await (await fetch(this.href)).blob());
  };
}"""
# With no graphics card, drawing what pulses while Python starts takes most of the test's time.
STILL = "void document.styleSheets[0].insertRule('*, ::before { animation: none !important }', 0)"
ODDS = "(odds) => [...document.querySelectorAll('td.odds')].map((each) => each.textContent).join() === odds"
ON_CARD = """(words) => [...document.querySelectorAll(".card[data-state=drawn] iframe")]
  .some((frame) => frame.contentDocument.documentElement.textContent.includes(words))"""


def downloaded(page, button):
    page.evaluate("window.downloaded = null")
    page.click(button)
    page.wait_for_function("() => Boolean(window.downloaded)")
    return zipfile.ZipFile(io.BytesIO(base64.b64decode(page.evaluate("window.downloaded"))))


def test_a_pasted_table_is_mended_themed_and_printed(tab, engine, studio_folder, run, tmp_path):  # noqa: F811
    if engine[0] == "chromium":
        tab.set_default_timeout(120_000)
    tab.set_viewport_size(DESKTOP)
    with served(studio_folder) as address:
        tab.goto(address)
        tab.evaluate(STILL)
        paste_mend_and_theme(tab)
        assert_builds_the_same_site(tab, run, root := tmp_path / "saved")
        tab.evaluate("(url) => import(url).then((module) => module.keepOffline())", f"{address}offline.js")

    tab.evaluate(HOLD_PRINT)
    tab.click("#print")
    tab.wait_for_function("() => window.printedFrame?.contentDocument.body.textContent.includes('Triple')")
    if engine[0] != "webkit":  # its driver cannot print
        # The frame is about to take the page's place, where its policy would refuse what the page loads.
        tab.evaluate("void printedFrame.contentDocument.querySelector('meta').remove()")
        pdf = printed_pdf(tab)
        assert run("build", "--project", root, "--only", "print").exit_code == 0
        assert_like_command_line(pdf, (root / "output/print/wounds-deck.pdf").read_bytes())
        assert text_in(pages(pdf)[0]).count(squeezed("The foe loses its next move.")) == 3  # of six cards

    # The host is gone, and a second visit finds the work. Python starts soon enough only in Chromium.
    tab.goto("about:blank")
    tab.goto(f"{address}#files")
    assert "1-3" in tab.inner_text(".cm-content")
    if engine[0] == "chromium":
        tab.click(".rail [href='#tables']")
        tab.wait_for_function(ON_CARD, arg="Winded")
    tab.goto("about:blank")


def paste_mend_and_theme(page):
    page.wait_for_selector("#paste")
    page.evaluate(PASTE, PASTED)
    page.wait_for_selector(".bar:has(.loading[hidden])")

    page.wait_for_function(ON_CARD, arg="Winded")
    page.wait_for_function(ODDS, arg="33.3%,33.3%,16.7%")
    assert "No row covers 3." in page.inner_text(".notice")
    page.click(".notice .primary")
    page.wait_for_function(ODDS, arg="50%,33.3%,16.7%")

    page.click("#next")
    page.wait_for_selector(".themes")
    page.click(".themes .choice:has([value=grim])")
    page.wait_for_function(ON_CARD, arg="#efe6d0")  # the theme's bone
    page.click("#next")
    page.wait_for_selector("#print")


def assert_builds_the_same_site(page, run, root):
    page.evaluate(KEEP_DOWNLOADS)
    site = downloaded(page, "#site")
    downloaded(page, "#copy").extractall(root)
    assert "grim" in (root / "content/settings.yaml").read_text()
    assert run("build", "--project", root, "--only", "site").exit_code == 0
    files = (path for path in (root / "output").rglob("*") if path.is_file() and path.name[0] != ".")
    built = {path.relative_to(root / "output").as_posix(): path.read_bytes() for path in files}
    assert {name: site.read(name) for name in site.namelist() if name[0] != "."} == built
