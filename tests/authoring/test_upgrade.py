import textwrap

import pytest
from loading import SYSTEM, figure, ruleset_in

BASE = "base: yes\ntables: {t: {roll: d2, columns: [a, b], rows: {1: Graze., 2: {text: Cut., damage: 4}}}}"


def system(row):
    rows = textwrap.indent(f"1: Touché à l’épée.\n{row}", " " * 6)
    return f"# Mine.\nextends: b\n\ntables:\n  t:\n    rows:\n{rows}\n# The end.\ntitle: Mine\n"


@pytest.mark.parametrize(
    ("before", "after", "words"),
    [
        ("2: Gash.  # note", "2: {reword: Gash.}  # note", "Gash."),
        ('"2": "Gash, deep"', '"2": {reword: "Gash, deep"}', "Gash, deep"),
        ("2: [Gash., Long]", "2: {reword: [Gash., Long]}", "Gash. · Long"),
        ("2: {id: x, text: Gash.}", "2: {id: x, reword: Gash.}", "Gash."),
        ("2:\n  # note\n  text: Gash.", "2:\n  # note\n  reword: Gash.", "Gash."),
        ("2: Gash, deep  # note", "2:\n  reword: Gash, deep  # note", "Gash, deep"),
        ("2: Deal {1 + 1}", "2:\n  reword: Deal {1 + 1}", "Deal 2"),
        ("2: A long\n gash.", "2:\n  reword: A long\n   gash.", "A long gash."),
        ("2: >-\n  A long\n  gash.", "2:\n  reword: >-\n    A long\n    gash.", "A long gash."),
        ("2:\n- Gash.\n- Long", "2:\n  reword:\n  - Gash.\n  - Long", "Gash. · Long"),
    ],
)
@pytest.mark.parametrize(
    ("ending", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r\n", "cp1252"), ("\r", "utf-16")]
)
def test_only_the_row_changes(project, run, before, after, words, ending, encoding):
    def saved(row):
        return system(row).replace("\n", ending).encode(encoding)

    root = project({"content/systems/b.yaml": BASE, SYSTEM: saved(before)})
    first, second = (run("upgrade", "--project", root) for _ in range(2))
    assert (root / SYSTEM).read_bytes() == saved(after)
    assert first.stdout.startswith(f"{SYSTEM}:")
    assert (first.exit_code, second.exit_code, second.stdout) == (0, 0, "Nothing to upgrade.\n")
    assert ruleset_in(root).edition().system.crit_table.rows[1].words({}).strip(" ·") == words
    assert figure(ruleset_in(root), "mean_damage") == 2


def test_a_chain_of_changes_is_upgraded_in_one_run(project, run):
    rows = "tables: {t: {rows: {2: %s}}}"
    files = {
        "content/systems/b.yaml": BASE,
        "content/systems/c.yaml": f"extends: b\n{rows % 'Nick.'}\n"
        f"variants: {{v: {{changes: {{{rows % 'Ow.'}}}}}}}",
        SYSTEM: f"extends: c\nsecret: yes\n{rows % 'Gash.'}\nwithout_crits: {{{rows % 'Bruise.'}}}",
    }
    result = run("upgrade", "--project", project(files))
    assert (result.exit_code, "Changed 4 rows" in result.stdout) == (0, True)


def test_a_file_with_a_slip_is_left_alone(project, run):
    text = system("2: **Gash**")
    root = project({"content/systems/b.yaml": BASE, SYSTEM: text})
    result = run("upgrade", "--project", root)
    assert (result.exit_code, "put the text in quotes" in result.stderr) == (1, True)
    assert (root / SYSTEM).read_text("utf-8") == text
