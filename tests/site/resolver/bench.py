"""A project's resolvers, each alone on a page under a strict content security policy."""

import html
import json
import shutil
import textwrap
from pathlib import Path
from types import SimpleNamespace

from critpress.content.files import LOCAL
from critpress.content.project import load_project
from critpress.content.prose import plain
from critpress.problems import Problems
from critpress.site.assets import script_words
from critpress.site.resolver.embed import Resolvers
from critpress.views.blocks.tables import row_anchor
from critpress.views.renderer import Renderer
from critpress.views.templating import Templates

ROOT = Path(__file__).resolve().parents[3]
EXAMPLES = sorted(path.stem for path in (ROOT / "examples").glob("*.yaml"))

_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Bench</title>
<meta http-equiv="Content-Security-Policy" content="default-src 'self' file:; img-src data:">
<link rel="icon" href="data:,"><script src="{top}site.js"></script>
<main><h1>Bench</h1>{resolver}{rows}</main></html>"""
_LOAD = """variant => critpressResolver
    .loadRules(document.querySelector(`#_resolver-variant [value="${variant}"]`).dataset.rules)
    .then(rules => (window.rules = rules) && JSON.stringify(rules.fields))"""


class Bench:
    def __init__(self, root):
        self.root, self.site, self.problems = root, root / "site", Problems()
        self.project = load_project(root, self.problems)
        self.renderer = Renderer(self.project, self.problems)
        self.problems.raise_errors()

    def embedded(self, name):
        """The resolver's `files`, and its HTML for each of the `pages` of the ruleset."""
        resolvers = Resolvers(self.renderer, Templates(self.project.folder), files := {})
        pages = resolvers.for_pages(self.project.ruleset(name))
        return SimpleNamespace(files=files, pages=pages) if pages else None

    def publish(self, name):
        """The main page's path from the top of the site."""
        embedded, system = self.embedded(name), self.project.ruleset(name).edition().system
        anchors = [row_anchor(system, table, row) for table in system.tables.values() for row in table.rows]
        rows = "".join(f'<p id="{html.escape(anchor)}">row</p>' for anchor in anchors)
        script = Templates(self.project.folder).render("site/scripts/words.js", words=script_words())
        files = {**embedded.files, "site.js": f"{{{script}}}".encode()}
        for address, resolver in embedded.pages.items():
            page = _PAGE.format(resolver=resolver, rows=rows, top=LOCAL)
            files[address] = page.replace(LOCAL, "../" * address.count("/")).encode()
        for address, data in files.items():
            (self.site / address).parent.mkdir(parents=True, exist_ok=True)
            (self.site / address).write_bytes(data)
        return next(iter(embedded.pages))

    def open(self, page, name, query=""):
        page.goto((self.site / self.publish(name)).as_uri() + (f"?{query}" if query else ""))
        page.wait_for_selector('.resolver[aria-busy="false"]')
        return page


def make_bench(root, files, with_shipped=False):
    if with_shipped:
        shutil.copytree(ROOT / "content", root / "content")
    for name, text in files.items():
        (root / "content" / name).parent.mkdir(parents=True, exist_ok=True)
        (root / "content" / name).write_text(textwrap.dedent(text), encoding="utf-8")
    return Bench(root)


def load_rules(page, edition):
    """Puts the edition's data in the page's `rules`, and returns its fields."""
    return json.loads(page.evaluate(_LOAD, ",".join(edition.system.variants) or "none"))


def lines_of(trace):
    """As `critpress roll --json` prints them."""
    return [{"kind": at.kind, "label": plain(at.label), "detail": plain(at.detail)} for at in trace.lines]


def shown_steps(page):
    return page.eval_on_selector_all(
        ".resolver-steps li:not([data-kind=attack])",
        """items => items.map(item => ({
            kind: item.dataset.kind,
            label: item.querySelector(".resolver-label").textContent,
            detail: item.querySelector(".resolver-detail").textContent,
        }))""",
    )


def press(page, name):
    """By the keyboard, since a second tap must wait in case it is half of a double one."""
    page.locator(".resolver").get_by_role("button", name=name, exact=True).first.press("Enter")


def enter(page, *faces):
    """An extra attack that is offered on the way is taken."""
    for face in faces:
        if page.locator(".resolver-offer").count():
            page.locator(".resolver-offer").get_by_role("button", name="Enter my dice").press("Enter")
        if page.locator(".resolver-entry").count():
            page.fill(".resolver-entry input", str(face))
            page.keyboard.press("Enter")
        else:
            press(page, str(face).replace("-", "−"))
