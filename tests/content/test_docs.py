"""The examples in the pages on content and rules are run, and every key is documented."""

import re
import shlex
import typing
from fractions import Fraction

import pytest
from loading import ROOT

from critpress import limits
from critpress.build.pipeline import build, check
from critpress.content.pages import PageSpec
from critpress.content.schema.base import Model
from critpress.content.schema.catalogue import CombatantSpec, EncounterSpec, TermSpec, WeaponSpec
from critpress.content.schema.settings import SettingsSpec
from critpress.content.schema.systems import SystemSpec
from critpress.rules.bands import parse_band
from critpress.rules.figures import chance_text
from critpress.rules.language.functions import FUNCTIONS
from critpress.rules.language.parser import Scope, parse_dice
from critpress.rules.queries import figure_scope

FENCE = re.compile(r"^```(\w+) ?(\S*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def doc(name):
    return (ROOT / f"docs/{name}.md").read_text("utf-8")


def table_under(header):
    lines = doc("dice").partition(header)[2].split("\n\n")[0].splitlines()[2:]
    assert lines
    return [[cell.strip().strip("`") for cell in line.strip("|").split("|")] for line in lines]


def build_in_full(root):
    built = build(root, root.parent / "built")
    assert built.site_pages and built.warnings == []


@pytest.mark.parametrize("name", ["guide", "content", "rules-language", "dice", "settings", "printing"])
@pytest.mark.slow
def test_examples(name, project, run, monkeypatch):
    files = {}
    monkeypatch.chdir(project(files))
    for language, path, body in FENCE.findall(doc(name)):
        if language != "console":
            adds, path = ("", path) if path else re.match(r"# (add to )?(content/\S+)", body).groups()
            # What is about to be changed is first built as it stands, unless it is only a start.
            if path in files and not (adds and check(project(files)).error_count):
                build_in_full(project(files))
            files[path] = files[path] + body if adds else body
            project(files)
            continue
        for command, *expected in (part.splitlines() for part in body.split("$ critpress ")[1:]):
            result = run(*shlex.split(command))
            lines = (" ".join(line.split()) + " " for line in result.stdout.splitlines())
            assert result.exit_code == 0, result.output
            for wanted in expected:  # in order, though the page leaves out some lines and the bars
                assert any(line.startswith(wanted + " ") for line in lines), (wanted, result.stdout)
    if files:
        build_in_full(project(files))


@pytest.mark.parametrize(
    ("name", "start"), [("../README", ""), ("lethality", "use: sixes, weapons, party, foes\n")]
)
def test_the_one_whole_file_on_a_page(name, start, project):
    ((path, body),) = re.findall(r"(?ms)^```yaml\n# (content/\S+)\n(.*?)^```", doc(name))
    build_in_full(project({"content/settings.yaml": start, path: body}))


def test_the_tables_of_dice(run):
    for dice, _, mean in table_under("| Write | It means | Mean |"):
        assert Fraction(run("dice", dice).stdout.splitlines()[0].split()[-1]) == Fraction(mean), dice
    for typed, _, meant in table_under("| Write | From | Same as |"):
        assert parse_dice(typed) == parse_dice(meant)
    for typed, covers in table_under("| Write | Covers |"):
        assert str(parse_band(typed)) == covers
    for chance, printed in table_under("| Chance | Printed |"):
        assert chance_text(Fraction(chance)) == printed


def keys_in(annotation, seen):
    if isinstance(annotation, type) and issubclass(annotation, Model) and annotation not in seen:
        seen.add(annotation)
        inner = [field.annotation for field in annotation.fields().values()]
        return {*annotation.keys(), *(key for each in inner for key in keys_in(each, seen))}
    return {key for each in typing.get_args(annotation) for key in keys_in(each, seen)}


def code_words(name):
    prose = FENCE.sub("", doc(name)).replace("`` `code` ``", "")
    return {
        word for code in re.findall(r"`([^`\n]+)`", prose) for word in re.findall(r"^\w+|\w+(?=[:(])", code)
    }


@pytest.mark.parametrize(
    ("name", "models", "deep_key"),
    [
        ("rules-language", SystemSpec, "every"),
        ("settings", SettingsSpec, "back_offset"),
        ("content", WeaponSpec | CombatantSpec | TermSpec | PageSpec, "weapon"),
        ("lethality", EncounterSpec, "foes"),
    ],
)
def test_every_key_is_documented(name, models, deep_key):
    keys = keys_in(models, set())
    assert deep_key in keys
    assert keys - code_words(name) == set()


def test_every_function_figure_and_example_is_documented():
    figures = figure_scope(Scope())
    assert {*FUNCTIONS, *figures.names, *figures.word_functions} - code_words("rules-language") == set()
    assert all(f"(../examples/{path.name})" in doc("rules-language") for path in ROOT.glob("examples/*.yaml"))


def test_every_limit_is_documented():
    stated = {int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*", doc("safety"))}
    values = {name: value for name, value in vars(limits).items() if name.isupper()}
    assert len(values) > 20
    assert [name for name, value in values.items() if stated.isdisjoint([value, value / 10**6])] == []


def test_links_between_the_docs_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        text = re.sub(r"`[^`\n]*`", "", FENCE.sub("", page.read_text("utf-8")))
        for target, fragment in re.findall(r'(?:\]\(|src=")(?!http)([^)#"]*)#?([^)"]*)', text):
            path = page.parent / target if target else page
            assert path.exists(), (page.name, target)
            if fragment:
                headings = re.findall(r"(?m)^#+ (.+)", path.read_text("utf-8"))
                assert fragment in [
                    re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings
                ]
