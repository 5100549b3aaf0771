"""Icons are found by name or by words, and stand in tables and in text."""

import io
import re

import pdfplumber
import pytest
import yaml
from loading import ROOT
from PIL import Image

from critpress.build.pipeline import build
from critpress.content.project import load_project
from critpress.paper.text.rich import markup, rich
from critpress.paper.text.ruler import Ruler
from critpress.problems import ContentError, Fault, Problems
from critpress.views.icons import icon_for, severity_of
from critpress.views.pictures.icon_set import drawing, icon_names
from critpress.views.pictures.icon_words import icon_from_words, icon_of_weapon
from critpress.views.renderer import NEUTRAL_ICON, Renderer
from critpress.views.theme import TEXT, read_theme

TABLE = """
    roll: d4
    icon: crossed-swords
    severity: light
    columns: [{name: Blade, icon: broadsword, severity: 2}, Club]
    rows:
      1: {text: [It bleeds., Stunned.], icon: tooth, severity: Mortal}
      2: [It bleeds., Stunned.]
      3-4: [Nothing., "Lose 2 :hearts: now."]
"""


def renderer_of(root):
    problems = Problems()
    return Renderer(load_project(root, problems), problems)


def shows(icon, name):
    return re.search(r' d="[^"]+"', drawing(name))[0] in icon


@pytest.mark.parametrize(
    ("typed", "fix"),
    [
        ("brodsword", "'broadsword'"),
        ("Wolf Head", "'wolf-head'"),
        ("zigzag-tun", "'zigzag-tune'"),
        ("qqq", "net"),
    ],
)
def test_an_unknown_name_gets_a_fix(typed, fix):
    with pytest.raises(Fault) as caught:
        drawing(typed)
    assert fix in caught.value.message


def test_every_listed_icon_exists():
    lists = yaml.safe_load((ROOT / "templates/icons/words.yaml").read_bytes()).values()
    assert {
        icon for each in lists for icon in each["anywhere"] | each["in_names"] | each["weapons"]
    } <= icon_names().keys()


@pytest.mark.parametrize(
    ("name", "text", "language", "icon"),
    [
        ("Broken Arm", "The foe is stunned.", "en", "broken-bone"),
        ("Eye", "The foe is stunned.", "en", "eyeball"),
        ("", "You drop your weapon in the mud.", "en-GB", "drop-weapon"),
        ("", "Skull fracture: roll again on this table.", "en", "skull-crack"),
        ("", "No bleeding.", "en", ""),
        ("", "It isn’t stunned, but falls prone.", "en", "falling"),
        ("", "You cannot see until dawn.", "en", "blindfold"),
        ("", "On the other hand you may arm a friend.", "en", ""),
        ("", "A terrible gift.", "en", ""),
        ("", "Gift!", "de", "poison-bottle"),
        ("", "Die Wunde blutet nicht.", "de", ""),
        ("", "La cible est ETOURDIE.", "fr", "knocked-out-stars"),
        ("", "Sin hemorragia.", "es", ""),
        ("", "Stunned.", "fi", ""),
    ],
)
def test_words_choose_an_icon_only_when_sure(name, text, language, icon):
    assert icon_from_words(name, text, language) == icon


def test_the_nearest_icon_and_severity_win(project):
    files = {"content/tables/a.yaml": TABLE, "content/tables/b.yaml": "roll: d2\nrows: {1-2: Nothing.}"}
    renderer = renderer_of(project(files))
    table, bare = (renderer.project.rulesets[name].edition().system.tables[name] for name in "ab")
    own, worded, vague = table.rows
    for row, column, icon, word in [
        (own, 0, "tooth", "Mortal"),
        (worded, 0, "broadsword", "Serious"),
        (worded, 1, "knocked-out-stars", "Light"),
        (worded, None, "bleeding-wound", "Light"),
        (vague, 1, "crossed-swords", "Light"),
    ]:
        assert shows(icon_for(renderer, table, row, column), icon)
        assert severity_of(table, row, column).word == word
    assert shows(icon_for(renderer, bare, bare.rows[0]), NEUTRAL_ICON)
    assert severity_of(bare, bare.rows[0]) is None


