"""After any edits, a build that reuses earlier work writes the same bytes as one that starts from nothing."""

import io
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from fuzzing import fuzz
from hypothesis import example, given
from hypothesis import strategies as st
from loading import ROOT
from PIL import Image

from critpress.authoring.upgrade import upgrade
from critpress.build import pool
from critpress.build.pipeline import build
from critpress.content.files import SHIPPED_ROOT
from critpress.problems import ContentError


def picture(colour):
    written = io.BytesIO()
    Image.new("RGB", (40, 20), colour).save(written, "PNG")
    return written.getvalue()


def font(name):
    return (SHIPPED_ROOT / "templates/fonts" / name).read_bytes()


def table(word, rows=3):
    return f"roll: d{rows}\nrows:\n" + "".join(f"  {at}: {word} {at}.\n" for at in range(1, rows + 1))


SYSTEM = "extends: plain-d6\ntitle: Own\nsteps: Roll, and see [the lore](lore.md).\n"
SETTINGS = "theme: {title_font: own.ttf}\n"
# What each file can hold. The first is how the project starts, and None deletes the file.
STATES = {
    "content/settings.yaml": [
        SETTINGS,
        "theme: {title_font: own.ttf, accent: navy}\n",
        SETTINGS + "print: {paper: a4, cards: {bleed: yes}}\n",
        SETTINGS
        + "site_url: https://example.org\narmor_class: {show: both}\nin_play: {own: {set: {magic: 2}}}\n",
    ],
    "content/own.ttf": [font("Alegreya-Bold.ttf"), font("SourceSans3-Bold.ttf")],
    "content/systems/own.yaml": [
        SYSTEM,
        SYSTEM + "tables: {crits: {rows: {6: {damage: blow * 4, text: Four times.}}}}\n",
        SYSTEM
        + "tables: {crits: {rows: {6: {steps: {roll_on: wounds}}}}}\n"
        + "layout: {handout: [crits, wounds, terms]}",
    ],
    "content/systems/plain-d6.yaml": [None, "extends: plain-d6\nbase: yes\nvalues: {maximum: 99}\n"],
    "content/tables/wounds.yaml": [table("Cut"), table("Gash"), table("Cut", 4)],
    "content/tables/extra.yaml": [None, table("Burn")],
    "content/weapons.yaml": ["axe: {damage: 1d8}", "axe: {damage: 1d10, icon: map.png}"],
    "content/party.yaml": [
        "ada: {attack: {bonus: 4}, defense: {ac: 14, hp: 9}, weapons: [axe]}",
        "ada: {attack: {bonus: 6}, defense: {ac: 14, hp: 12}, weapons: [axe]}",
        None,
    ],
    "content/foes.yaml": [
        "orc: {secret: no, attack: {bonus: 1}, defense: {ac: 13, hp: 6}, weapons: [axe]}",
        "orc: {secret: no, attack: {bonus: 1}, defense: {ac: 13, hp: 14}, weapons: [axe]}",
    ],
    "content/glossary.yaml": [None, "Damage: Harm."],
    "content/pages/lore.md": [
        "# Lore\n\n![map](map.png)\n\n![[wounds]]",
        "# Lore\n\nMean {=own: mean_damage}.",
    ],
    "content/map.png": [picture("red"), picture("blue")],
    "templates/print/custom.css": [None, ".foot { color: green; }"],
    "templates/site/custom.css": [None, "h1 { color: green; }"],
}
EDITS = [(name, at) for name, states in STATES.items() for at in range(len(states))]


def put(root, name, state):
    path, body = root / name, STATES[name][state]
    path.parent.mkdir(parents=True, exist_ok=True)
    if body is None:
        path.unlink(missing_ok=True)
    else:
        path.write_bytes(body if isinstance(body, bytes) else body.encode())


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def clean_build(root, elsewhere):
    """In another folder and another process, with its own hash seed and an empty cache."""
    shutil.copytree(root, elsewhere / "copy", ignore=shutil.ignore_patterns("output"))
    environment = {**os.environ, "CRITPRESS_CACHE": str(elsewhere / "cache"), "PYTHONHASHSEED": "random"}
    command = [sys.executable, "-m", "critpress", "build"]
    subprocess.run(command, cwd=elsewhere / "copy", env=environment, check=True, capture_output=True)
    return files_in(elsewhere / "copy/output")


@fuzz(quick=3, cost=300)
@given(st.lists(st.sampled_from(EDITS), min_size=2, max_size=5))
@example(
    [("content/systems/own.yaml", 2), ("content/tables/wounds.yaml", 2), ("content/systems/plain-d6.yaml", 1)]
)
@example([("content/foes.yaml", 1), ("content/settings.yaml", 3), ("content/party.yaml", 1)])
@example([("content/weapons.yaml", 1), ("content/map.png", 1), ("content/own.ttf", 1)])
@example(
    [
        ("content/tables/extra.yaml", 1),
        ("templates/print/custom.css", 1),
        ("content/tables/extra.yaml", 0),
        ("content/party.yaml", 2),
    ]
)
def test_an_incremental_build_equals_a_clean_one(tmp_path_factory, edits):
    root = Path(tmp_path_factory.mktemp("edited"))
    for name in STATES:
        put(root, name, 0)
    build(root, root / "output")
    for name, state in edits:
        put(root, name, state)
        build(root, root / "output")
    assert differences(root, tmp_path_factory.mktemp("clean")) == []


