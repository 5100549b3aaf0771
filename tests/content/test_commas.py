"""A comma that was meant as text never splits a cell in silence."""

import re

import pytest
from loading import TABLE, faults_in, ruleset_in


def table(row, columns="[Wound, Lasts, Cure]"):
    return {TABLE: f"roll: d2\ncolumns: {columns}\nrows:\n  1: {row}\n  2: Stunned\n"}


def cells(root):
    return ruleset_in(root, "t").edition().system.crit_table.rows[0].words({}).strip(" ·").split(" · ")


@pytest.mark.parametrize(
    ("row", "severity", "meant"),
    [
        ("[Lose 1,000 gp, A week]", "error", ["Lose 1,000 gp", "A week"]),
        ("[Thrown 2,5 m, A week]", "error", ["Thrown 2,5 m", "A week"]),
        ("[Fined, 1,000,000, Gold]", "error", ["Fined", "1,000,000", "Gold"]),
        ("[1,500]", "error", ["1,500"]),
        ("[Stunned, then prone]", "error", ["Stunned, then prone"]),
        ("[Stunned, then prone, A week, Rest]", "error", ["Stunned, then prone", "A week", "Rest"]),
        ("[Stunned, then prone, A week]", "warning", ["Stunned, then prone", "A week"]),
    ],
)
def test_the_quotes_that_are_shown_work(project, row, severity, meant):
    (problem,) = faults_in(project(table(row)))
    assert (problem.place.line, problem.severity) == (4, severity)
    root = project(table(problem.message.partition("in quotes: ")[2]))
    assert faults_in(root) == []
    assert cells(root) == meant


def test_the_other_reading_of_a_short_row_works_too(project):
    (problem,) = faults_in(project(table("[Stunned, one round]")))
    root = project(table(re.search(r"write (\[.*?\])", problem.message)[1]))
    assert (faults_in(root), cells(root)) == ([], ["Stunned", "one round"])


def test_a_heading_is_not_cut_either(project):
    (problem,) = faults_in(project(table("[Arm, 2]", "[Wound, Cost in 1,000 gp]")))
    assert problem.message.endswith('["Wound", "Cost in 1,000 gp"]')


@pytest.mark.parametrize(
    ("row", "meant"),
    [
        ("[1,2,3]", ["1", "2", "3"]),
        ("[Lose 1, 100 days, Rest]", ["Lose 1", "100 days", "Rest"]),
        ("[Broken arm, A week]", ["Broken arm", "A week"]),
        ("[Broken arm, A week, none]", ["Broken arm", "A week", "none"]),
        ("Lose 1,000 gp, and weep", ["Lose 1,000 gp, and weep"]),
    ],
)
def test_plain_rows_pass(project, row, meant):
    root = project(table(row))
    assert (faults_in(root), cells(root)) == ([], meant)
