from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from loading import PAGE, TABLE, faults_in

from critpress.content.files import decode
from critpress.content.project import load_project
from critpress.problems import Fault, Problems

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
    assert [each.severity for each in problems if "'Blessé'" in each.message] == ["warning"] * (
        encoding == "cp1252"
    )
    assert len(list(problems)) == (encoding == "cp1252")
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


def table_with(text):
    return f"title: Quick\nroll: d2\nrows:\n  1: {text}\n  2: Two\n"


@pytest.mark.parametrize(
    "text",
    [
        *("Schädel zertrümmert", "Größe", "Épée brisée ×2 ½", "Blessé à la tête", "Brazo roto, ¡señor!"),
        *("don’t", "“Ouch” – hurts…", "Damage × 2", "½ speed", "Maximum × 2 — ½ move", "Coração"),
    ],
)
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16-le", "utf-16-be"])
def test_a_few_western_letters_are_enough(text, encoding):
    assert decode(table_with(text).encode(encoding), "t") == table_with(text)


@given(st.text(st.characters(exclude_categories=["Cc", "Cs"], exclude_characters="\ufeff")))
@example("# coding: cp1251 é")
@example('<meta charset="windows-1252"> é')
def test_utf_8_is_never_taken_for_anything_else(text):
    assert decode(text.encode(), "t") == text


@pytest.mark.parametrize(
    ("data", "line"),
    [
        (table_with("Złamana ręka").encode("cp1250"), 4),
        (table_with("Zlomená ruka, těžké").encode("cp1250"), 4),
        (table_with("Сломана рука").encode("cp1251"), 4),
        (table_with("Σπασμένο χέρι").encode("cp1253"), 4),
        (table_with("手臂骨折").encode("gbk"), 4),
        (table_with("腕の骨折").encode("shift_jis"), 4),
        (table_with("Épée brisée – don’t").encode("mac_roman"), 4),
        (table_with("Épée brisée ×2 ½").encode().replace(b"Two", b"don\x92t"), 5),
    ],
)
def test_other_encodings_are_refused_at_their_line(project, data, line):
    (problem,) = faults_in(project({TABLE: data}))
    assert (problem.place.file, problem.place.line, problem.severity) == (TABLE, line, "error")
    assert problem.message.endswith("save it as UTF-8")


@given(st.binary(max_size=40))
@example("Café".encode("cp1252"))
@example("é, é".encode()[:-1])
@example("é".encode("utf-16")[:-1])
@example(b"\xef\xbb\xbfdon\x92t")
def test_any_bytes_are_read_or_refused(data):
    with suppress(Fault):
        decode(data, "t")
