"""What is printed owes nothing to the machine, and a machine in trouble gets a clear error."""

import errno
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from printed import inked, pages, printed

from critpress.paper.pdf.typeset import Batch, typeset, weasyprint
from critpress.problems import ContentError, Fault

DRAWING = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 50">\n<text y="30" {}>{}</text></svg>'


def booklet(project, text, drawing=""):
    files = {"content/pages/index.md": f"# Home\n\n{text}", "content/a.svg": drawing}
    return pages(printed(project(files))["booklet.pdf"])[1]


@pytest.mark.parametrize(
    ("text", "drawing", "letter"),
    [
        ("Beware \u2764\ufe0f, **rest** \u2615 and \u2611\ufe0f.", "", "\u2615"),
        ("Wide\u2003gaps\u3000and\u202fthin\u200dones\u00ad \u2764\ufe0f", "", "W"),
        ("![](a.svg)", DRAWING.format('font-family="DejaVu Serif"', "Qz"), "Q"),
        ("![](a.svg)", DRAWING.format("", "Qz"), "Q"),
    ],
)
def test_no_glyph_comes_from_a_font_of_the_machine(project, text, drawing, letter):
    chars = inked(booklet(project, text, drawing))
    assert letter in {char["text"] for char in chars}
    assert {char["fontname"] for char in chars if "Critpress" not in char["fontname"]} == set()


def test_a_letter_in_a_drawing_that_no_font_has_is_placed(project):
    with pytest.raises(ContentError) as raised:
        booklet(project, "![](a.svg)", DRAWING.format("", "\u265e"))
    assert [(each.place.file, each.place.line) for each in raised.value.problems] == [("content/a.svg", 2)]


def test_an_anchor_is_a_whole_box_though_weasyprint_documents_only_a_point():
    box = '<body style="margin:0"><div id="a" style="margin:10px 20px;width:30px;height:40px"></div>'
    (page,) = weasyprint().HTML(string="<style>@page{margin:0}</style>" + box).render().pages
    assert page.anchors["a"] == (20, 10, 50, 50)


@pytest.mark.parametrize("trouble", ["full", "missing"])
def test_a_temporary_folder_that_cannot_be_used_is_explained(monkeypatch, tmp_path, trouble):
    def full(path, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    weasyprint()
    (font := tmp_path / "font").write_bytes(b"any")
    if trouble == "full":
        monkeypatch.setattr(Path, "write_bytes", full)
    else:
        monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    with pytest.raises(Fault, match=r"temporary folder.*TMPDIR"):
        typeset(Batch("", 0, "@font-face {font-family: a; src: url(f)}", (("f", str(font)),), ()))


@pytest.mark.parametrize("jobs", [1, 30])
def test_a_stopped_pool_leaves_no_thread_to_race_with_the_exit(jobs):
    script = f"""
import threading, time
from critpress.build import pool
pool.spare_cores = lambda: 1
futures = [pool.POOL.submit(time.sleep, 60) for _ in range({jobs})]
futures[-1].cancel()
pool.POOL.stop()
print([each.name for each in threading.enumerate() if not each.daemon])
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=30)
    assert (result.stdout, result.stderr) == ("['MainThread']\n", "")
