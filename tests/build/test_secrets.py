"""Nothing of the GM's reaches what players get."""

import io
import re
import tempfile
from pathlib import Path

import pytest
from fuzzing import fuzz
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image
from printed import pages, text_in

from critpress.build.pipeline import build, check
from critpress.content.comments import remove_comments
from critpress.problems import Problems, Text

MARK = "Zyxqv"
ROWS = "roll: d2\nrows:\n  1: {}\n  2: Two.\n"
HIDDEN = ROWS.format(MARK)
FOE = f"  text: {MARK}\n  attack: {{bonus: +9, damage: 3d12}}\n  defense: {{ac: 19, hp: 137}}\n"
PUBLIC = {
    "settings.yaml": "print: {pieces: [handout, booklet, cards, decks]}\ndecks:\n  cuts: cuts\n",
    "systems/own.yaml": "extends: plain-d6\n",
    "tables/cuts.yaml": ROWS.format("One."),
    "pages/index.md": "# Home\n\nHello.\n",
    "glossary.yaml": "Crit: A good hit.\n",
    "weapons.yaml": "axe:\n  damage: 1d8\n  modes:\n    chop: {}\n",
    "party.yaml": "ada:\n  attack: {bonus: 4}\n  defense: {ac: 14, hp: 9}\n  weapons:\n    - axe\n",
    "foes.yaml": "orc: {secret: no, attack: {bonus: 1}, defense: {ac: 13, hp: 6}, weapons: axe}\n",
}
# What each kind of secret adds to the end of some files. Those of the first group show in the GM's edition.
SECRETS = {
    "mode": {"weapons.yaml": f"    {MARK}: {{damage: 9d6, secret: yes}}\n"},
    "carried": {"party.yaml": f"    - {{weapon: axe, name: {MARK}, magic: +3, secret: yes}}\n"},
    "weapon": {
        "weapons.yaml": f"bane: {{name: {MARK}, damage: 4d6, Secret: Yes}}\n",
        "party.yaml": "    - bane\n",
    },
    "member": {"party.yaml": f"{MARK}: {{secret: true, weapons: axe}}\n"},
    "foe": {"foes.yaml": f"lich:\n{FOE}  weapons: axe\n"},
    "term": {"glossary.yaml": f"Hit: {{text: {MARK}, secret: yes}}\n"},
    "table": {
        "tables/a.yaml": f"secret: yes\n{HIDDEN}",
        "settings.yaml": f"  a: {{title: {MARK}, tables: a}}\n",
    },
    "table file": {"tables/gm/_b.yaml": HIDDEN},
    "table folder": {"tables/_gm/c.yaml": HIDDEN},
    "system": {
        "systems/d.yaml": f"extends: own\nsecret: yes\ntitle: {MARK}\n",
        "systems/e.yaml": "extends: d",
    },
    "page": {"pages/f.md": f"---\nsecret: yes\n---\n| d2 | Who |\n|-|-|\n| 1-2 | {MARK} |\n"},
    "draft": {"pages/g.md": f"\n---\nDraft: true\n---\n{MARK} ![](../_map.png)"},
    "unpublished": {"pages/h.md": f"---\ntitle: {MARK}\npublish: false\n...\nText."},
    "private": {
        "pages/j.md": f"----\nGM only: yes\n----\n{MARK}",
        "pages/k.md": f"---\ntags: [npc, secret]\n---\n{MARK}",
    },
    "page folder": {"pages/_drafts/i.md": MARK},
    "encounter": {"encounters.yaml": f"a: {{name: {MARK}, foes: orc*2, secret: yes}}\n_b: [orc]\n"},
    "in an encounter": {
        "foes.yaml": "ghoul: {attack: {bonus: 2}}\n",
        "encounters.yaml": f"{MARK}: orc, ghoul*2\n",
    },
    "listed": {"foes.yaml": f"wight:\n{FOE}", "settings.yaml": "lethality: {foes: [wight]}\n"},
}
COMMENTS = {
    "html": {"pages/index.md": f"<!-- {MARK}\n\n![[cuts]] {MARK} -->\n"},
    "obsidian": {"pages/index.md": f"%%\n# {MARK}\n%%\n"},
    "reference": {"pages/index.md": f'[//]: # ({MARK}\n{MARK})\n[comment]: <> "{MARK}"\n'},
    "in a cell": {"tables/cuts.yaml": f"note: <!-- {MARK} -->\n"},
    "in a system": {"systems/own.yaml": f'rulings: {{}}\ntitle: "Plain d6%%{MARK}%%"\n'},
}
KINDS = SECRETS | COMMENTS


