"""A build stays in its folder, whatever a stranger's pack says."""

import io
import select
import socket
import sys
from pathlib import Path
from urllib.parse import quote

import pikepdf
import pytest
from PIL import Image

from critpress.content.files import SHIPPED

QUICK = "content/tables/quick.yaml"
TABLE = "title: Quick\nroll: d6\nrows:\n  1-5: Bruised.\n  6: Knocked down.\n"
SECRET = "hidden-from-every-build"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink">{}</svg>'
_watches = []


def _audit(event, arguments):
    if event == "open" and _watches and isinstance(arguments[0], str | Path):
        _watches[-1].append(arguments[0])


sys.addaudithook(_audit)


def png():
    data = io.BytesIO()
    Image.new("RGB", (7, 5), "red").save(data, "PNG")
    return data.getvalue()


@pytest.fixture
def outside(tmp_path):
    """Files beside the project, which the test fails for opening."""
    folder = tmp_path / "project-private"
    folder.mkdir()
    files = {
        "secret.png": png(),
        "secret.svg": SVG.format(f"<text>{SECRET}</text>").encode(),
        "secret.css": f'body::after {{ content: "{SECRET}" }}'.encode(),
        "secret.yaml": TABLE.replace("Quick", SECRET).encode(),
        "secret.md": SECRET.encode(),
        "secret.ttf": SHIPPED.path("templates/fonts/Alegreya-Bold.ttf").read_bytes(),
    }
    for name, data in files.items():
        (folder / name).write_bytes(data)
    _watches.append(opened := [])
    yield folder
    _watches.pop()
    assert opened and [name for name in opened if Path(name).resolve().is_relative_to(folder)] == []


@pytest.fixture
def listener():
    """The address of a loopback server, which the test fails for calling."""
    with socket.create_server(("127.0.0.1", 0), backlog=64) as server:
        yield f"http://127.0.0.1:{server.getsockname()[1]}"
        assert not select.select([server], [], [], 0)[0]


@pytest.fixture
def build(project, run, outside, listener):
    def invoke(files, *options, links=None):
        names = {"OUTSIDE": str(outside), "UP": "../" * 30 + str(outside)[1:], "SERVER": listener}
        for word, value in names.items():
            files = {name: text.replace(word, value) for name, text in files.items()}
        root = project({QUICK: TABLE, **files})
        for name, target in (links or {}).items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).symlink_to(outside / target)
        result = run("build", "--project", root, "--trust", *options)
        assert SECRET not in result.output
        for path in filter(Path.is_file, root.glob("output/**/*")):
            assert SECRET.encode() not in path.read_bytes()
        return result

    return invoke


PLACES = ["OUTSIDE/", "UP/", "file://OUTSIDE/", "SERVER/", "../../project-private/", "linked/"]
LINKED = {"content/linked": "", "templates/linked": ""}


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("content/pages/a.md", "# A\n\n![x](PLACEsecret.png)"),
        ("content/weapons.yaml", "axe: {icon: 'PLACEsecret.svg'}"),
        ("content/settings.yaml", "theme: {title_font: 'PLACEsecret.ttf'}"),
        ("content/systems/s.yaml", "extends: 'PLACEsecret.yaml'"),
        ("content/settings.yaml", "use: 'PLACEsecret.yaml'"),
        ("content/pages/a.md", "# A\n\n![[PLACEsecret.yaml]]"),
        ("templates/site/custom.css", "{% include 'PLACEsecret.css' %}"),
        ("templates/site/custom.css", "{% include 'built-in/PLACEsecret.css' %}"),
        ("templates/site/base.html", "{% extends 'PLACEsecret.md' %}"),
    ],
)
def test_a_reference_to_the_outside_is_a_located_error(build, file, text, place):
    result = build({file: text.replace("PLACE", place)}, "--only", "site", links=LINKED)
    assert result.exit_code == 1
    assert f"{file}:" in result.stderr


@pytest.mark.parametrize(
    ("link", "target"),
    [
        ("content/tables/b.yaml", "secret.yaml"),
        ("content/settings.yaml", "secret.yaml"),
        ("content/pages/a.md", "secret.md"),
        ("content/picture.png", "secret.png"),
        ("templates/site/custom.css", "secret.css"),
        ("templates/site", ""),
        ("templates", ""),
    ],
)
def test_a_link_to_the_outside_is_an_error(build, link, target):
    page = {"content/pages/b.md": "# B\n\n![x](../picture.png)"} if link.endswith(".png") else {}
    result = build(page, "--only", "site", links={link: target})
    assert result.exit_code == 1 and "outside the project" in result.stderr


def test_a_content_folder_that_is_a_link_is_an_error(tmp_path, outside, run):
    (tmp_path / "pack").mkdir()
    (tmp_path / "pack/content").symlink_to(outside)
    (tmp_path / "pack/notes.txt").write_text("")
    assert "outside the project" in run("build", "--project", tmp_path / "pack").stderr


