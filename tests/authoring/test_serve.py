"""`critpress serve`, as a real process with a real browser."""

import fcntl
import http.client
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from email.message import Message
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from browser import browser, page, served  # noqa: F401
from playwright.sync_api import expect
from printed import pages, text_in

from critpress.authoring.serve.served import made_live
from critpress.authoring.serve.server import Server
from critpress.cli.interrupts import interruptible

QUICK = "content/tables/quick.yaml"
TABLE = "title: Quick crits\nroll: d6\nrows:\n  1-4: {}\n  {}: Knocked down.\n"
GOOD, EDITED, BROKEN = TABLE.format("Bruised.", "5-6"), TABLE.format("Winded.", "5-6"), TABLE.format("<i>", 6)
PANEL = "critpress-problems details"
STRANGER = {"X-Forwarded-For": "phone"}
PATIENCE = 60  # a guard against hangs
expect.set_options(timeout=PATIENCE * 1000)


class Preview:
    def __init__(self, root, process):
        self.root, self.process = root, process
        self.url = re.search(r"http://\S+", process.stdout.readline())[0]
        self.port = urlsplit(self.url).port

    @contextmanager
    def response(self, target, **headers):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            connection.request("GET", target, headers=headers)
            with connection.getresponse() as response:
                yield response

    def get(self, target, **headers):
        with self.response(target, **headers) as response:
            return response.status, response.read()

    def ask_press(self, **headers):
        asked = json.dumps({"piece": "quick-deck.pdf", "known": []})
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            headers = {"Content-Type": "application/json"} | headers
            connection.request("POST", "/.critpress/piece/sheets", asked, headers)
            return connection.getresponse().status

    @contextmanager
    def build_held_up(self):
        """A build waits for its turn to write, as it would for another build."""
        folder = os.open(self.root / "output-gm", os.O_RDONLY)
        try:
            fcntl.flock(folder, fcntl.LOCK_EX)
            yield
        finally:
            os.close(folder)

    def state_once(self, wanted, **headers):
        with self.response("/.critpress/events", **headers) as events:
            lines = (line for line, _ in zip(events, range(30), strict=False) if line.startswith(b"data: "))
            return next(filter(wanted, (json.loads(line[6:]) for line in lines)))

    def built(self, after="", **headers):
        return self.state_once(lambda state: state["version"] not in ("", after), **headers)["version"]


