"""Short ways from text to a scene or to a list of faults."""

from functools import cache
from pathlib import Path

from critpress.analysis.checks import check_project
from critpress.content.project import load_project, load_ruleset
from critpress.problems import Problems
from critpress.rules.language.parser import parse
from critpress.rules.language.values import Chance
from critpress.rules.queries import Figures
from critpress.work import Work

ROOT = Path(__file__).resolve().parent.parent
SYSTEM, TABLE, PAGE = "content/systems/s.yaml", "content/tables/t.yaml", "content/pages/p.md"


def ruleset_in(root, name="s"):
    problems = Problems()
    ruleset = load_ruleset(root, name, problems)
    ruleset.editions()
    problems.raise_errors()
    return ruleset


@cache
def shipped(name):
    return ruleset_in(ROOT, name)


def scene_of(ruleset, variants=(), **inputs):
    return ruleset.edition(variants).scene().typed({name: str(value) for name, value in inputs.items()})


def figure(ruleset, text, variants=()):
    edition = ruleset.edition(variants)
    value = parse(text, edition.scope).evaluate(Figures(edition.scene()))
    return value.amount if isinstance(value, Chance) else value


def faults_in(root):
    problems = Problems()
    check_project(load_project(root, problems), problems, Work())
    return list(problems)


def summary(problems):
    return [f"{each.place.line}:{each.place.column} {each.message}" for each in problems]
