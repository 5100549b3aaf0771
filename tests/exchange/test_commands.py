"""`import` and `export`, as a user runs them."""

import json
from fractions import Fraction

import pytest
from click.testing import CliRunner
from exchange.samples import SAMPLES

from critpress.analysis.checks import check_project
from critpress.cli.main import cli
from critpress.content.project import load_project
from critpress.exchange.exporting import FORMATS
from critpress.exchange.importing import import_tables
from critpress.problems import Problems
from critpress.work import Work

PASTE = "d4 Hits\n1-3 Take #2: **ow**\n4 Leg\n"
SYSTEM = """\
title: Luck
inputs:
  luck: {default: 0, range: 0 to 2}
rules:
  attack:
    - {roll_on: fate, plus: luck}
tables:
  fate:
    title: Fate
    roll: d4
    rows:
      2 or less: Graze
      3+: Gash
      natural 4: {text: Roll again, again: +1}
variants:
  kind:
    changes: {tables: {fate: {rows: {3+: Bruise}}}}
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments, text=None: CliRunner().invoke(
        cli, arguments, input=text, catch_exceptions=False
    )


def put(root, name, text):
    path = root / "content" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def read_back(run, exported):
    assert exported.exit_code == 0, exported.stderr
    tables = json.loads(run("import", "-", "--json", text=exported.stdout_bytes).stdout)["tables"]
    return [{row["text"]: Fraction(row["p"]) for row in table["rows"]} for table in tables]


def test_pasted_text_starts_a_project(run, tmp_path):
    result = run("import", "-", text=PASTE)
    assert (result.exit_code, "hits.yaml: Hits (1d4, 2 rows)" in result.stdout) == (0, True)
    assert (tmp_path / "content/tables/hits.yaml").read_text().splitlines()[1:] == [
        "title: Hits",
        "roll: 1d4",
        "rows:",
        '  1-3: "Take #2: **ow**"',
        "  4: Leg",
    ]
    assert (tmp_path / ".critpress/table.schema.json").is_file()


def test_json_writes_nothing(run, tmp_path):
    assert json.loads(run("import", "-", "--json", text=PASTE).stdout)["tables"][0]["die"] == "1d4"
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["hits.yaml", "Hits.yaml"])
def test_import_replaces_a_file_only_when_asked(run, tmp_path, name):
    put(tmp_path, f"tables/{name}", "mine")
    refused = run("import", "-", text=PASTE)
    assert (refused.exit_code, "--force" in refused.stderr) == (1, True)
    assert [path.read_text() for path in (tmp_path / "content/tables").iterdir()] == ["mine"]
    assert run("import", "-", "--force", text=PASTE).exit_code == 0
    assert "Leg" in (tmp_path / "content/tables" / name).read_text()


def test_title_cannot_steer_the_write(run, tmp_path):
    run(
        "import",
        "-",
        text='{"name": "../../up", "formula": "d1", "results": [{"range": [1, 1], "text": "A"}]}',
    )
    assert [path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.yaml")] == [
        "content/tables/up.yaml"
    ]


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (("import", "missing.csv"), 1),
        (("import", "-", "--roll", "d"), 2),
        (("export", "pdf"), 2),
        (("export", "csv"), 1),
    ],
)
def test_exit_status(run, arguments, status):
    assert run(*arguments, text=PASTE).exit_code == status


@pytest.mark.parametrize(("path", "expected"), SAMPLES)
def test_sample_passes_check_unless_it_has_faults(run, tmp_path, path, expected):
    assert run("import", str(path)).exit_code == 0
    problems = Problems()
    project = load_project(tmp_path, problems)
    check_project(project, problems, Work())
    assert len(project.tables) == len(expected)
    # Rows past the die get a modifier, which reaches them.
    faults = [fault for table in expected for fault in table["faults"] if not fault.startswith("unreachable")]
    assert bool(list(problems)) == bool(faults), list(map(str, problems))


@pytest.mark.parametrize("name", FORMATS)
def test_export_takes_tables_pages_and_systems(run, tmp_path, name):
    put(tmp_path, "systems/luck.yaml", SYSTEM)
    put(tmp_path, "tables/quick.yaml", "roll: 2d6\nrows:\n  2-9: Hard\n  10+: Harder\n")
    put(tmp_path, "pages/notes.md", "# Notes\n\n| d2 | Side |\n|---|---|\n| 1 | Left |\n| 2 | Right |\n")
    exported = run("export", name)
    # A graze is 1 or 2, or else a 4 and then a 1.
    graze = Fraction(2, 4) + Fraction(1, 16)
    assert read_back(run, exported) == [
        {"Graze": graze, "Gash": 1 - graze},
        {"Hard": Fraction(30, 36), "Harder": Fraction(6, 36)},
        {"Left": Fraction(1, 2), "Right": Fraction(1, 2)},
    ]
    assert "cannot hold the modifiers, tests or rerolls of 'Luck: Fate'" in exported.stderr


def test_export_for_inputs_and_variants(run, tmp_path):
    put(tmp_path, "systems/luck.yaml", SYSTEM)
    exported = run("export", "csv", "--set", "luck=1", "--variant", "kind")
    assert read_back(run, exported) == [{"Graze": Fraction(1, 4), "Bruise": Fraction(3, 4)}]
    for option, value in (("--set", "lick=1"), ("--variant", "kid"), ("--table", "fat")):
        assert run("export", "csv", option, value).exit_code == 2


def test_modifier_is_set_or_said_to_be_lost(run, tmp_path):
    put(tmp_path, "tables/t.yaml", "roll: d4\nmodifier: 0 to +2\nrows:\n  1-4: Low\n  5-6: High\n")
    assert "cannot hold the modifier" in run("export", "foundry").stderr
    table = json.loads(run("export", "foundry", "--set", "modifier=1").stdout)
    assert (table["formula"], [result["range"] for result in table["results"]]) == ("1d4+1", [[1, 4], [5, 6]])


def test_export_replaces_a_file_only_when_asked(run, tmp_path):
    run("import", "-", text=PASTE)
    (tmp_path / "hits.csv").write_text("mine")
    assert run("export", "csv", "-o", ".").exit_code == 1
    assert (tmp_path / "hits.csv").read_text() == "mine"
    assert run("export", "csv", "-o", ".", "--force").exit_code == 0
    assert "1 to 3" in (tmp_path / "hits.csv").read_text()


def test_weights_past_the_largest_die_keep_their_odds(run):
    commands = "!import-table-item --T --Rare --1 --\n!import-table-item --T --Usual --3199999 --\n"
    result = run("import", "-", "--json", text=commands)
    assert json.loads(result.stdout)["tables"][0]["rows"][0]["p"] == "1/3200000"
    assert "at most 200,000 sides" in result.stderr


def test_import_names_a_letter_that_cannot_be_printed(run):
    result = run("import", "-", text="d4 Hit\n1-3 Arm → hand\n4 Dead ☠\n")
    assert result.exit_code == 0
    (warning,) = [line for line in result.stderr.splitlines() if "warning" in line]
    assert warning.startswith("<stdin>:3:1: warning: the built-in fonts cannot print '☠'")


LINKED = {
    "blows": "roll: d6\nput_back: no\nrows:\n  1-4: Winded\n  5: {text: Broken, roll_on: bones}\n"
    "  6: {roll_on: [bones, cuts]}\n",
    "bones": "title: Broken bones\nroll: d4\nrows:\n  1-3: Arm\n  4: Leg\n",
    "cuts": "put_back: no\ncards:\n  - {text: Graze, copies: 2}\n  - Maim\n",
}


@pytest.mark.parametrize(
    ("name", "link"),
    [
        ("foundry", "@RollTable[Broken bones]{Broken bones}"),
        ("foundry-v12", "@RollTable[Broken bones]{Broken bones}"),
        ("roll20", "<%%91%%><%%91%%>1t<%%91%%>Broken-bones<%%93%%><%%93%%><%%93%%>"),
        ("markdown", "`dice: [[broken-bones^broken-bones]]`"),
        ("obsidian", "`dice: [[broken-bones^broken-bones]]`"),
        ("csv", "Roll on Broken bones."),
    ],
)
def test_export_carries_onward_rolls_and_single_draws(run, tmp_path, name, link):
    for file, text in LINKED.items():
        put(tmp_path, f"tables/{file}.yaml", text)
    exported = run("export", name)
    assert link in exported.stdout
    blows, _, cuts = import_tables("t.txt", exported.stdout_bytes).tables
    assert [(row.text, row.leads_to) for row in blows.rows] == [
        ("Winded", ()),
        ("Broken.", ("Broken bones",)),
        ("", ("Broken bones", "Cuts")),
    ]
    if name.startswith("foundry"):
        assert not blows.puts_back and not cuts.puts_back
        assert [row.text for row in cuts.rows] == ["Graze", "Graze", "Maim"]
    else:
        assert "cannot keep the results of 'Blows' from coming up twice" in exported.stderr


@pytest.mark.parametrize("name", FORMATS)
def test_export_carries_or_names_tables_with_no_dice(run, tmp_path, name):
    put(tmp_path, "tables/burns.yaml", "look_up: Excess\nrows:\n  1-2: Singed\n  3+: Ash\n")
    put(tmp_path, "tables/states.yaml", "look_up: State\nrows:\n  Prone: Down\n  Dazed: Slow\n")
    exported = run("export", name)
    if name in ("markdown", "obsidian", "csv"):
        burns, states = import_tables("t" + FORMATS[name].suffix, exported.stdout_bytes).files().values()
        assert "look_up: Excess" in burns and "  1-2: Singed\n  3+: Ash" in burns
        assert "look_up: State" in states and "  Prone: Down\n  Dazed: Slow" in states
    else:
        assert "skipped 'Burns': it has no dice" in exported.stderr
