"""No file and no figure is passed over in silence."""

import pytest
from loading import faults_in

TABLE = {"content/tables/t.yaml": "roll: d2\nrows: {1: a, 2: b}"}


@pytest.mark.parametrize(
    ("name", "fix"),
    [
        ("weapons.yaml.txt", "rename it to weapons.yaml"),
        ("settings.txt", "settings.yaml"),
        ("pages/notes.txt", "rename it to notes.md"),
        ("pages/notes.md.rtf", "rename it to notes.md"),
        ("systems/s.yaml.txt", "rename it to s.yaml"),
        ("tables/noext", "rename it to noext.yaml"),
        ("tables/wounds.csv", "critpress import content/tables/wounds.csv"),
        ("table/wounds.yaml", "did you mean 'tables'"),
        ("pages/rules.docx", "Markdown in content/pages"),
    ],
)
def test_a_file_that_is_not_read_is_named_with_its_fix(project, name, fix):
    [problem] = faults_in(project({**TABLE, f"content/{name}": "x"}))
    assert problem.place.file == f"content/{name}" and fix in problem.message


def test_pictures_fonts_and_their_licences_are_left_in_peace(project):
    names = ("art/Map.JPG", "fonts/a.otf", "fonts/OFL.txt", "pages/Thumbs.db")
    assert faults_in(project(TABLE | {f"content/{name}": "x" for name in names})) == []


@pytest.mark.parametrize("code", ["~~~\n```\n~~~", "````\n```\n{=t: chance(1)}\n````", "```a``` b"])
def test_a_figure_after_code_is_worked_out(project, run, code):
    root = project({**TABLE, "content/pages/p.md": f"# P\n\n{code}\n\nChance: {{=t: chance(1)}}"})
    assert run("build", "--project", root, "--only", "site").exit_code == 0
    page = (root / "output/pages/p.html").read_text("utf-8")
    assert ">Chance: 50%</p>" in page
    assert page.count("{=t: chance(1)}") == code.count("{=")
