"""A saved site, through an update and with no connection."""

# ruff: noqa: F811 (the browser fixtures are imported)
import shutil

import pytest
from browser import Host, browser, served  # noqa: F401
from engines import engine, tab  # noqa: F401

from critpress.build.pipeline import build

TABLE = "title: {}\nroll: d6\nrows:\n  1-5: Maximum damage.\n  6: The foe is {}."
UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (!/activated|redundant/.test(worker.state)) await new Promise((done) => setTimeout(done, 20));
  return worker.state;
}"""
SIZE = "(address) => fetch(address).then(async (file) => (await file.arrayBuffer()).byteLength)"
IS_SAVED = """async (address) => {
  const keys = await (await caches.open((await caches.keys())[0])).keys();
  return keys.some(({url}) => url.startsWith(address)) || undefined;
}"""


@pytest.fixture(scope="module")
def editions(tmp_path_factory, private_cache):
    """One row differs between the two."""
    root = tmp_path_factory.mktemp("offline")
    (root / "content/tables").mkdir(parents=True)
    (root / "content/settings.yaml").write_text("theme: plain\nprint: {pieces: decks, cards: {box: no}}")
    (root / "content/tables/same.yaml").write_text(TABLE.format("Same", "prone"))
    for word in ("dazed", "stunned"):
        (root / "content/tables/quick.yaml").write_text(TABLE.format("Quick", word))
        build(root, root / word)
    return root


@pytest.fixture
def hosted(editions, tmp_path, tab):
    """The first edition, saved by the browser; its host; and a way to publish the second."""
    out, host = shutil.copytree(editions / "dazed", tmp_path / "crits"), Host()

    def publish(*held_back):
        skipped = shutil.ignore_patterns(*held_back)
        shutil.copytree(editions / "stunned", out, ignore=skipped, dirs_exist_ok=True)

    with served(out, host) as top:
        tab.goto(top)
        assert tab.evaluate(UPDATE) == "activated"
        tab.wait_for_function("() => !!navigator.serviceWorker.controller")
        yield top, host, publish


def searched(tab, word):
    tab.click('[data-action="search"]')
    tab.fill(".search input", word)
    tab.wait_for_function("() => document.querySelector('.search-results').ariaBusy === 'false'")
    return tab.inner_text(".search")


def test_an_update_keeps_what_did_not_change(tab, hosted, editions):
    top, host, publish = hosted
    pdf = "print/same-deck.pdf"
    size = (editions / "dazed" / pdf).stat().st_size
    assert tab.evaluate(SIZE, top + pdf) == size
    while not tab.evaluate(IS_SAVED, top + pdf):
        assert tab.evaluate(SIZE, top + pdf) == size

    publish()
    host.asked.clear()
    tab.goto(top + "tables/quick.html")
    assert "stunned" in tab.inner_text("main") and "saved copy" not in tab.inner_text("body")
    assert tab.evaluate(UPDATE) == "activated"
    assert not {pdf, "tables/same.html", "credits.html"} & {
        path.partition("crits/")[2] for path in host.asked
    }

    host.is_down = True
    tab.goto(top + "tables/quick.html?from=a-link")
    assert "stunned" in tab.inner_text("main")
    assert "This is a saved copy." in tab.inner_text(".saved-copy")
    assert tab.evaluate(SIZE, top + pdf) == size
    assert "The foe is stunned." in searched(tab, "foe")
    for unsaved in ("print/quick-deck.pdf", "no/such/page.html"):
        tab.goto(top + unsaved)
        assert tab.inner_text("h1").casefold() == "not saved on this device"
    tab.click("main .button")
    tab.wait_for_selector(".saved-copy")


def test_an_update_that_cannot_finish_leaves_the_old_edition_whole(tab, hosted):
    top, host, publish = hosted
    publish("quick.html")
    assert tab.evaluate(UPDATE) == "redundant"
    host.is_down = True
    tab.goto(top + "tables/quick.html")
    assert "dazed" in tab.inner_text("main")
    host.is_down = False  # The new index can now be had, but this page is the old one.
    assert "The foe is dazed." in searched(tab, "foe")


@pytest.mark.parametrize("tab", [True], indirect=True)
def test_a_new_page_never_gets_the_old_search(tab, hosted):
    top, host, publish = hosted
    publish("service-worker.js")
    tab.goto(top + "tables/quick.html")
    assert "stunned" in tab.inner_text("main")
    host.is_down = True
    assert "Search could not be loaded" in searched(tab, "foe")
