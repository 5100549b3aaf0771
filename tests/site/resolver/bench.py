"""A project's resolvers, each alone on a page under a strict content security policy."""

import html
import json
import shutil
import textwrap
from pathlib import Path

from critpress.content.files import LOCAL
from critpress.content.project import load_project
from critpress.content.prose import plain
from critpress.problems import Problems
from critpress.site.assets import script_words
from critpress.site.resolver.embed import resolver_for
from critpress.views.renderer import Renderer
from critpress.views.tables import row_anchor
from critpress.views.templating import Templates

ROOT = Path(__file__).resolve().parents[3]
EXAMPLES = sorted(path.stem for path in (ROOT / "examples").glob("*.yaml"))

_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Bench</title>
<meta http-equiv="Content-Security-Policy" content="default-src 'self' file:; img-src data:">
<link rel="icon" href="data:,"><script src="../site.js"></script>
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
        return resolver_for(self.renderer, Templates(self.project.folder), self.project.ruleset(name))

    def publish(self, name):
        """The page's path from the top of the site."""
        embedded, system = self.embedded(name), self.project.ruleset(name).edition().system
        anchors = [row_anchor(system, table, row) for table in system.tables.values() for row in table.rows]
        rows = "".join(f'<p id="{html.escape(anchor)}">row</p>' for anchor in anchors)
        page = _PAGE.format(resolver=embedded.html, rows=rows).replace(LOCAL, "../")
        script = Templates(self.project.folder).render("site/scripts/words.js", words=script_words())
        files = {**embedded.files, "site.js": f"{{{script}}}".encode()}
        for address, data in {**files, f"systems/{name}.html": page.encode()}.items():
            (self.site / address).parent.mkdir(parents=True, exist_ok=True)
            (self.site / address).write_bytes(data)
        return f"systems/{name}.html"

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
    page.locator(".resolver").get_by_role("button", name=name, exact=True).click()


def enter(page, *faces):
    for face in faces:
        if page.locator(".resolver-entry").count():
            page.fill(".resolver-entry input", str(face))
            page.keyboard.press("Enter")
        else:
            press(page, str(face).replace("-", "−"))
