"""The user's files are never lost."""

import errno
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from critpress.build.output import Output
from critpress.build.record import RECORD, Record, content_hash
from critpress.problems import ContentError, Fault

TABLE = "title: {}\nroll: d6\nrows:\n  1-5: {}\n  6: Knocked down.\n"
QUICK, OTHER = "content/tables/quick.yaml", "content/tables/other.yaml"
OLD = {"index.html": b"old home", "a/page.html": b"old page", "a/style.css": b"old", "gone/x.html": b"x"}
NEW = {"index.html": b"new home", "a/page.html": b"new page", "a/style.css": b"new", "b/c.pdf": b"pdf"}
NEWER = {"index.html": b"newer home", "a/page.html": b"newer page"}


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def published(folder):
    return {name: data for name, data in contents(folder).items() if not name.startswith(".critpress")}


def put(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CRITPRESS_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def root(project):
    return project({QUICK: TABLE.format("Quick", "Bruised."), OTHER: TABLE.format("Other", "Scratched.")})


@pytest.fixture
def build(run, root):
    def invoke(*arguments, status=0):
        result = run("build", "--project", root, "--only", "site", *arguments)
        assert result.exit_code == status, result.output
        return result

    return invoke


@pytest.fixture
def out(tmp_path):
    Output(tmp_path / "out").write(OLD, Record())
    return tmp_path / "out"


@pytest.mark.parametrize("where", [".", "content", "content/tables", "templates", "output", ".."])
def test_building_among_other_files_loses_none(root, build, where):
    mine = {"CNAME": b"crits.example", ".git/HEAD": b"ref", "notes.html": b"mine", "tables/mine.html": b"too"}
    put(root / where, mine)
    before = contents(root)
    build("-o", root / where)
    assert (root / where / "tables/other.html").is_file()
    (root / OTHER).unlink()
    del before[OTHER]
    build("-o", root / where)
    assert not (root / where / "tables/other.html").exists()
    assert before.items() <= contents(root).items()
    assert mine.items() <= contents(root / where).items()


def test_a_foreign_file_in_the_way_stops_the_build(root, build):
    put(root / "output", {"index.html": b"my own home page"})
    assert "index.html:1:1: error: this file was not written by critpress" in build(status=1).stderr
    assert contents(root / "output") == {"index.html": b"my own home page"}


def test_a_file_changed_by_hand_is_neither_replaced_nor_removed(out):
    put(out, {"index.html": b"improved", "gone/x.html": b"improved"})
    with pytest.raises(ContentError, match="changed by hand"):
        Output(out).write(NEW, Record())
    assert (out / "index.html").read_bytes() == b"improved"
    (out / "index.html").unlink()
    Output(out).write(NEW, Record())
    assert published(out) == NEW | {"gone/x.html": b"improved"}


@pytest.mark.parametrize("obstacle", ["b", "b/c.pdf/inside"])
def test_a_file_where_a_folder_must_go_or_the_reverse_changes_nothing(out, obstacle):
    put(out, {obstacle: b"mine"})
    before = contents(out)
    with pytest.raises(ContentError, match="move it away"):
        Output(out).write(NEW, Record())
    assert contents(out) == before


@pytest.mark.parametrize("link", ["b", "b/c.pdf", RECORD, ".critpress-staging"])
def test_no_write_follows_a_link(tmp_path, out, link):
    put(tmp_path / "elsewhere", {"c.pdf": b"mine"})
    (out / link).parent.mkdir(exist_ok=True)
    (out / link).unlink(missing_ok=True)
    (out / link).symlink_to(tmp_path / "elsewhere" / ("c.pdf" if link.endswith(("pdf", "json")) else ""))
    if link.startswith("b"):
        with pytest.raises(ContentError, match="a link"):
            Output(out).write(NEW, Record())
    else:
        Output(out).write(NEW, Record())
    assert contents(tmp_path / "elsewhere") == {"c.pdf": b"mine"}


def test_an_output_link_that_came_with_a_pack_is_refused(tmp_path, root, build):
    (tmp_path / "elsewhere").mkdir()
    (root / "output").symlink_to(tmp_path / "elsewhere")
    assert "is a link" in build(status=1).stderr
    assert not contents(tmp_path / "elsewhere")


def test_stale_files_and_their_folders_go(out):
    Output(out).write(NEW, Record())
    assert published(out) == NEW
    assert not (out / "gone").exists()


def test_building_one_part_keeps_the_other(run, root):
    (root / OTHER).unlink()
    put(root, {"content/settings.yaml": b"print: {pieces: handout}"})
    assert run("build", "--project", root).exit_code == 0
    whole = published(root / "output")
    pdfs = {name: data for name, data in whole.items() if name.endswith(".pdf")}
    assert pdfs
    assert run("build", "--project", root, "--only", "print").exit_code == 0
    assert published(root / "output") == whole
    assert run("build", "--project", root, "--only", "site").exit_code == 0
    assert pdfs.items() <= published(root / "output").items()


def test_a_failed_build_changes_nothing(root, build):
    build()
    good = contents(root / "output")
    put(root, {QUICK: b"roll: d6\nrows:\n  1-3: A gap follows."})
    assert "nothing covers" in build(status=1).stderr
    assert contents(root / "output") == good


def test_a_full_disk_at_any_write_changes_nothing(out, monkeypatch):
    before, write_bytes = contents(out), Path.write_bytes
    for room in range(len(NEW) + 2):
        left = iter(range(room))

        def until_full(path, data, left=left):
            if next(left, None) is not None:
                return write_bytes(path, data)
            write_bytes(path, data[: len(data) // 2])
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

        with monkeypatch.context() as patch, pytest.raises(Fault, match="No space left"):
            patch.setattr(Path, "write_bytes", until_full)
            Output(out).write(NEW, Record())
        assert contents(out) == before
    Output(out).write(NEW, Record())
    assert published(out) == NEW


def write_until_signalled(out, step, sent):
    """In a child process, which gets the signal just before that step of its work on the disk."""
    if child := os.fork():
        return os.waitpid(child, 0)[1] != 0
    steps = iter(range(step))

    def count(event, _):
        if event in ("open", "os.rename", "os.remove", "os.mkdir") and next(steps, None) == step - 1:
            os.kill(os.getpid(), sent)

    try:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.addaudithook(count)
        Output(out).write(NEW, Record())
        os._exit(0)
    finally:
        os._exit(1)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("sent", [signal.SIGKILL, signal.SIGINT])
def test_a_build_stopped_at_any_step_leaves_whole_files_and_the_next_recovers(out, cache, sent):
    step, mixed = 1, 0
    while write_until_signalled(out, step, sent):
        left = published(out)
        assert OLD.keys() & NEW.keys() <= left.keys()
        assert all(data in (OLD.get(name), NEW.get(name)) for name, data in left.items())
        mixed += left not in (OLD, NEW)
        shutil.rmtree(cache, ignore_errors=True)
        Output(out).write(NEWER, Record())
        assert published(out) == NEWER
        assert contents(out).keys() == {*NEWER, RECORD}
        Output(out).write(OLD, Record())
        step += 1
    assert mixed
    assert published(out) == NEW


def test_builds_at_once_take_turns(tmp_path):
    script = """if True:
        import pathlib, sys
        from critpress.build.output import Output, Record
        name = sys.argv[2]
        print(flush=True), input()
        for turn in range(15):
            shared = {f"{n}.html": f"{name}{turn}".encode() for n in range(20)}
            own = {f"{name}.html": f"{name}{turn}".encode()}
            Output(pathlib.Path(sys.argv[1])).write(shared | own, Record())
    """
    builds = [
        subprocess.Popen(
            [sys.executable, "-c", script, tmp_path / "out", name],
            env=os.environ | {"CRITPRESS_CACHE": str(tmp_path / name)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        for name in "ab"
    ]
    for each in builds:
        each.stdout.readline()
    for each in builds:
        each.stdin.write(b"\n")
        each.stdin.flush()
    for each in builds:
        each.communicate(timeout=120)
    assert [each.returncode for each in builds] == [0, 0]
    assert len(published(tmp_path / "out")) == 21
    assert len(set(published(tmp_path / "out").values())) == 1


@pytest.mark.parametrize("damage", ["garbled", "truncated", "a file"])
def test_a_damaged_cache_is_rebuilt(root, build, cache, damage):
    build()
    good = contents(root / "output")
    for name, data in contents(cache).items():
        (cache / name).write_bytes(data[:-1] + b"?" if damage == "garbled" else data[:40])
    if damage == "a file":
        shutil.rmtree(cache)
        cache.touch()
    (root / "output/index.html").unlink()
    build()
    assert contents(root / "output") == good


@pytest.mark.parametrize("damaged", [None, b"", b"\xff{", b"[]", b'{"files": {"a": 1}}', b"[" * 100_000])
def test_a_damaged_record_is_recovered(out, damaged):
    (out / RECORD).unlink() if damaged is None else (out / RECORD).write_bytes(damaged)
    Output(out).write(NEW, Record())
    assert published(out) == NEW


def test_with_both_records_lost_nothing_is_claimed(out, cache):
    (out / RECORD).unlink()
    shutil.rmtree(cache)
    with pytest.raises(ContentError, match="not written by critpress"):
        Output(out).write(NEW, Record())
    assert published(out) == OLD


def test_a_moved_project_still_knows_its_files(tmp_path, out):
    moved = out.rename(tmp_path / "moved")
    Output(moved).write(NEW, Record())
    assert published(moved) == NEW


def test_a_forged_record_deletes_nothing(tmp_path):
    out, known = tmp_path / "pack", b"known to the forger"
    claimed = ["../outside.html", ".git/x.html", "content/map.png", "Templates/a.css", "notes.txt", "CNAME"]
    claimed += ["rules.yaml", ".hidden/a.html", "link/outside.html", str(tmp_path / "outside.html")]
    out.mkdir()
    (out / "link").symlink_to(tmp_path)
    put(out, dict.fromkeys(claimed, known) | {"diary.html": b"unknown to the forger"})
    claimed += ["diary.html", "./index.html", "index.html/", "", "x" * 5000, "\ud800.html", "a\0.html"]
    forged = {"files": {name: [content_hash(known)] for name in claimed}, "revisions": {}}
    before = published(out)
    put(out, {"index.html": known, RECORD: json.dumps(forged).encode()})
    Output(out).write({"index.html": known}, Record())
    assert published(out) == before | {"index.html": known}
    assert (tmp_path / "outside.html").read_bytes() == known


def test_output_that_came_with_a_pack_is_not_taken_as_built(root, build):
    build()
    good = contents(root / "output")
    forged = json.loads(good[RECORD])
    forged["files"] |= {name: [content_hash(b"planted")] for name in ("index.html", "planted.html")}
    put(root / "output", {"index.html": b"planted", "planted.html": b"planted"})
    put(root / "output", {RECORD: json.dumps(forged).encode()})
    build()
    assert contents(root / "output") == good


@pytest.mark.parametrize(
    "files",
    [
        {"content/tables/Quick!.yaml": TABLE.format("Twin", "Hurt.")},
        {"content/tables/more/QUICK.yaml": TABLE.format("Twin", "Hurt.")},
        {"content/pages/a b.md": "# One", "content/pages/A-B.md": "# Two"},
        {"content/weapons.yaml": "War axe: {}\nwar-axe: {}"},
    ],
)
def test_two_items_with_one_file_name_are_an_error(project, root, build, files):
    project(files)
    assert "would be published under one name" in build(status=1).stderr
    assert not (root / "output").exists()


def test_addresses_that_differ_only_in_case_are_an_error(out):
    with pytest.raises(ContentError, match="one file on some disks"):
        Output(out).write({"Page.html": b"one", "page.html": b"two"}, Record())
    assert published(out) == OLD


def test_the_site_works_at_every_step_of_a_write(tmp_path, monkeypatch):
    """Each file here holds the names of those that it leads to."""
    old = {"index.html": b"a.html old.js", "a.html": b"gone.html", "gone.html": b"gone.png", "gone.png": b""}
    old |= {"old.js": b"", "search.js": b"gone.html", "service-worker.js": b"gone.html"}
    new = {"index.html": b"a.html z.html new.js", "a.html": b"z.html", "z.html": b"z.png", "z.png": b""}
    new |= {"new.js": b"", "search.js": b"z.html", "service-worker.js": b"z.html z.png"}
    out, seen = tmp_path / "out", []
    Output(out).write(old, Record())

    def watched(method):
        def call(*arguments, **named):
            method(*arguments, **named)
            seen.append(published(out))

        return call

    for name in ("replace", "unlink"):
        monkeypatch.setattr(Path, name, watched(getattr(Path, name)))
    Output(out).write(new, Record())
    assert sum(files not in (old, new) for files in seen) > 5
    for files in seen:
        assert {name for data in files.values() for name in data.decode().split()} <= files.keys()


def test_a_page_edited_by_hand_is_named_once_its_source_is_gone(root, build):
    build()
    put(root / "output", {"tables/other.html": b"edited", "mine/notes.pdf": b"mine", "CNAME": b"x"})
    (root / OTHER).unlink()
    for _ in ("a real build", "one with nothing to do"):
        named = [line.split(":")[0] for line in build().stderr.splitlines()]
        assert named == [
            (root / "output" / name).as_posix() for name in ("mine/notes.pdf", "tables/other.html")
        ]


@pytest.mark.parametrize("other", [None, "secret: yes\n" + TABLE, TABLE.replace("down", "%%down%%")])
def test_building_the_site_alone_withdraws_print_that_is_no_longer_public(run, root, build, other):
    put(root, {"content/settings.yaml": b"print: {pieces: decks, cards: {box: no}}"})
    assert run("build", "--project", root).exit_code == 0
    put(root, {OTHER: other.format("Other", "Scratched.").encode()}) if other else (root / OTHER).unlink()
    assert "Removed 1 older file (print/other-deck.pdf)" in build().stdout
    assert list(contents(root / "output/print")) == ["quick-deck.pdf"]


def test_building_print_alone_withdraws_a_site_that_is_no_longer_public(run, root, build):
    put(root, {"content/settings.yaml": b"print: {pieces: decks, cards: {box: no}}"})
    build()
    (root / OTHER).rename(root / "content/tables/_other.yaml")
    assert "Removed" in run("build", "--project", root, "--only", "print").stdout
    assert list(published(root / "output")) == ["print/quick-deck.pdf"]