def written(root, files):
    for name, body in files.items():
        (root / "content" / name).parent.mkdir(parents=True, exist_ok=True)
        (root / "content" / name).write_bytes(body if isinstance(body, bytes) else body.encode())
    return root


def with_secrets(root, kinds):
    picture = io.BytesIO()
    Image.new("RGB", (30, 20), "teal").save(picture, "PNG")
    files = PUBLIC | {"_map.png": picture.getvalue()}
    if "in a system" not in kinds:
        files["systems/own.yaml"] += "title: Plain d6\n"
    for name, text in (item for kind in KINDS if kind in kinds for item in KINDS[kind].items()):
        files[name] = files.get(name, "") + text
    return written(root, files)


def built(root, **options):
    build(root, root / "out", **options)
    found = (path for path in (root / "out").rglob("*") if path.is_file() and path.name[0] != ".")
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in found}


def marked(files):
    def text(name, data):
        return "".join(map(text_in, pages(data))) if name.endswith(".pdf") else data.decode("latin-1")

    return [name for name, data in files.items() if MARK.lower() in (name + text(name, data)).lower()]


@pytest.fixture(scope="module")
def innocent(tmp_path_factory):
    return built(with_secrets(tmp_path_factory.mktemp("innocent"), ()))


@fuzz(quick=3, cost=100)
@given(st.sets(st.sampled_from(sorted(KINDS)), min_size=1))
@example(set(KINDS))
def test_players_get_the_very_bytes_of_a_project_that_has_no_secrets(innocent, kinds):
    with tempfile.TemporaryDirectory() as folder:
        root = with_secrets(Path(folder), kinds)
        build(root, root / "gm", "site", for_gm=True)  # so that the cache holds the secrets
        files = built(root)
        assert MARK.encode() not in (root / "out/.critpress-files.json").read_bytes()
    assert marked(files) == []
    assert sorted(files) == sorted(innocent)
    assert [name for name in files if files[name] != innocent[name]] == []


@pytest.mark.parametrize("kind", SECRETS)
def test_the_gm_gets_each_kind_on_marked_pages(tmp_path, kind):
    files = built(with_secrets(tmp_path, [kind]), only="site", for_gm=True)
    assert marked(files)
    assert all("GM’s edition".encode() in data for name, data in files.items() if name.endswith(".html"))


def test_a_plain_build_says_what_it_left_out_and_the_gms_has_a_folder_of_its_own(tmp_path, run):
    root = with_secrets(tmp_path, ["foe", "draft", "page folder"])

    def cli(*options):
        return run("build", "--project", root, "--only", "site", *options)

    for _ in ("a real build", "one with nothing to do"):
        assert re.search("Left out as secret: 2 pages .g, i., 1 foe .lich.[.].*--for gm", cli().stdout)
    assert cli("--for", "gm").exit_code == 0
    assert (root / "output-gm/foes/lich.html").is_file() and not (root / "output/foes/lich.html").exists()
    assert cli("-o", root / "site").exit_code == 0
    for folder in ("output", "output/gm", "site", "site/gm"):
        assert "is for players" in cli("--for", "gm", "-o", root / folder).stderr