def other_values(text):
    """Ways to change a value a little, of which most leave the project sound."""
    flipped = {"yes": "no", "no": "yes", "true": "false", "false": "true"}
    numbers = [
        text[: found.start()] + str(int(found[0]) + step) + text[found.end() :]
        for found in re.finditer(r"[0-9]+", text)
        for step in (1, -1)
    ]
    return (
        [flipped[text]]
        if text in flipped
        else [*numbers, re.sub(r"(?<=[a-z])(?=[^a-z]*$)", "s", text, count=1)]
    )


def every_edit(root):
    """For each key and each value of each YAML file, and each line of a page: the file and its new texts."""
    for path in sorted(root.glob("content/**/*.*")):
        text = path.read_text("utf-8")
        if path.suffix == ".md":
            spans = [line.span() for line in re.finditer(".+", text)]
        else:
            scalars = (
                each for each in yaml.parse(text, yaml.BaseLoader) if isinstance(each, yaml.ScalarEvent)
            )
            spans = [(each.start_mark.index, each.end_mark.index) for each in scalars]
        for start, end in spans:
            yield path, [text[:start] + new + text[end:] for new in other_values(text[start:end])]


def edited_and_built(root, path, texts):
    before = path.read_text("utf-8")
    for text in (each for each in texts if each != before):
        path.write_text(text, "utf-8")
        try:
            return build(root, root / "output")
        except ContentError:
            path.write_text(before, "utf-8")
    return None


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    """A project that uses every kind of file and nearly every key."""
    root = shutil.copytree(ROOT / "tests/formats/1", tmp_path_factory.mktemp("sample") / "project")
    upgrade(root)
    foes = root / "content/foes.yaml"
    foes.write_text("secret: no\n" + foes.read_text("utf-8"), "utf-8")
    build(root, root / "output")
    return root


@fuzz(quick=4, cost=100)
@given(st.randoms(use_true_random=True))
def test_an_edit_of_any_key_of_any_file_gives_a_clean_build(sample, tmp_path_factory, random):
    root = shutil.copytree(sample, tmp_path_factory.mktemp("edited") / "project")
    edits = list(every_edit(root))
    random.shuffle(edits)
    assert any(edited_and_built(root, path, texts) for path, texts in edits)
    assert differences(root, tmp_path_factory.mktemp("clean")) == []


def differences(root, elsewhere):
    reused, clean = files_in(root / "output"), clean_build(root, elsewhere)
    return [name for name in {*reused, *clean} if reused.get(name) != clean.get(name)]


ONE_ROLL = "{attack: [{roll: n = d20}, {when: {n is 20: [{mark: crit}, {damage: 20}], n > 10: {damage: 4}}}]}"
STALE = {
    "a table that only the baseline rolls on": {
        "content/systems/s.yaml": f"inputs: {{hp: 8}}\nrules: {ONE_ROLL}\n"
        "without_crits: {rules: {attack: {roll_on: base}}}",
        "content/tables/base.yaml": "roll: d2\nrows: {1: {text: a, damage: FIRST}, 2: {text: b, damage: 1}}",
    },
    "which variant is ours": {
        "content/settings.yaml": "print: {pieces: booklet}",
        "content/systems/s.yaml": "extends: plain-d6\nvariants:\n"
        "  a: {text: One., ours: FIRST}\n  b: {text: Two., ours: SECOND}",
    },
    "a phrase": {"content/tables/t.yaml": table("Cut"), "content/phrases.yaml": "Result: Outcome FIRST"},
}


@pytest.mark.parametrize("case", STALE)
def test_an_input_that_is_easy_to_forget_is_not(project, tmp_path, case):
    seen = []
    for first, second in ("01", "10"):
        texts = {
            name: text.replace("FIRST", first).replace("SECOND", second) for name, text in STALE[case].items()
        }
        build(root := project(texts), root / "output")
        seen.append(files_in(root / "output"))
    assert seen[0] != seen[1]
    assert differences(root, tmp_path / "clean") == []


def test_with_nothing_changed_weasyprint_is_not_imported(project):
    root = project({"content/tables/wounds.yaml": table("Cut")})
    build(root, root / "output")
    command = [sys.executable, "-X", "importtime", "-m", "critpress", "build"]
    again = subprocess.run(command, cwd=root, check=True, capture_output=True, text=True)
    assert "Nothing has changed" in again.stdout
    assert "critpress.build.pipeline" in again.stderr and "weasyprint" not in again.stderr


def test_spawned_workers_set_the_same_bytes_as_one_process(project, monkeypatch, tmp_path):
    files = {
        "content/tables/wounds.yaml": table("Cut", 120),
        "content/settings.yaml": "print: {pieces: decks}",
    }
    root = project(files)
    monkeypatch.setattr(pool, "spare_cores", lambda: 1)
    futures, submit = [], pool.POOL.submit

    def shared(work, *arguments):
        futures.append(submit(work, *arguments))
        return futures[-1]

    for name, handing_out in (("alone", lambda *_: None), ("shared", shared)):
        monkeypatch.setenv("CRITPRESS_CACHE", str(tmp_path / name))
        monkeypatch.setattr(pool.POOL, "submit", handing_out)
        build(root, root / name, "print")
    assert any(
        not future.cancelled() and b"%PDF" in getattr(future.result(), "pdf", b"") for future in futures
    )
    assert files_in(root / "alone") == files_in(root / "shared")
