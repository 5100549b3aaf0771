"""A project's own templates run only once it is trusted, and even then reach no Python."""

import pytest

from critpress.content.files import SHIPPED, Folder
from critpress.problems import Fault
from critpress.views.templating import Templates

FOOTER = '{% extends "built-in/site/base.html" %}{% block footer %}<script>pack()</script>{% endblock %}'
TABLE = {"content/tables/t.yaml": "roll: d2\nrows: {1: Low, 2: High}"}


def render(project, source, **data):
    return Templates(Folder(project({"templates/page.html": source}))).render("page.html", **data)


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("site/base.html", FOOTER),
        ("site/scripts/theme.js", "pack()"),
        ("site/custom.css", "{% for letter in 'a' %}pack(){% endfor %}"),
    ],
)
def test_a_pack_runs_nothing_until_it_is_trusted(project, run, name, code):
    root = project({**TABLE, f"templates/{name}": code})

    def build(*options):
        return run("build", "--project", root, "--only", "site", *options)

    for refused in (build(), run("check", "--project", root)):
        assert refused.exit_code == 1
        assert (
            refused.stderr.startswith(f"templates/{name}:1:1: error") and "critpress trust" in refused.stderr
        )
    assert not (root / "output").exists()

    assert build("--trust").exit_code == 0
    assert any(b"pack()" in path.read_bytes() for path in (root / "output").rglob("*.*"))
    assert build().exit_code == 1

    before = set(root.rglob("*"))
    assert run("trust", "--project", root).exit_code == 0
    assert set(root.rglob("*")) == before
    assert build().exit_code == 0
    run("trust", "--forget", "--project", root)
    assert build().exit_code == 1


def test_trust_does_not_travel_with_a_copy(project, run, tmp_path):
    root = project({**TABLE, "templates/site/base.html": FOOTER})
    run("trust", "--project", root)
    assert run("check", "--project", root.rename(tmp_path / "passed on")).exit_code == 1


def test_plain_styles_need_no_trust(project, run):
    root = project({**TABLE, "templates/site/custom.css": "@media print{h1{color:teal}}"})
    assert run("build", "--project", root, "--only", "site").exit_code == 0


@pytest.mark.parametrize(
    "attempt",
    [
        "{{ ''.__class__.__mro__ }}",
        "{{ cycler.__init__.__globals__ }}",
        "{{ self._TemplateReference__context }}",
        "{{ ''|attr('__class__') }}",
        "{{ '{0.__class__}'.format(1) }}",
        "{{ rows.append(1) }}",
        "{{ open('page.html') }}",
    ],
)
def test_python_is_out_of_reach(project, attempt):
    with pytest.raises(Fault) as caught:
        render(project, f"fine\n{attempt}", rows=[])
    assert (caught.value.place.file, caught.value.place.line) == ("templates/page.html", 2)


def test_ordinary_templates_work_as_ever(project):
    source = """\
        {% macro box(a) %}[{{ a }}{{ caller() }}]{% endmacro %}
        {% set n = namespace(total=0) %}
        {% for name, count in rows if count % 2 %}
        {% set n.total = n.total + count * 2 %}
        {% call box(name|upper) %}{{ "%.1f"|format(count) }} {{ "{:>3}".format(loop.index) }}{% endcall %}
        {% endfor %}
        {% filter replace("a", "b") %}
        {{ rows|map("first")|join("<") ~ n.total }}{{ "a<"[1:]|safe }}{% endfilter %}
    """
    rows = [("a&", 1), ("b", 2), ("c", 3)]
    assert render(project, source, rows=rows).strip() == "[A&amp;1.0   1][C3.0   2]b&bmp;&lt;b&lt;c8<"


def test_an_edited_template_is_compiled_again(project):
    assert [render(project, source) for source in ("one", "two", "one")] == ["one", "two", "one"]


def test_a_copy_of_every_built_in_template_builds_the_same_site(tmp_path, project, run):
    root = project({"content/settings.yaml": "use: [plain-d6, weapons, party, foes, glossary]"})

    def build(out):
        assert run("build", "--project", root, "--only", "site", "--trust", "-o", out).exit_code == 0
        return {path.relative_to(out): path.read_bytes() for path in out.rglob("*") if path.is_file()}

    built_in = build(tmp_path / "built-in")
    project({name: SHIPPED.path(name).read_bytes() for name in SHIPPED.names("templates/site")})
    assert build(tmp_path / "copied") == built_in
