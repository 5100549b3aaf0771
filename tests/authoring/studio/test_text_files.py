"""What the Files view asks of Python: new files, their names, and the page that each one makes."""

import base64
import re

import pytest
from loading import ROOT

from critpress.authoring.studio import faults, file_page, text_files
from critpress.problems import Fault

SYSTEM, NOTES = "content/systems/plain.yaml", "content/pages/notes.md"
FILES = {
    SYSTEM: (ROOT / "examples/doubled-dice.yaml").read_text(),
    NOTES: "# Notes\n\nA crit comes {=plain: chance(crit)} of the time.\n\n![[wounds]]\n",
    "content/tables/wounds.yaml": "roll: d4\nrows:\n  1: A cut.\n  2-4: A gash.\n",
}


def words(answer):
    return " ".join(re.sub("<[^>]*>", " ", answer["page"]["html"]).split())


@pytest.mark.parametrize("kind", ["page", "system"])
def test_a_new_file_has_its_title_and_takes_no_others_name(project, kind):
    made = text_files.new(project(FILES), kind, "Wounds: *", list(FILES))
    assert re.fullmatch(rf"content/{kind}s/wounds-2\.\w+", made["file"])
    root = project(FILES | made["files"])
    assert faults.found(root) == []
    assert file_page.examined(root, made["file"])["page"]["title"] == "Wounds: *"


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("content/pages/NOTES.md", "capitals aside"),
        ("content/pages", "two things"),
        (f"{NOTES}/more.md", "two things"),
        ("content/../notes.md", "cannot be a file's name"),
        ("content/pages/why?.md", "cannot be a file's name"),
        ("content/pages/", "cannot be a file's name"),
        ("content/.hidden.md", "cannot be a file's name"),
        ("content/Thumbs.db", "computers keep"),
        ("notes.md", "content/ and templates/"),
    ],
)
def test_a_name_that_would_lose_or_hide_a_file_is_refused(tmp_path, path, message):
    with pytest.raises(Fault, match=message):
        text_files.checked_path(tmp_path, path, list(FILES))


def test_a_page_is_the_sites_own_with_its_fonts_sent_once(project, run):
    root = project(FILES)
    page = (answer := file_page.examined(root, NOTES))["page"]
    assert "A crit comes 5% of the time." in words(answer)
    assert run("build", "--only", "site", "--project", root).exit_code == 0
    main = re.compile("<main.*</main>", re.DOTALL)
    built = (root / "output/pages/notes.html").read_text().replace('"../', '"')
    assert main.search(page["html"])[0] == re.sub(r' id="_at-\w+"', "", main.search(built)[0])
    assert page["files"].keys() == set(re.findall(r'url\("(fonts/.*?)"', page["css"])) != set()
    for name, url in page["files"].items():
        assert base64.b64decode(url.partition(",")[2]) == (root / "output/assets" / name).read_bytes()
    assert not file_page.examined(root, NOTES, known=list(page["files"]))["page"]["files"]


def test_a_secret_is_shown_in_the_gms_edition_and_a_public_page_that_names_it_is_a_fault(project):
    lair = "content/pages/_lair.md"
    root = project(FILES | {lair: "A dragon.", NOTES: "\nSee [this](_lair.md)."})
    assert re.search("GM’s edition.*A dragon", words(file_page.examined(root, lair)))
    [fault] = file_page.examined(root, NOTES)["faults"]
    assert (fault.place.file, fault.place.line, "secret" in fault.message) == (NOTES, 2, True)


def test_a_catalogue_shows_the_entry_at_the_caret(project):
    file = "content/foes.yaml"
    root = project(FILES | {file: "# Foes\norc:\n  defense: {ac: 12}\nogre:\n  defense: {ac: 14}\n"})
    titles = [file_page.examined(root, file, line)["page"]["title"] for line in (1, 3, 4, 5)]
    assert titles == ["Orc", "Orc", "Ogre", "Ogre"]


def test_a_system_is_offered_its_own_names_and_the_projects(project):
    names = file_page.examined(project(FILES), SYSTEM)["names"]
    assert list(names["input"]) == ["bonus", "ac", "hp", "damage", "advantage"]
    assert "natural" in names["value"] and {"chance", "dice_of"} <= names["function"].keys()
    assert names["link"].keys() == {"../pages/notes.md", "../tables/wounds.yaml"}
