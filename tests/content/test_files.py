from pathlib import Path

import pytest
from loading import PAGE, TABLE, faults_in

from critpress.content.project import load_project
from critpress.problems import Problems

FILES = {
    TABLE: "title: Blessé\nroll: d4\nrows:\n  1–3: Touché à l’épée\n  4: Œil crevé\n",
    PAGE: "---\ntitle: Blessé\n---\n| d4 | x |\n|-|-|\n| 1–3 | Touché à l’épée |\n| 4 | Œil crevé |\n",
}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", " \n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_as_editors_save_them(project, name, ending, encoding):
    shouted = Path(name).with_suffix(Path(name).suffix.upper())
    problems = Problems()
    loaded = load_project(project({shouted: FILES[name].replace("\n", ending).encode(encoding)}), problems)
    (table,) = (ruleset.edition().system.crit_table for ruleset in loaded.rulesets.values())
    assert list(problems) == []
    assert [table.title, *(row.words({}) for row in table.rows)] == ["Blessé", "Touché à l’épée", "Œil crevé"]


def test_hidden_files_and_backups_are_passed_over(project):
    junk = {f"content/tables/{name}": b"\0\5" for name in ("._t.yaml", "~$t.yaml", "t.yaml~")}
    assert faults_in(project({TABLE: FILES[TABLE], **junk})) == []


def test_names_that_differ_only_in_spelling_clash(project):
    (problem,) = faults_in(
        project({f"content/tables/{name}": FILES[TABLE] for name in ("a b.yaml", "A-B.yml")})
    )
    assert "would be published under one name" in problem.message


def test_a_link_out_of_the_project_is_not_followed(project, tmp_path):
    root = project({PAGE: "Words."})
    (tmp_path / "outside.md").write_text("Private.")
    (root / "content/pages/q.md").symlink_to(tmp_path / "outside.md")
    (problem,) = faults_in(root)
    assert "leads outside the project" in problem.message