@pytest.mark.parametrize(
    ("files", "public"),
    [
        ({"foes.yaml": "a: {}\nb:\nc: {secret: no}"}, "c"),
        ({"foes.yaml": "secret: no\na: {}\n_d: {}\nb:\nc: {secret: yes}"}, "a b"),
        ({"_foes.yaml": "secret: no\na: {secret: no}"}, ""),
        (
            {"settings.yaml": "use: foes, weapons", "foes.yaml": "a: {}\norc: {text: Spy}\nooze: remove"},
            "bandit black-knight goblin ogre skeleton stone-golem wolf zombie",
        ),
    ],
)
def test_which_foes_are_public(tmp_path, files, public):
    made = built(written(tmp_path, {"pages/a.md": "Text.", **files}), only="site")
    assert sorted(Path(name).stem for name in made if re.search("foes/(?!index)", name)) == public.split()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("pages/p.md", "Text.\n[a](f.md)"),
        ("pages/p.md", "Text.\n[a](../tables/gm/_b.yaml)"),
        ("pages/p.md", "Text.\n![[a]]"),
        ("pages/p.md", "Text.\nAsk [[F|him]]."),
        ("tables/p.yaml", "roll: d2\nrows: {1-2: {text: A, secret: yes}}"),
        ("tables/p.yaml", f"note: |\n  secret: yes\n{ROWS}"),
        ("pages/p.md", "Text.\n![[e/crits]]"),
        ("pages/p.md", "Text.\n{=a: chance(1)}"),
        ("pages/p.md", "Text.\n![a](../_map.png)"),
        ("tables/p.yaml", f"title: P\nnote: See [it](f.md).\n{ROWS}"),
        ("systems/p.yaml", "title: P\nrules: {attack: {roll_on: a}}"),
        ("systems/p.yaml", "title: P\nextends: d\nsecret: no"),
        ("systems/p.yaml", "extends: own\ntables: {crits: {secret: yes}}"),
        ("systems/p.yaml", "extends: own\nvariants: {v: {changes: {secret: yes}}}"),
    ],
)
def test_a_public_mention_of_a_secret_is_an_error_at_its_line(tmp_path, name, text):
    root = written(
        with_secrets(tmp_path, ["page", "table", "table file", "system"]), {name: text.replace("{}", "One.")}
    )
    [problem] = [each for each in check(root) if each.severity == "error"]
    assert (problem.place.file, problem.place.line) == (f"content/{name}", 2)
    assert "secret" in problem.message


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("A\n\nB <!-- C\nD", 3, "never ends"),
        ("A\n%% B", 2, "never ends"),
        ("---\nsecrte: yes\n---\nA", 2, "did you mean 'secret'"),
        ("---\ndraft: true\n\nA", 2, "hides nothing"),
        ("---\ndraft:true\n---\nA", 2, "hides nothing"),
        ("# A\n---\nsecret: yes\n---\nA", 3, "hides nothing"),
        ("+++\ndraft = true\n+++\nA", 2, "hides nothing"),
        ("A\n\n> [!secret]- B\n> C", 3, "hides nothing"),
        ("A %% one\n\nB %% two %% C %% three", 1, "never ends"),
        ("<!-- old <!-- note --> A -->", 1, "never ends"),
    ],
)
def test_a_slip_in_hiding_something_does_not_publish_it(tmp_path, text, line, cause):
    [problem] = check(written(tmp_path, {"pages/p.md": text}))
    assert (problem.severity, problem.place.line) == ("error", line) and cause in problem.message


def test_what_stands_round_a_comment_is_kept(tmp_path):
    text = (
        "A <!-- x --> b `<!-- code -->` c.\n<!-- y -->\nD\n\n```\n%% shown %%\n```\n\n[Rank]: # of hits\n\n"
    )
    text += "| d2 | R |\n|-|-|\n| 1 | E |\n<!-- | 1 | z | -->\n| 2 | F |\n"
    page = built(written(tmp_path, {"pages/p.md": text}), only="site")["out/pages/p.html"].decode()
    assert ">A b <code>&lt;!-- code --&gt;</code> c.\nD</p>" in page
    assert "%% shown %%" in page and "[Rank]: # of hits" in page and page.count("50%<") == 2


def test_a_project_of_secrets_alone_leaves_players_an_empty_site(tmp_path):
    assert marked(built(written(tmp_path, {"tables/a.yaml": HIDDEN}), only="site"))
    assert marked(built(written(tmp_path, {"tables/a.yaml": f"secret: yes\n{HIDDEN}"}))) == []


@pytest.mark.parametrize(
    ("typed", "published"),
    [
        ("The mayor`s house %%x%% is the smith`s.", "The mayor`s house is the smith`s."),
        ("Roll d%% now, and 1d%% later.", "Roll d%% now, and 1d%% later."),
        ("Cut [//]: # (x (y)) deep <!— z —>", "Cut deep"),
        ("```ad-note\nA %%x%%\n```", "```ad-note\nA\n```"),
    ],
)
def test_comments_as_people_type_them(typed, published):
    problems = Problems()
    assert (remove_comments(Text(typed), problems), list(problems)) == (published, [])


def test_a_mark_that_has_lost_its_indent_does_not_publish_every_foe(tmp_path):
    [problem] = check(
        written(tmp_path, {"pages/a.md": "A", "foes.yaml": "rat:\n  name: Rat\nsecret: no\nlich: {}"})
    )
    assert (problem.severity, problem.place.line) == ("error", 3)
