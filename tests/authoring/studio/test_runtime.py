"""The worker, the saved projects and the offline copy, on a bare page of the studio's."""

# ruff: noqa: F811 (the browser fixtures are imported)
import base64
import hashlib
import io
import json
import os
import re
import runpy
import shutil
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from browser import browser, served, watched_page  # noqa: F401
from PIL import Image
from playwright.sync_api import Error

pytestmark = pytest.mark.slow
ROOT = Path(__file__).resolve().parents[3]
PATH = "content/tables/wounds.yaml"
TABLE = "title: Wounds  # mine\nroll: d4\nrows:\n  1-2: A cut\n  3-4: A gash\n"
IMPORT = """async () => {
  for (const name of ["python", "project", "archive", "pictures"]) {
    window[name] = await import(`../${name}.js`);
  }
}"""
# Most of what is kept needs no Python, which is slow to start.
NO_PYTHON = "window.Worker = class {}"
KEEP_OFFLINE = "import('../offline.js').then((module) => module.keepOffline())"


def opened(page, address):
    page.goto(f"{address}licences/")
    page.evaluate(IMPORT)
    return page


@pytest.fixture(scope="module")
def running(browser, studio_folder):
    with served(studio_folder) as address, watched_page(browser, service_workers="block") as page:
        page.set_default_timeout(120_000)
        yield opened(page, address)


@pytest.fixture
def tabs(browser, studio):
    """Opens another tab of one browser."""
    with browser.new_context(service_workers="block") as context:
        context.add_init_script(NO_PYTHON)
        yield lambda: opened(context.new_page(), studio)


def create(page, files):
    return page.evaluate("(files) => project.create('My Game', files)", files)


def texts(page):
    return page.evaluate("Object.fromEntries([...project.files.keys()].map((at) => [at, project.text(at)]))")


def downloaded(page, script):
    with page.expect_download() as waiting:
        page.evaluate(script)
    return waiting.value.suggested_filename, Path(waiting.value.path()).read_bytes()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def files_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def choose(page, path, script):
    """Runs the script on what a file input gives for this path."""
    page.evaluate(
        "(folder) => document.body.innerHTML = `<input type=file ${folder}>`",
        "webkitdirectory" * path.is_dir(),
    )
    page.set_input_files("input", path)
    return page.evaluate(f"async () => {{ const {{files}} = document.querySelector('input'); {script} }}")