@contextmanager
def serving(root, *options, program=("-m", "critpress")):
    process = subprocess.Popen(
        [sys.executable, *program, "serve", "--port", "0", "--project", root, *options],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        yield Preview(root, process)
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does on Ctrl+C
        _, errors = process.communicate(timeout=PATIENCE)
        assert (process.returncode, errors.splitlines()[-1]) == (0, "Stopped."), errors
        assert "Traceback" not in errors
    finally:
        process.kill()
        process.communicate()


@pytest.fixture(scope="module")
def unchanging(tmp_path_factory):
    root = tmp_path_factory.mktemp("served")
    (root / QUICK).parent.mkdir(parents=True)
    (root / QUICK).write_text(GOOD)
    with serving(root, "--only", "site") as preview:
        preview.built()
        yield preview


def test_edit_break_and_mend(project, page):  # noqa: F811
    with serving(project({QUICK: GOOD}), "--only", "site") as preview:
        preview.built()
        page.goto(preview.url + "tables/quick.html")
        expect(page.locator("main")).to_contain_text("Bruised.")
        project({QUICK: EDITED})
        expect(page.locator("main")).to_contain_text("Winded.")

        project({QUICK: BROKEN})
        expect(page.locator(PANEL)).to_contain_text(re.compile(rf"{QUICK}:\d+:3.*nothing covers 5"))
        expect(page.locator(f"{PANEL} pre")).to_contain_text(re.compile("1-4: <i>|6: Knocked down"))
        expect(page.locator(PANEL)).to_have_css("position", "fixed")
        page.reload()
        expect(page.locator(PANEL)).to_be_visible()
        expect(page.locator("main")).to_contain_text("Winded.")

        project({QUICK: GOOD})
        expect(page.locator("main")).to_contain_text("Bruised.")
        expect(page.locator(PANEL)).to_have_count(0)
        page.close()  # before it misses the server


def test_a_first_build_that_fails_shows_why_and_then_recovers(project, browser):  # noqa: F811
    with serving(project({QUICK: BROKEN}), "--only", "site") as preview, closing(browser.new_page()) as tab:
        tab.goto(preview.url)
        expect(tab.locator(PANEL)).to_contain_text("nothing covers 5")
        project({QUICK: GOOD})
        expect(tab.locator("main")).to_contain_text("Quick crits")


def test_a_tab_outlasts_a_reload_a_deleted_output_and_the_server(project, browser):  # noqa: F811
    footer = "{% block footer %}<details id=more><summary>More</summary>Text</details>{% endblock %}"
    root = project(
        {QUICK: GOOD, "templates/site/base.html": '{% extends "built-in/site/base.html" %}' + footer}
    )
    with closing(browser.new_page()) as tab:
        with serving(root, "--only", "site", "--trust") as preview:
            version = preview.built(**STRANGER)
            tab.goto(preview.url + "tables/quick.html")
            tab.click("#more summary")
            tab.get_by_text("Exact fractions").click()
            project({QUICK: EDITED})
            expect(tab.locator("main")).to_contain_text("Winded.")
            expect(tab.locator("#more")).to_have_attribute("open", "")
            expect(tab.get_by_label("Exact fractions")).to_be_checked()

            preview.built(version, **STRANGER)
            (root / "output-gm").rename(root / "gone")
            tab.reload()
            expect(tab.locator("main")).to_contain_text("Winded.")
            expect(tab.locator(PANEL)).to_have_count(0)
        expect(tab.locator(PANEL)).to_contain_text("The preview has stopped")
        expect(tab.locator(PANEL)).to_have_css("position", "fixed")
        with serving(root, "--only", "site", "--trust", "--port", str(preview.port)):
            expect(tab.locator(PANEL)).to_have_count(0)


def test_what_is_open_follows_each_edit_while_the_build_stands_still(project, page):  # noqa: F811
    files = {
        QUICK: GOOD,
        "content/weapons.yaml": "axe: {damage: 1d12}\nclub: {damage: 1d4}",
        "content/settings.yaml": "use: doubled-dice\ntheme: plain\nprint: {pieces: [decks, cards]}",
    }
    changed, sheets = (
        page.frame_locator(f"#{each} iframe").locator("body") for each in ("changed", "sheets")
    )
    with serving(root := project(files)) as preview:
        preview.built(**STRANGER)
        with preview.build_held_up():
            page.goto(preview.url + "tables/quick.html")
            project({QUICK: EDITED})
            expect(page.locator("main")).to_contain_text("Winded.")
            assert b"Bruised." in preview.get("/tables/quick.html", **STRANGER)[1]

            page.goto(preview.url + "print/quick-deck.pdf")
            expect(sheets).to_contain_text("Winded.")
            expect(page.locator("#changed")).to_be_hidden()
            project({QUICK: EDITED.replace("Knocked down", "Floored")})
            expect(sheets).to_contain_text("Floored.")
            expect(page.locator("#changed")).to_be_visible()
            assert "Floored." in changed.text_content() and "Winded." not in changed.text_content()

            project({QUICK: BROKEN})
            expect(page.locator(PANEL)).to_contain_text("nothing covers 5")
            expect(sheets).to_contain_text("Floored.")
            project({QUICK: GOOD})
            page.goto(preview.url + "print/doubled-dice-weapon-cards.pdf")
            expect(sheets).to_contain_text("1d4")
            project({"content/weapons.yaml": files["content/weapons.yaml"].replace("1d4", "3d4")})
            expect(changed).to_contain_text("3d4")
            assert "Axe" not in changed.text_content()

            project({"templates/site/rules.html": "Run without trust"})
            page.goto(preview.url + "tables/quick.html")
            expect(page.locator(PANEL)).to_contain_text("critpress trust")
            assert "Run without trust" not in page.content()
        assert "Bruised." in (root / "output/tables/quick.html").read_text()
        page.close()


def test_a_pdf_is_never_stale_and_only_the_gm_has_it_drawn(project, page):  # noqa: F811
    settings = "theme: plain\nprint: {pieces: decks, cards: {box: no}}"
    with serving(project({QUICK: GOOD, "content/settings.yaml": settings})) as preview:
        preview.built(**STRANGER)
        for text, word, headers in (
            (EDITED, "Winded", {}),
            (GOOD, "Bruised", STRANGER | {"Accept": "text/html"}),
        ):
            project({QUICK: text})
            assert word in text_in(pages(preview.get("/print/quick-deck.pdf", **headers)[1])[0])

        page.goto(preview.url + "downloads.html")
        link = page.locator('a[href$="quick-deck.pdf"]').first
        link.evaluate("link => link.download = ''")
        with page.expect_download() as download:
            link.click()
        assert (
            download.value.path().read_bytes()
            == (preview.root / "output-gm/print/quick-deck.pdf").read_bytes()
        )
        page.close()

        form = {"Content-Type": "text/plain"}
        assert [preview.ask_press(**each) for each in ({}, STRANGER, form, {"Host": "x.example"})] == [
            200,
            403,
            403,
            403,
        ]
        project({QUICK: BROKEN})
        for headers in ({}, STRANGER):
            status, body = preview.get("/print/quick-deck.pdf", **headers)
            assert status == 503 and b"out of date" in body and b"covers" not in body


def test_a_build_that_is_killed_is_reported_and_the_next_save_builds(project):
    with serving(project({QUICK: GOOD}), "--only", "site") as preview:
        version = preview.built(**STRANGER)
        children = (
            Path(f"/proc/{preview.process.pid}/task/{preview.process.pid}/children").read_text().split()
        )
        [builder] = [each for each in children if b"spawn_main" in Path(f"/proc/{each}/cmdline").read_bytes()]
        with preview.build_held_up():
            project({QUICK: EDITED})
            preview.state_once(lambda state: state["building"])
            os.kill(int(builder), signal.SIGKILL)
            assert (
                "save to try again"
                in preview.state_once(lambda state: state["problems"])["problems"][0]["message"]
            )
        project({QUICK: EDITED})
        preview.built(version, **STRANGER)
        assert b"Winded." in preview.get("/tables/quick.html", **STRANGER)[1]


def test_new_and_replaced_folders_are_watched(project):
    with serving(root := project({QUICK: GOOD}), "--only", "site") as preview:
        version = preview.built()
        project({"templates/site/custom.css": "h1 { color: teal }"})
        version = preview.built(version)
        shutil.copytree(root / "content", root / "copy")
        (root / "content").rename(root / "old")
        (root / "copy").rename(root / "content")
        for text in (EDITED, GOOD):
            project({QUICK: text})
            version = preview.built(version)
            assert (b"Winded." in preview.get("/tables/quick.html")[1]) == (text == EDITED)


def test_without_pango_the_site_is_still_served(project):
    program = [str(Path(__file__).with_name("without_pango.py"))]
    with serving(project({QUICK: GOOD}), program=program) as preview:
        [problem] = preview.state_once(lambda state: state["version"])["problems"]
        assert problem["severity"] == "warning" and "Pango" in problem["message"]
        assert b"Bruised." in preview.get("/tables/quick.html")[1]


def test_ctrl_c_stops_a_build_even_if_a_library_swallows_it():
    with pytest.raises(KeyboardInterrupt), interruptible(), suppress(KeyboardInterrupt):
        signal.raise_signal(signal.SIGINT)


def test_a_worker_left_at_this_address_lets_go(project, browser):  # noqa: F811
    root = project({QUICK: GOOD, "old/index.html": "<main>Stale</main>"})
    project({"old/old.js": "onfetch = (event) => event.respondWith(new Response('Stale'))"})
    with closing(browser.new_page()) as tab:
        with served(root / "old") as old:
            tab.goto(old)
            tab.evaluate(
                "navigator.serviceWorker.register('old.js').then(() => navigator.serviceWorker.ready)"
            )
        with serving(root, "--only", "site", "--port", str(urlsplit(old).port)) as preview:
            preview.built()
            tab.goto(old)
            expect(tab.locator("h1")).to_have_text("No such page")


def test_the_files_on_disk_hold_nothing_of_the_preview(unchanging):
    assert b"live.js" in unchanging.get("/")[1]
    files = [path for path in (unchanging.root / "output-gm").rglob("*") if path.is_file()]
    assert files and not any(b"live.js" in path.read_bytes() for path in files)


def test_nothing_outside_the_output_or_hidden_in_it_is_served(unchanging):
    out, secret = unchanging.root / "output-gm", unchanging.root / "secret.txt"
    (out / ".git").mkdir()
    (out / "linked").mkdir()
    for path in (secret, out / ".env", out / ".git/config", out / "CNAME"):
        path.write_text("private")
    (out / "link.txt").symlink_to(secret)
    (out / "linked/index.html").symlink_to(secret)
    (out / "up").symlink_to(unchanging.root)
    targets = ["/../secret.txt", "/%2e%2e/secret.txt", "/tables/..%2f..%2fsecret.txt", "/..\\secret.txt"]
    targets += [f"/{secret}", "/link.txt", "/linked/", "/up/secret.txt", "/.env", "/.git/config", "/%00"]
    targets += ["/.critpress-files.json", "/.critpress/../../secret.txt", "/" + "x" * 5000, "/%ff"]
    assert {target: unchanging.get(target)[0] for target in targets} == dict.fromkeys(targets, 404)
    assert unchanging.get("/CNAME") == (200, b"private")


@pytest.mark.parametrize("target", ["/", "/.critpress/events"])
@pytest.mark.parametrize("name", ["other.example", "localhost.other.example", "127.0.0.1.example", "", "["])
def test_another_host_name_is_refused(unchanging, name, target):
    assert unchanging.get(target, Host=f"{name}:{unchanging.port}")[0] == 403


def test_it_listens_on_loopback_and_answers_to_localhost(unchanging):
    assert urlsplit(unchanging.url).hostname == "127.0.0.1"
    assert unchanging.get("/", Host=f"localhost:{unchanging.port}")[0] == 200


def test_a_taken_port_is_explained(project, run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("serve", "--project", project({QUICK: GOOD}), "--port", taken.getsockname()[1])
    assert result.exit_code == 1 and "is in use" in result.stderr and "--port" in result.stderr


def test_a_folder_with_no_project_is_explained(tmp_path, run):
    result = run("serve", "--project", tmp_path, "--port", 0)
    assert result.exit_code == 1 and "critpress new" in result.stderr


def test_a_strict_policy_is_widened_only_to_this_server():
    live = made_live("""<meta http-equiv="Content-Security-Policy" content="default-src 'none'">""", "1")
    policy = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'"
    assert policy in live.replace("&#x27;", "'")


def test_only_this_computer_sees_secrets_and_faults(project):
    with serving(project({QUICK: GOOD, "content/pages/_plot.md": "The mayor."}), "--only", "site") as preview:
        preview.state_once(lambda state: state["version"], **STRANGER)
        assert b"The mayor." in preview.get("/pages/plot.html")[1]
        assert preview.get("/pages/plot.html", **STRANGER)[0] == 404
        assert b"Bruised." in preview.get("/tables/quick.html", **STRANGER)[1]

        project({"content/pages/_plot.md": "The mayor <!--"})
        preview.state_once(lambda state: state["problems"])
        assert preview.state_once(lambda state: True, **STRANGER)["problems"] == []


def test_any_other_address_gets_the_players_edition():
    with Server("127.0.0.1", 0, "the GM's", "the players'") as server:
        here = [
            server.edition_for(address, Message()) for address in ("127.0.0.1", "::1", "::ffff:127.0.0.1")
        ]
        away = [server.edition_for(address, Message()) for address in ("192.0.2.7", "::ffff:192.0.2.7")]
    assert (set(here), set(away)) == ({"the GM's"}, {"the players'"})
