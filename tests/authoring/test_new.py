import json
import re
import zipfile

import jsonschema
import pytest
import yaml

from critpress.analysis.checks import check_project
from critpress.authoring.starter import built_in_systems
from critpress.content.project import load_project
from critpress.problems import Problems
from critpress.work import Work


def files_in(root):
    paths = (path for path in root.rglob("*") if path.is_file())
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


def loaded(root):
    problems = Problems()
    project = load_project(root, problems)
    check_project(project, problems, Work())
    assert list(problems) == []
    return project


def test_the_starter_has_no_faults(tmp_path, run):
    assert run("new", tmp_path / "demo").exit_code == 0
    assert run("check", "--project", tmp_path / "demo").stdout == "No faults found.\n"


def test_the_settings_that_are_commented_out_work(tmp_path, run):
    run("new", tmp_path)
    settings = tmp_path / "content/settings.yaml"
    settings.write_text(re.sub(r"(?m)^# ([a-z_]+: )", r"\1", settings.read_text()))
    project = loaded(tmp_path)
    assert project.settings.description and project.settings.site_url and project.weapons


@pytest.mark.parametrize("options", [[], ["--from", "margin"], ["--from", "crit-die"]])
def test_each_file_links_to_a_schema_that_it_meets(tmp_path, run, options):
    run("new", tmp_path, *options)
    paths = list(tmp_path.glob("content/**/*.yaml"))
    assert len(paths) >= 2
    for path in paths:
        link = re.match(r"# yaml-language-server: \$schema=(.*)", path.read_text())
        as_json = json.loads(json.dumps(yaml.safe_load(path.read_text())))
        jsonschema.validate(as_json, json.loads((path.parent / link[1]).read_text()))


@pytest.mark.parametrize("name", built_in_systems())
def test_every_built_in_system_can_be_copied(tmp_path, run, name):
    assert run("new", tmp_path, "--from", name).exit_code == 0
    project = loaded(tmp_path)
    assert project.rulesets[name].file == f"content/systems/{name}.yaml"
    assert project.weapons and project.party and project.foes and project.glossary
    assert not project.settings.use


def test_use_copies_nothing_and_gives_the_same_odds(tmp_path, run):
    run("new", tmp_path / "used", "--use", "Plain d6")
    run("new", tmp_path / "copied", "--from", "plain-d6")
    assert files_in(tmp_path / "used/content").keys() == {"settings.yaml", "pages/index.md"}
    assert loaded(tmp_path / "used").party
    used, copied = (run("odds", "plain-d6", "--project", tmp_path / each) for each in ("used", "copied"))
    assert (used.exit_code, used.stdout) == (0, copied.stdout)


def test_wrong_usage_writes_nothing(tmp_path, run):
    misspelt = run("new", tmp_path, "--from", "margn")
    assert misspelt.exit_code == 2 and "did you mean 'margin'" in misspelt.stderr
    assert run("new", tmp_path, "--from", "margin", "--use", "sixes").exit_code == 2
    assert not files_in(tmp_path)


def test_list_leaves_out_what_cannot_be_played(run):
    names = run("new", "--list").stdout.split()
    assert {"margin", "plain-d6"} <= set(names) and "d20" not in names


def test_a_project_is_left_alone(project, run):
    root = project({"content/tables/mine.yaml": "mine"})
    result = run("new", root)
    assert result.exit_code == 1 and "already holds a project" in result.stderr
    assert files_in(root) == {"content/tables/mine.yaml": b"mine"}


def test_no_file_is_overwritten(project, run):
    mine = {".gitignore": b"mine", ".github/workflows/pages.yml": b"mine too"}
    root = project(mine)
    result = run("new", root, "--github-pages")
    assert result.exit_code == 0 and result.stdout.count("Kept") == 2
    assert mine.items() < files_in(root).items()


def test_a_theme_is_copied_whole_into_a_project(project, run):
    root = project({"content/tables/t.yaml": "roll: d2\nrows: {1-2: Ow.}"})
    assert "'grim'" in run("new", root, "--theme", "grimm").output
    assert run("new", root, "--theme", "grim").exit_code == 0
    (root / "templates/themes/grim").rename(root / "templates/themes/mine")
    (root / "content/settings.yaml").write_text("theme: mine")
    assert run("build", "--only", "site", "--trust", "--project", root).exit_code == 0
    assert "--card-trim: var(--ember)" in (root / "output/assets/site.css").read_text("utf-8")


def test_github_pages_adds_a_workflow_and_what_it_installs(project, run):
    root = project({"content/tables/mine.yaml": "mine"})
    assert run("new", root, "--github-pages").exit_code == 0
    assert files_in(root / "content") == {"tables/mine.yaml": b"mine"}
    steps = yaml.safe_load((root / ".github/workflows/pages.yml").read_text())["jobs"]["publish"]["steps"]
    # Earlier versions run on Node 20, which GitHub has retired.
    assert [step["uses"] for step in steps if "uses" in step] == [
        "actions/checkout@v6",
        "actions/setup-python@v6",
        "actions/upload-pages-artifact@v5",
        "actions/deploy-pages@v5",
    ]
    [pattern] = [step["run"].split()[-1] for step in steps if "pip install" in step.get("run", "")]
    [wheel] = root.glob(pattern)
    with zipfile.ZipFile(wheel) as archive:
        assert "critpress/shipped/content/weapons.yaml" in archive.namelist()