def photo(size):
    exif = Image.Exif()
    exif[0x0112] = 6
    exif.get_ifd(0x8825).update({1: "N", 18: "TheLairIsHere"})
    image = Image.new("RGB", size, "red")
    image.paste("blue", (0, 0, size[0] // 2, size[1]))
    image.save(written := io.BytesIO(), "JPEG", exif=exif)
    return written.getvalue()


def test_the_saved_project_builds_to_the_same_site_with_no_secret_in_it(running, project, run, tmp_path):
    root = project(
        {
            PATH: TABLE,
            "content/settings.yaml": "language: de\nsite_url: https://example.org/\n"
            "theme: {name: grim, accent: navy}\nlethality: {fights: 100}",
            "content/tables/lair.yaml": "title: TheLairIsHere\nsecret: true\nroll: d2\nrows: {1: a, 2: b}",
            "content/systems/plain.yaml": (ROOT / "examples/doubled-dice.yaml").read_text(),
            "content/party.yaml": "ada: {attack: {bonus: 3}, defense: {ac: 12, hp: 9}, weapons: [axe]}",
            "content/foes.yaml": "orc: {secret: no, defense: {ac: 12, hp: 7}, weapons: [axe]}",
            "content/weapons.yaml": "axe: {damage: 1d8}",
            "content/pages/map.md": "# Map\n\n![The map](map.jpg) :broadsword:",
            "content/pages/map.jpg": photo((40, 20)),
        }
    )
    choose(running, root, "await archive.openFiles(files)")
    assert not running.evaluate("project.onlyInBrowser")
    name, saved = downloaded(running, "archive.saveZip()")
    assert (name, unzipped(saved)) == ("project.zip", files_in(root))

    zipfile.ZipFile(io.BytesIO(saved)).extractall(tmp_path / "saved")
    assert run("build", "--only", "site", "--project", tmp_path / "saved").exit_code == 0
    built = files_in(tmp_path / "saved/output")
    del built[".critpress-files.json"]
    site = unzipped(downloaded(running, "archive.saveSite()")[1])
    assert [name for name in site | built if site.get(name) != built.get(name)] == []
    assert not any(b"TheLairIsHere" in data for data in site.values())
    assert "±".encode() in site["lethality/index.html"], "fights were run, which takes numpy"

    run("export", "csv", "--table", "wounds", "--project", root, "-o", tmp_path / "csv")
    name, data = downloaded(running, "archive.saveExport('csv', {table: 'wounds'})")
    assert {name: data} == files_in(tmp_path / "csv")


def test_a_strangers_templates_do_not_run_until_they_are_trusted(running, tmp_path):
    with zipfile.ZipFile(tmp_path / "pack.zip", "w") as pack:
        pack.writestr(f"pack/{PATH}", TABLE)
        pack.writestr("pack/templates/site/custom.css", "/* {{ 6 * 7 }} */")
    choose(running, tmp_path / "pack.zip", "await archive.openFiles(files)")

    def style():
        return unzipped(downloaded(running, "archive.saveSite()")[1])["assets/custom.css"]

    assert b"42" not in style()
    assert running.evaluate("project.setAside") == ["templates/site/custom.css"]
    running.evaluate("project.trust()")
    assert b"42" in style()
    running.evaluate("project.change({'templates/site/custom.css': '{{ say.__globals__ }}'})")
    assert "unsafe" in running.evaluate("archive.saveSite().catch((error) => error.problems[0].message)")


def test_a_large_photo_comes_in_upright_smaller_and_with_no_location(running, tmp_path):
    (path := tmp_path / "photo.jpg").write_bytes(photo((4000, 3000)))
    script = "return (await pictures.picture(files[0])).bytes.toBase64()"
    data = base64.b64decode(choose(running, path, script))
    image = Image.open(io.BytesIO(data))
    assert (image.size, dict(image.getexif()), b"TheLairIsHere" in data) == ((2738, 3651), {}, False)
    assert image.getpixel((100, 100))[2] > 200 > image.getpixel((100, 3500))[2]


def test_a_fault_comes_with_its_place_and_a_waiting_call_gives_way_to_a_newer(running):
    create(running, {PATH: TABLE.replace("d4", "[")})
    problem, *_ = running.evaluate("python.call('publishing.site').catch((error) => error.problems)")
    assert (problem["file"], problem["line"], problem["severity"]) == (PATH, 2, "error")
    answers = running.evaluate("""Promise.all(["a", "b", "c"].map((name) =>
      python.latest("key", "archive.chosen", {entries: [[`content/${name}`, 1]]})))""")
    assert [path for [(_, path)] in answers] == ["content/a", "content/c", "content/c"]


def test_work_and_its_undo_survive_a_crash(tabs):
    page = tabs()
    project_id = create(page, {"a": "1", "b": "kept"})
    page.evaluate("""async () => {
      for (const a of ["12", "123"]) project.change({a}, {group: "typing"});
      await project.change({b: null, c: "new"});
    }""")
    with page.expect_event("crash"), suppress(Error):
        page.goto("chrome://crash")

    page = tabs()
    assert page.evaluate("(id) => project.open(id)", project_id)
    seen = [texts(page)]
    for step in ("undo", "undo", "undo", "redo"):
        page.evaluate(f"project.{step}()")
        seen.append(texts(page))
    first, typed = {"a": "1", "b": "kept"}, {"a": "123", "b": "kept"}
    assert seen == [{"a": "123", "c": "new"}, typed, first, first, typed]


def test_a_second_tab_follows_and_a_clash_loses_neither_tabs_work(tabs):
    first, second = tabs(), tabs()
    second.evaluate("(id) => project.open(id)", create(first, {"a": "1"}))
    first.evaluate("project.change({a: '2'})")
    second.wait_for_function("() => project.text('a') === '2'")

    first.evaluate("BroadcastChannel.prototype.postMessage = () => {}; project.change({a: 'first'})")
    second.evaluate("project.change({a: 'second'})")
    kept = first.evaluate("""async () => {
      const kept = {};
      for (const {id, name} of await project.list()) kept[name] = await project.open(id) && project.text("a");
      return kept;
    }""")
    assert kept == {"My Game": "first", "My Game (2)": "second"}


def test_it_is_only_in_the_browser_whenever_it_differs_from_its_last_copy(tabs):
    page = tabs()
    create(page, {"a": "1"})
    assert page.evaluate("project.onlyInBrowser")
    assert downloaded(page, "archive.saveZip()")[0] == "my-game.zip"
    steps = ["list()", "change({a: '2'})", "undo()", "redo()"]
    seen = [page.evaluate(f"project.{step}.then(() => project.onlyInBrowser)") for step in steps]
    assert seen == [False, True, False, True]


def test_a_folder_is_saved_beside_an_earlier_one(tabs):
    page = tabs()
    create(page, {PATH: TABLE})
    saved = page.evaluate("""async () => {
      let folder = await navigator.storage.getDirectory();
      window.showDirectoryPicker = async () => folder;
      const names = [await archive.saveFolder(), await archive.saveFolder()];
      for (const name of [names[1], "content", "tables"]) folder = await folder.getDirectoryHandle(name);
      return [names, await (await (await folder.getFileHandle("wounds.yaml")).getFile()).text()];
    }""")
    assert saved == [["my-game", "my-game-2"], TABLE]


def test_a_full_disk_is_reported_and_the_work_is_saved_once_there_is_room(tabs, studio):
    page = tabs()
    page.clock.install()
    session, origin = page.context.new_cdp_session(page), studio.removesuffix("/studio/")
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 200_000})
    project_id = create(page, {"a": "1"})
    page.evaluate(
        "project.change({a: '2', big: Uint8Array.from({length: 900000}, () => Math.random() * 256)})"
    )
    assert page.evaluate("[project.saveError, project.text('a')]") == ["full", "2"]
    assert page.evaluate("project.create('Other', {}).catch((error) => error.saveError)") == "full"

    session.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    page.clock.fast_forward(5000)
    page.wait_for_function("() => !project.saveError")
    other = tabs()
    other.evaluate("(id) => project.open(id)", project_id)
    assert other.evaluate("[project.text('a'), project.files.get('big').length]") == ["2", 900_000]


