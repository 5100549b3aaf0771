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
        tab.wait_for_selector("#paste")
        tab.evaluate(PASTE, PASTED)
        tab.wait_for_selector(".bar:has(.loading[hidden])")
        tab.wait_for_function(ON_CARD, arg="Winded")
        tab.evaluate("(url) => import(url).then((module) => module.keepOffline())", f"{address}offline.js")

    # The rest is done on a second visit, with the host gone. Firefox's driver reloads past a saved copy.
    tab.goto("about:blank")
    tab.goto(address)
    tab.wait_for_selector(".bar:has(.loading[hidden])")
    tab.wait_for_function(ODDS, arg="33.3%,33.3%,16.7%")
    assert "No row covers 3." in tab.inner_text(".notice")
    tab.click(".notice .primary")
    tab.wait_for_function(ODDS, arg="50%,33.3%,16.7%")

    tab.click("#next")
    tab.wait_for_selector(".themes")
    tab.click(".themes .choice:has([value=grim])")
    tab.wait_for_function(ON_CARD, arg="#efe6d0")  # the theme's bone
    tab.click("#next")
    tab.wait_for_selector("#print")

    tab.evaluate(KEEP_DOWNLOADS)
    site = downloaded(tab, "#site")
    downloaded(tab, "#copy").extractall(root := tmp_path / "saved")
    assert "grim" in (root / "content/settings.yaml").read_text()
    assert run("build", "--project", root, "--only", "site").exit_code == 0
    files = (path for path in (root / "output").rglob("*") if path.is_file() and path.name[0] != ".")
    built = {path.relative_to(root / "output").as_posix(): path.read_bytes() for path in files}
    assert {name: site.read(name) for name in site.namelist() if name[0] != "."} == built

    tab.evaluate(HOLD_PRINT)
    tab.click("#print")
    if engine[0] == "webkit":  # its driver cannot print
        tab.wait_for_function(
            "() => window.printedFrame?.contentDocument.body.textContent.includes('Triple')"
        )
        return
    # The frame is about to take the page's place, where its policy would refuse what the page still loads.
    tab.wait_for_function(
        "() => window.printedFrame && !printedFrame.contentDocument.querySelector('meta').remove()"
    )
    pdf = printed_pdf(tab)
    assert run("build", "--project", root).exit_code == 0
    assert_like_command_line(pdf, (root / "output/print/wounds-deck.pdf").read_bytes())
    assert text_in(pages(pdf)[0]).count(squeezed("The foe loses its next move.")) == 3  # of six cards
