"""A column of names becomes the rows' names."""

import pytest

from critpress.content.project import load_project
from critpress.exchange.importing import import_tables
from critpress.problems import Problems

ROWS = "1-3\tGlancing Blow\tDeal +1d4 damage.\n4-6\t**Off With It!**\tThe target drops its weapon at once.\n"


def imported(project, text, file="t.tsv"):
    (written,) = import_tables(file, text.encode()).files().values()
    loaded = load_project(project({"content/tables/t.yaml": written}), problems := Problems())
    problems.raise_errors()
    table = loaded.ruleset("t").edition().system.tables["t"]
    return [row.name for row in table.rows], list(table.columns)


@pytest.mark.parametrize("file", ["t.tsv", "Pasted"])
@pytest.mark.parametrize("heading", ["Roll\tName", "d6\tTitle", "d6\tLingering injury", "d6\tResult"])
def test_a_short_column_before_sentences_names_the_rows(project, heading, file):
    found = imported(project, f"{heading}\tEffect\n{ROWS}", file)
    assert found == (["Glancing Blow", "Off With It!"], ["Effect"])


def test_a_sheet_with_no_headings_has_names_too(project):
    assert imported(project, ROWS) == (["Glancing Blow", "Off With It!"], [])


def test_a_name_may_stand_among_other_columns_or_alone(project):
    text = "d4\tPlace\tName\tEffect\n1-2\tArm\tNick.\tIt stings.\n3\t\tMiss\t\n4\tLeg\t\tIt bleeds.\n"
    assert imported(project, text) == (["Nick", "Miss", ""], ["Place", "Effect"])


@pytest.mark.parametrize(
    "text",
    [
        f"d6\tSlashing\tPiercing\n{ROWS}",
        "d6\tResult\tNotes\n1-3\t2d6 damage\tThe target is also winded.\n4-6\t3d6 damage\tIt falls.\n",
        "d6\tWound\tHealing\n1-3\tBroken arm\tSix weeks\n4-6\tCut\tA day\n",
    ],
)
def test_a_column_of_results_stays_one(project, text):
    assert imported(project, text) == (["", ""], text.split("\n")[0].split("\t")[1:])