def test_a_table_shows_them_on_the_site_and_an_icon_in_text_is_printed(project, tmp_path):
    build(project({"content/tables/a.yaml": TABLE}), out := tmp_path / "out")
    page = "".join(path.read_text("utf-8") for path in out.rglob("*.html"))
    assert all(shows(page, name) for name in ("tooth", "broadsword", "hearts"))
    assert "Serious<" in page and "Mortal<" in page
    with pdfplumber.open(next(out.glob("print/*handout.pdf"))) as pdf:
        words = {word["text"]: word for word in pdf.pages[0].extract_words()}
        now = words["now."]
        beside = [each for each in pdf.pages[0].curves if abs(each["top"] - now["top"]) < now["height"]]
        assert any(words["Lose"]["x1"] < each["x0"] < each["x1"] < now["x0"] for each in beside)


@pytest.mark.parametrize(
    ("name", "language", "icon"),
    [
        ("Hand axe", "en", "battle-axe"),
        ("Gutting knife", "en", "plain-dagger"),
        ("Wrecking bar", "en", "crowbar"),
        ("Flame tongue", "en", ""),
        ("Langschwert", "de", "broadsword"),
    ],
)
def test_only_a_weapons_word_chooses_a_weapons_icon(name, language, icon):
    assert icon_of_weapon(name, language) == icon


def test_a_game_with_no_d20_shows_none_and_its_logo_heads_the_site(project, tmp_path):
    files = {
        "content/systems/deep.yaml": "icon: diving-helmet\nrules: {attack: [{roll: natural = 2d6}]}",
        "content/tables/slips.yaml": "roll: d8\nrows: {1-8: Nothing.}",
        "content/party.yaml": "ada: {weapons: [{name: Flare gun}]}",
        "content/logo.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="4"/></svg>',
        "content/settings.yaml": "art: {logo: logo.svg}",
    }
    build(project(files), out := tmp_path / "out", "site")
    home, table, ada = (
        (out / f"{name}.html").read_text("utf-8") for name in ("index", "tables/slips", "party/ada")
    )
    assert not shows(home + table + ada, "dice-twenty-faces-twenty")
    assert (
        shows(home, "diving-helmet") and shows(table, "dice-eight-faces-eight") and shows(ada, "pistol-gun")
    )
    assert (out / re.search(r'class="brand"[^>]*><img [^>]*src="([^"]+)"', home)[1]).is_file()


@pytest.mark.parametrize(("key", "said"), [("icon: toth", "'tooth'"), ("severity: 5", "grievous")])
def test_a_slip_is_placed(key, said, project, tmp_path):
    root = project({"content/tables/a.yaml": f"roll: d2\nrows:\n  1-2: {{text: Ow., {key}}}"})
    with pytest.raises(ContentError) as caught:
        build(root, tmp_path / "out")
    (problem,) = caught.value.problems
    assert problem.place.line == 3 and said in problem.message


@pytest.mark.parametrize("text", ["At 10:30:15", ":no-such:", "`:fire:`", "Note:fire:", "https://a.b/:fire:"])
def test_other_colons_stay_text(text, project):
    assert "<svg" not in renderer_of(project({})).inline(text)


def test_an_icon_in_text_is_measured_and_credited(project):
    renderer = renderer_of(project({}))
    theme = read_theme(renderer.project.settings.theme, renderer.project.folder, Problems())
    ruler, html = Ruler(theme, TEXT), renderer.inline("2:dragon-head: now")
    assert ruler.width(rich(html)) == pytest.approx(ruler.width(rich("2 now")) + 1)
    assert markup(rich(html)) == html
    assert renderer.images.authors == {"Faithtoken", "Lorc"}


def test_only_the_authors_of_icons_in_use_are_credited(project, tmp_path):
    table = "roll: d2\nrows: {1: ':crossbow: Shot.', 2: Missed.}"
    build(
        project({"content/tables/a.yaml": table, "content/pages/index.md": "Hello."}), out := tmp_path / "out"
    )
    assert "made by Carl Olsen, Delapouite, from" in (out / "credits.html").read_text("utf-8")
    with pdfplumber.open(out / "print/booklet.pdf") as pdf:
        assert "by Carl Olsen, Delapouite, from" in pdf.metadata["Subject"]
        assert "by Carl Olsen, Delapouite, from" in pdf.pages[1].extract_text()


def test_a_build_warns_of_a_coarse_icon(project, tmp_path):
    Image.new("RGB", (16, 16)).save(written := io.BytesIO(), "PNG")
    files = {
        "content/a.png": written.getvalue(),
        "content/tables/a.yaml": "roll: d2\nicon: a.png\nrows: {1-2: Ow.}",
    }
    (warning,) = build(project(files), tmp_path / "out").warnings
    assert warning.place.file == "content/a.png" and "coarse" in warning.message
