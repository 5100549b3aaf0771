"""Builds a project's report, and reads its pages as a person would."""

import re
from html import unescape
from types import SimpleNamespace

from critpress.build.cache import Cache
from critpress.build.stages import Stages
from critpress.content.project import load_project
from critpress.problems import Problems
from critpress.site.report.pages import lethality_pages

DUEL = {
    "content/party.yaml": """
        hero:
          attack: {bonus: +4, damage: 1d6}
          defense: {ac: 15, hp: 10}
        squire:
          attack: {bonus: +0, damage: 1d4}
          defense: {ac: 11, hp: 5}
    """,
    "content/foes.yaml": """
        orc:
          secret: no
          attack: {bonus: +2, damage: 1d8}
          defense: {ac: 13, hp: 7}
    """,
}

INPUTS = "{bonus: +3, ac: 14, hp: 12, damage: 1d8}"


def system(crit="{damage: damage * 2}", inputs=INPUTS, more=""):
    """A natural 20 runs `crit`."""
    text = (
        f"title: House\ninputs: {inputs}\nrules:\n  attack:\n    - roll: natural = d20\n    - when:\n"
        f"        natural is 20: [{{mark: hit}}, {{mark: crit}}, {crit}]\n"
        "        natural > 1 and natural + bonus >= ac: [{mark: hit}, {damage: damage}]\n"
    )
    return {"content/systems/house.yaml": text + more}


def report(root):
    """The pages by address, and every problem found."""
    problems = Problems()
    stages = Stages(load_project(root, problems), True, problems, Cache())
    pages = lethality_pages(stages.renderer, stages.templates, stages.work)
    return {
        page.address: SimpleNamespace(ruleset=ruleset, summary=page.blurb, html=page.data["report"])
        for ruleset, some in pages.items()
        for page in some
    }, list(problems)


def text_of(markup):
    markup = re.sub(r"</?(b|code)>", "", str(markup))
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def sections(page):
    return dict(re.findall(r'(?s)<section[^>]* id="([^"]*)">(.*?)</section>', page.html))


def table(page, label):
    """The text of each row's cells, by the row's name."""
    markup = re.search(rf'(?s)aria-label="{re.escape(label)}">.*?<tbody>(.*?)</tbody>', page.html)[1]
    rows = [re.findall(r"(?s)<t[hd][^>]*>(.*?)</t[hd]>", row) for row in markup.split("</tr>")[:-1]]
    return {
        text_of(name): [text_of(cell).replace("without crits,", "|") for cell in cells]
        for name, *cells in rows
    }
