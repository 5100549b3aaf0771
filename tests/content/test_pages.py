from fractions import Fraction

import pytest
from loading import PAGE, faults_in, scene_of, summary

from critpress.content.pages import Embed, PipeTable, read_page
from critpress.content.project import load_project
from critpress.problems import Problems

PLAIN = "| d4 | Wound |\n|---|---|\n| 1 | Arm \\| hand |\n| 2-4 | [[Leg|leg]] |\n"


def page_of(text):
    problems = Problems()
    page = read_page("p", PAGE, text, problems)
    assert list(problems) == []
    return page


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        PLAIN.replace("d4", "`dice: 1d4`"),
        PLAIN.replace("d4", "**Roll (D4)**").replace("| 1 |", "| **1** |"),
        PLAIN.replace("---", ":—:").replace("2-4", "2–4"),
        "".join(f"> {line}\n" for line in PLAIN.splitlines()),
        "d4 | Wound\n-|-\n1 | Arm \\| hand\n2+ | [[Leg|leg]]",
        "| d4 | Wound | d4 | Wound |\n|-|-|-|-|\n| 1 | Arm \\| hand | 2-4 | [[Leg|leg]] |",
    ],
)
def test_a_pipe_table_under_a_die_gains_odds(project, text):
    root = project({PAGE: f"# Notes\n\n## Wounds\n\n{text}"})
    assert faults_in(root) == []
    scene = scene_of(load_project(root, Problems()).rulesets["p.wounds"])
    odds = {row.words({}): chance for row, chance in scene.outcomes(scene.system.crit_table).items()}
    assert odds == {"Arm | hand": Fraction(1, 4), "[[Leg|leg]]": Fraction(3, 4)}


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("2-4", "3-4", "3:3 nothing covers 2"),
        ("\\|", "|", "3:13 this row has more cells than the header's 2"),
        ("Arm", "{=s: mean_damage}", "3:7 a table that is rolled on cannot hold a figure"),
        ("d4", "d0", "1:3 a die cannot have 0 sides"),
    ],
)
def test_a_fault_in_a_pipe_table(project, old, new, expected):
    (message,) = summary(faults_in(project({PAGE: PLAIN.replace(old, new)})))
    assert message.startswith(expected)


def test_other_tables_embeds_and_fenced_text():
    page = page_of(f"{PLAIN.replace('d4', 'Depth')}\n![[margin/severity]]\n\n```\n{PLAIN}![[x]]\n```\n")
    assert [type(part) for part in page.parts] == [PipeTable, Embed]
    assert "![[x]]" in page.lines


@pytest.mark.parametrize(
    ("text", "title", "order"),
    [
        ("# Heading\ntext", "Heading", 0),
        ("---\ntitle: Front\norder: 010\ntags: [a]\n---\ntext", "Front", 10),
        ("---\n*A rule*, then: words\n---\ntext", "P", 0),
    ],
)
def test_title_and_order(text, title, order):
    page = page_of(text)
    assert (page.title, page.order, page.lines[-1]) == (title, order, "text")
