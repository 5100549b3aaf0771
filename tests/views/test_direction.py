"""Hebrew and Arabic read correctly on the site, and are refused on paper."""

import pytest
from printed import printed

from critpress.problems import ContentError
from critpress.views.direction import directed, direction

HEBREW, ARABIC = "שבר ביד: 1d6+2 נזק (עד 2-3 סבבים).", "كسر في الذراع: 1d6+2 ضرر، ثم يسقط."


def test_the_direction_of_a_language():
    assert {direction(code) for code in ("he", "AR-eg", "fa_IR", "az-Arab", "yi")} == {"rtl"}
    assert {direction(code) for code in ("en", "pt-BR", "sd-Deva", "hei", "es-AR")} == {"ltr"}


@pytest.mark.parametrize(
    "whole", ["1d6+2", "2–3", "7+", "−2", "12.5%", "AC 15", "2d6 × 10", "1d6ro&lt;3", "1d6!+2"]
)
def test_dice_and_numbers_stay_whole(whole):
    assert directed(f"<p>עד {whole} נזק</p>", "rtl") == f'<p>עד <bdi dir="ltr">{whole}</bdi> נזק</p>'


@pytest.mark.parametrize(
    ("overall", "page", "expected"),
    [
        ("rtl", "<p>ב-2</p>", '<p>ב-<bdi dir="ltr">2</bdi></p>'),
        ("rtl", '<th><a href="#1-3">1–3</a></th>', '<th><a href="#1-3"><bdi dir="ltr">1–3</bdi></a></th>'),
        (
            "rtl",
            "<p>Odds include <em>2</em> rerolls.</p>",
            '<p dir="ltr">Odds include <em>2</em> rerolls.</p>',
        ),
        ("ltr", "<td><b>كسر</b> 1d6+2</td>", '<td dir="rtl"><b>كسر</b> <bdi dir="ltr">1d6+2</bdi></td>'),
        ("ltr", "<p>The rune אש 1d6+2 burns.</p>", '<p>The rune אש <bdi dir="ltr">1d6+2 burns</bdi>.</p>'),
        ("ltr", "<p>Take 1d6+2.</p>", None),
        ("rtl", '<head><title>עד 2-3</title><script>{"a": "<p>1-2"}</script></head><p>א&#39;</p>', None),
    ],
)
def test_each_block_runs_its_own_way(overall, page, expected):
    assert directed(page, overall) == (expected or page)


@pytest.mark.parametrize(("language", "row"), [("he", HEBREW), ("en", ARABIC)])
def test_paper_is_refused_with_the_cause_and_the_site_is_offered(project, run, language, row):
    table = f'roll: d2\nrows:\n  1: "{row}"\n  2: "{row}"'
    root = project({"content/settings.yaml": f"language: {language}", "content/tables/q.yaml": table})
    with pytest.raises(ContentError) as raised:
        printed(root)
    (problem,) = (each for each in raised.value.problems if each.severity == "error")
    assert (problem.place.file, problem.place.line) == ("content/tables/q.yaml", 3)
    assert "right to left" in problem.message and "--only site" in problem.message
    assert run("build", "--project", root, "--only", "site").exit_code == 0
