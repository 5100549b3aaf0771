"""A project's own templates reach no Python, and cannot loop or grow without end."""

import json
import subprocess
import sys

import pytest

from critpress.content.files import SHIPPED, Folder
from critpress.problems import Fault
from critpress.publish.templating import Templates

BIG = "{% set big = 'x'|center(100000) %}"
MANY = "{% for a in range(100000) %}"
END = "{% endfor %}"


def repeated(start, step):
    loop = "{% for i in range(200) %}{% set n.v = STEP %}{% endfor %}"
    return f"{{% set n = namespace(v={start}) %}}{loop.replace('STEP', step)}{{{{ n.v }}}}"


ENDLESS = {
    "loops": MANY * 3 + END * 3,
    "skipping loops": MANY + "{% for b in range(100000) if false %}" + END * 2,
    "a huge range": "{{ range(10000000000)|list }}",
    "recursion": "{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}",
    "branching": "{% macro f(n) %}{% if n %}{{ f(n-1) }}{{ f(n-1) }}{% endif %}{% endmacro %}{{ f(60) }}",
    "including itself": "{% include 'page.html' %}",
    "extending itself": "{% extends 'page.html' %}",
    "lazy filters": "{% set r = range(100000)|list %}{{ r|reject('in', r)|list }}",
    "output": BIG + MANY + "{{ big }}" + END,
    "captured output": BIG + "{% set all %}" + MANY + "{{ big }}" + END + "{% endset %}",
    "captured text": "{% set all %}" + MANY + "x" * 100_000 + END + "{% endset %}",
    "doubled text": repeated("'x'", "n.v ~ n.v"),
    "added text": repeated("'x'", "n.v + n.v"),
    "added lists": repeated("[1]", "n.v + n.v"),
    "nested lists": repeated("[1]", "[n.v, n.v]"),
    "nested views": repeated("[1]", "{1: n.v, 2: n.v}.values()"),
    "squares": repeated("3", "n.v * n.v"),
    "repetition": "{{ 'x' * 10000000000 }}",
    "powers": "{{ 9 ** 9 ** 9 }}",
    "center": "{{ 'x'|center(10000000000) }}",
    "mapped center": "{{ range(100000)|map('center', 100000)|list }}",
    "ljust": "{{ 'x'.ljust(10000000000) }}",
    "indent": "{{ 'x'|indent(width=10000000000) }}",
    "percent": "{{ '%10000000000d' % 1 }}",
    "star": "{{ '%*d'|format(10000000000, 1) }}",
    "format": "{{ '{:>{}}'.format(1, 10000000000) }}",
    "replace": BIG + "{{ big|replace(' ', big) }}",
    "join": BIG + "{{ big.join(big|map('upper')) }}",
    "batch": "{{ [1]|batch(10000000000, 0)|list }}",
    "round": "{{ 1|round(10000000000, 'ceil') }}",
    "lipsum": "{{ lipsum(10000000000) }}",
    "deep brackets": "{{ " + "(" * 5000 + "1" + ")" * 5000 + " }}",
    "deep blocks": "{% for a in [] %}" * 40 + END * 40,
}
RENDER_EACH = """
import json, pathlib, resource, sys
from critpress.content.files import Folder
from critpress.problems import Fault
from critpress.publish import metering
from critpress.publish.templating import Templates

if sys.platform == "linux":
    resource.setrlimit(resource.RLIMIT_AS, (1500 * 10**6,) * 2)
metering.limits.TEMPLATE_SECONDS = 0.3
for name, source in json.load(sys.stdin).items():
    pathlib.Path("templates/page.html").write_text(source)
    try:
        Templates(Folder(pathlib.Path())).render("page.html")
    except Fault as fault:
        print(json.dumps([name, fault.place.file, repr(fault.__context__)]))
"""


def render(project, source, **data):
    return Templates(Folder(project({"templates/page.html": source}))).render("page.html", **data)


def test_endless_templates_are_refused_before_memory_runs_out(tmp_path):
    (tmp_path / "templates").mkdir()
    done = subprocess.run(
        [sys.executable, "-c", RENDER_EACH],
        input=json.dumps(ENDLESS),
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=120,
    )
    refusals = [json.loads(line) for line in done.stdout.splitlines()]
    assert [name for name, _, _ in refusals] == list(ENDLESS), done.stderr
    assert {file for _, file, _ in refusals} == {"templates/page.html"}
    assert [name for name, _, cause in refusals if "MemoryError" in cause] == []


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
        assert run("build", "--project", root, "--only", "site", "-o", out).exit_code == 0
        return {path.relative_to(out): path.read_bytes() for path in out.rglob("*") if path.is_file()}

    built_in = build(tmp_path / "built-in")
    project({name: SHIPPED.path(name).read_bytes() for name in SHIPPED.names("templates/site")})
    assert build(tmp_path / "copied") == built_in