def test_a_new_release_is_taken_whole_or_not_at_all(browser, studio_folder, tmp_path):
    folder = tmp_path / "studio"
    (folder / "licences").mkdir(parents=True)
    shutil.copy(studio_folder / "offline.js", folder)
    (folder / "licences/index.html").write_text("<!doctype html>")
    script = (studio_folder / "service-worker.js").read_text().partition("\n")[2]

    def release(version, arrived):
        for name in arrived:
            (folder / name).write_text(version)
        names = ("offline.js", "licences/index.html", "a", "b")
        meant = {name: version.encode() if name in "ab" else (folder / name).read_bytes() for name in names}
        hashes = {
            name: base64.b64encode(hashlib.sha256(data).digest()).decode() for name, data in meant.items()
        }
        listed = json.dumps({"version": version, "hashes": hashes, "later": [], "whenNeeded": []})
        (folder / "service-worker.js").write_text(f"self.STUDIO = {listed};\n{script}")

    update = """async () => {
      const {installing} = await (await navigator.serviceWorker.ready).update();
      await new Promise((resolve) => installing.addEventListener("statechange", resolve));
      return installing.state;
    }"""
    both = "Promise.all(['../a', '../b'].map(async (name) => (await fetch(name)).text()))"
    release("old", "ab")
    with served(folder) as address, browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{address}licences/")
        page.evaluate(KEEP_OFFLINE)
        for version, arrived, state in (("half", "a", "redundant"), ("new", "ab", "installed")):
            release(version, arrived)
            for path in folder.iterdir():  # this server dates files to the second
                os.utime(path, (0, path.stat().st_mtime + 10 * len(arrived)))
            assert (page.evaluate(update), page.evaluate(both)) == (state, ["old", "old"])
        newer = context.service_workers[-1]
        page.close()
        newer.evaluate("""new Promise(function wait(resolve) {
          self.serviceWorker.state === "activated" ? resolve() : setTimeout(wait, 20, resolve);
        })""")
        page = context.new_page()
        page.goto(f"{address}licences/")
        assert page.evaluate(both) == ["new", "new"]


def test_the_page_may_ask_no_other_host_and_run_no_script_of_a_projects(studio_folder):
    policy = re.search(
        'Content-Security-Policy" content="(.*?)"', (studio_folder / "index.html").read_text()
    )[1]
    rules = {name: set(sources) for name, *sources in map(str.split, policy.split(";"))}
    assert (rules["default-src"], rules["script-src"]) == ({"'self'", "blob:", "data:"}, {"'self'"})
    assert all(re.fullmatch("'[a-z-]+'|blob:|data:", source) for source in set().union(*rules.values()))


def test_the_studio_ships_the_command_lines_own_libraries_each_with_its_licence(studio_folder):
    libraries = runpy.run_path(str(ROOT / "scripts/studio/supplies.py"))["libraries"]
    pins = [line.split()[0] for line in (ROOT / "studio-pins.txt").read_text().splitlines()[1:]]
    others = set(pins) - set((ROOT / "pins.txt").read_text().splitlines())
    assert {pin.partition("=")[0] for pin in others} <= {"numpy"}
    assert {pin.partition("=")[0] for pin in pins} == libraries()
    licensed = {
        path.stem.lower().replace("_", "-")
        for path in studio_folder.glob("licences/*")
        if path.stat().st_size
    }
    assert libraries() | {"pyodide", "python", "fflate"} <= licensed
    assert "resolved" not in (ROOT / "package-lock.json").read_text()
