import io
import json
import stat
import tracemalloc
import zipfile

import pytest

from critpress import limits
from critpress.authoring.studio import archive, bridge
from critpress.problems import Fault

TABLE = "content/tables/a.yaml"


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(written := io.BytesIO(), "w", compression) as packed:
        for name, data in files.items() if isinstance(files, dict) else ((name, "") for name in files):
            packed.writestr(name, data)
    return written.getvalue()


def paths(data):
    return [path for path, _ in archive.unzipped(None, data)]


@pytest.mark.parametrize("top", ["", "game/", "Downloads/my game/", "./"])
def test_a_project_is_found_under_any_wrapping_without_its_litter(top):
    kept = [TABLE, "content/pages/content/b.md", ".gitignore", ".github/workflows/pages.yml", "notes.txt"]
    litter = [
        "content/",
        "output/index.html",
        "output-gm/a.html",
        ".git/HEAD",
        "content/.DS_Store",
        "content/._a",
    ]
    names = [*(top + name for name in kept + litter), f"__MACOSX/{top.lstrip('./')}content/._tables"]
    assert paths(zipped(names)) == kept
    assert archive.is_project(None, zipped(names))


def test_names_from_windows_and_macos_are_read_as_they_were_typed():
    unflagged = zipped(["content\\tables\\a.yaml", "content/e__.md"]).replace(b"e__", "e\u0301".encode())
    assert paths(unflagged) == [TABLE, "content/é.md"]
    assert paths(zipped(["content/_.md"]).replace(b"/_", "/é".encode("cp437"))) == ["content/é.md"]


def link():
    info = zipfile.ZipInfo(TABLE)
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return zipped({info: "elsewhere"})


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: zipped([TABLE, "content/../../b"]), "cannot be the name"),
        (lambda: zipped([TABLE, "content\\..\\b"]), "cannot be the name"),
        (lambda: zipped([TABLE, "/b"]), "cannot be the name"),
        (lambda: zipped([TABLE, "C:/b"]), "cannot be the name"),
        (lambda: zipped([TABLE, "content/tables"]), "two things"),
        (lambda: zipped([TABLE, "content/tables/A.yaml"]), "two things"),
        (lambda: zipped([f"a/{TABLE}", f"b/{TABLE}"]), "2 projects"),
        (lambda: zipped(["word/document.xml"]), "not a project"),
        (lambda: zipped([f"content/{at}" for at in range(limits.STUDIO_FILES + 1)]), "5,000 files"),
        (lambda: zipped({TABLE: bytes(limits.IMAGE_BYTES + 1)}), "limit of 50 MB"),
        (lambda: zipped([TABLE], zipfile.ZIP_BZIP2), "unusual compression"),
        (lambda: zipped([TABLE])[:-9], "cannot be read as a zip"),
        (link, "is a link"),
    ],
)
def test_a_bad_zip_is_refused_in_plain_words(make, message):
    with pytest.raises(Fault, match=message):
        paths(make())


def test_a_folder_is_held_to_the_same_total():
    with pytest.raises(Fault, match="200 MB"):
        archive.chosen(None, [(f"game/content/{at}.png", 45_000_000) for at in range(5)])


def test_a_file_that_understates_its_size_is_never_unpacked():
    size = 30_000_000
    bomb = zipped({TABLE: bytes(size)}).replace(size.to_bytes(4, "little"), (10).to_bytes(4, "little"))
    tracemalloc.start()
    try:
        with pytest.raises(Fault, match="cannot be read as a zip"):
            paths(bomb)
        assert tracemalloc.get_traced_memory()[1] < size / 10
    finally:
        tracemalloc.stop()


def mirror(root, changes, trusted=False):
    listed = [
        [name, None if text is None else {"$bytes": at}] for at, (name, text) in enumerate(changes.items())
    ]
    request = {
        "name": "publishing.site",
        "arguments": {},
        "changes": listed,
        "trusted": trusted,
        "afresh": False,
    }
    attached = [(text or "").encode() for text in changes.values()]
    return json.loads(bridge.answer(root, json.dumps(request), attached)[0])


def test_the_mirror_drops_a_folder_with_its_last_file(tmp_path):
    mirror(tmp_path, {"templates/site/custom.css": "", "content/a/b": ""})
    mirror(tmp_path, {"content/a": "now a file", "templates/site/custom.css": None, "content/a/b": None})
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["a", "content"]


def test_the_mirror_writes_nothing_outside_itself(tmp_path):
    assert "leads outside" in mirror(tmp_path / "root", {"../b": ""})["problems"][0]["message"]
    assert not (tmp_path / "b").exists()