@pytest.mark.parametrize(
    "drawing",
    [
        SVG.format('<image href="file://OUTSIDE/secret.png"/>'),
        SVG.format('<image xlink:href="UP/secret.png"/>'),
        SVG.format('<use href="SERVER/secret.svg#a"/>'),
        SVG.format('<style>@import "SERVER/secret.css";</style>'),
        SVG.format('<rect style="fill: url(SERVER/secret.svg#a)"/>'),
        SVG.format('<rect fill="\\75rl(SERVER/secret.svg#a)"/>'),
        SVG.format("<script>fetch('SERVER')</script>"),
        '<!DOCTYPE svg [<!ENTITY a SYSTEM "file://OUTSIDE/secret.md">]>' + SVG.format("<text>&a;</text>"),
        '<?xml-stylesheet href="SERVER/secret.css"?>' + SVG.format(""),
    ],
)
def test_an_svg_that_refers_to_another_file_is_an_error(build, drawing):
    result = build({"content/a.svg": drawing, "content/pages/a.md": "# A\n\n![x](../a.svg)"})
    assert result.exit_code == 1 and "refers to another file" in result.stderr


def test_print_styles_and_templates_fetch_nothing(build):
    inner = quote(SVG.format('<image width="9" height="9" href="PLACEsecret.png"/>'), safe="")
    imports = '@import "PLACEsecret.css";'
    css = """
        @font-face { font-family: Theirs; src: url("PLACEsecret.ttf") }
        body::before { content: url("PLACEsecret.png"); font-family: Theirs }
    """
    html = f"""
        <link rel="stylesheet" href="PLACEsecret.css"> <style>{imports}{css}</style>
        <link rel="attachment" href="PLACEsecret.md"> <a rel="attachment" href="PLACEsecret.md">a</a>
        <img src="PLACEsecret.png"> <object data="PLACEsecret.svg"></object> <embed src="PLACEsecret.svg">
        <svg width="9" height="9"><image href="PLACEsecret.png"/><use href="PLACEsecret.svg#a"/></svg>
        <img src="data:image/svg+xml,{inner}">
    """

    def everywhere(text):
        return "".join(text.replace("PLACE", place) for place in PLACES)

    files = {
        "content/settings.yaml": "print: {pieces: handout}",
        "templates/print/print.css": everywhere(imports) + "{% include 'built-in/print/print.css' %}",
        "templates/print/custom.css": everywhere(css),
        "templates/print/layers.html": "{% include 'built-in/print/layers.html' %}" + everywhere(html),
    }
    result = build(files, links={"linked": ""})
    assert result.exit_code == 1
    assert all(f"secret.{suffix}" in result.stderr for suffix in ("css", "png", "svg"))
    assert "attachment" in result.stderr and "Theirs" in result.stderr


def test_the_site_copies_no_file_that_a_style_names(build, tmp_path):
    css = "".join(
        f'@import "{place}secret.css"; a {{ background: url("{place}secret.png") }}' for place in PLACES
    )
    assert build({"templates/site/custom.css": css}, "--only", "site").exit_code == 0
    assert png() not in [path.read_bytes() for path in tmp_path.glob("project/output/**/*.png")]


def test_raw_html_in_content_fetches_nothing(build, tmp_path):
    raw = '<img src="SERVER/a.png"> <link rel="attachment" href="file://OUTSIDE/secret.md">'
    files = {"content/pages/a.md": f"# A\n\n{raw}", QUICK: TABLE.replace("Bruised.", f"'{raw}'")}
    assert build(files | {"content/settings.yaml": "print: {pieces: [handout, booklet]}"}).exit_code == 0
    pdfs = list(tmp_path.glob("project/output/print/*.pdf"))
    assert pdfs
    for path in pdfs:
        with pikepdf.open(path) as pdf:
            assert not pdf.attachments


@pytest.mark.parametrize(
    "name", ["../../../escaped", "OUTSIDE/escaped", "..\\..\\escaped", "C:escaped", "..", "nul"]
)
def test_no_name_steers_a_write(build, tmp_path, outside, name):
    quoted = f"'{name}'"
    files = {
        QUICK: TABLE.replace("Quick", quoted).replace("Bruised.", f"{{id: {quoted}, text: Bruised.}}"),
        "content/pages/a.md": f"# {name}",
        "content/weapons.yaml": f"{quoted}: {{name: {quoted}, secret: no}}",
        "content/party.yaml": f"{quoted}: {{name: {quoted}, weapons: [{quoted}]}}",
        "content/foes.yaml": f"{quoted}: {{name: {quoted}, secret: no}}",
        "content/glossary.yaml": f"{quoted}: A word.",
        "content/settings.yaml": f"title: {quoted}\ndecks:\n  {quoted}: quick\nprint: {{pieces: decks}}",
    }
    before = set(tmp_path.rglob("*"))
    result = build(files)
    assert result.exit_code == 0, result.stderr
    made = {path.relative_to(tmp_path) for path in set(tmp_path.rglob("*")) - before if path.is_file()}
    assert {path.parts[:2] for path in made} == {("project", "content"), ("project", "output")}
    assert any(path.suffix == ".pdf" for path in made)
    assert not [path for path in made if path.stem == "nul" or set("\\:") & set(str(path))]


def test_a_build_reads_nothing_that_a_pack_brings_beside_its_content(project, run, outside):
    root = project({QUICK: TABLE, ".cache/entry": SECRET, ".critpress/entry": SECRET, "cache/entry": SECRET})
    _watches[-1].clear()
    assert run("build", "--project", root, "--only", "site").exit_code == 0
    opened = [Path(name) for name in _watches[-1] if Path(name).is_relative_to(root)]
    assert {path.relative_to(root).parts[0] for path in opened} == {"content", "output"}
