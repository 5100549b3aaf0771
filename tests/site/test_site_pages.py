"""What the built pages hold, read without a browser."""

import colorsys
import io
import json
import re
import sys
from collections import Counter
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit
from xml.etree import ElementTree

import pikepdf
import pytest
from PIL import Image

from critpress.build.pipeline import build, check
from critpress.build.stages import Stages
from critpress.content.project import load_project
from critpress.problems import Problems
from critpress.site.assets import palette
from critpress.views.colours import contrast
from critpress.views.data import Download
from critpress.views.pictures.icon_set import icon_authors, icon_names
from critpress.work import Work

QUICK = {
    "content/tables/quick.yaml": """\
        title: Quick crits
        roll: 2d6
        rows:
          2-9: Maximum damage.
          10+: Maximum damage, and the foe is knocked down.
        """
}


class Parsed(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.elements, self.text = [], ""
        self.feed(path.read_text(encoding="utf-8"))
        self.text = " ".join(self.text.split())

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def values(self, name):
        return [attributes[name] for _, attributes in self.elements if name in attributes]


def link_faults(folder):
    pages = {path: Parsed(path) for path in folder.rglob("*.html")}
    ids = {path: Counter(page.values("id")) for path, page in pages.items()}
    assert pages
    faults = [(path, name) for path in pages for name, times in ids[path].items() if times > 1]
    for path, page in pages.items():
        targets = [f"#{name}" for name in page.values("popovertarget")]
        for written in {*page.values("href"), *page.values("src"), *targets}:
            url = urlsplit(written)
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            is_there = target.is_file() and target.is_relative_to(folder)
            if not url.scheme and not (
                is_there and (not url.fragment or unquote(url.fragment) in ids[target])
            ):
                faults.append((path, written))
    return faults


def test_no_link_is_broken_and_no_id_is_used_twice(shipped):
    assert link_faults(shipped) == []


def test_every_search_result_leads_somewhere(shipped):
    scripts = "".join(path.read_text() for path in (shipped / "assets/search").iterdir())
    addresses = set(re.findall(r'"([^"]*)",(?:true|false)\]', scripts))
    assert {"weapons/rapier.html", "glossary.html#brutal", "systems/sixes.html#sixes-stunts-7"} <= addresses
    pages = {
        path.relative_to(shipped).as_posix(): path.read_text("utf-8") for path in shipped.rglob("*.html")
    }
    assert set(pages) <= addresses
    for path, _, fragment in (address.partition("#") for address in addresses):
        assert not fragment or f'id="{fragment}"' in pages[path]


def test_a_lone_table_makes_a_whole_site_with_nothing_empty(site):
    out = site(QUICK)
    assert {path.relative_to(out).as_posix() for path in out.rglob("*.html")} == {
        "index.html",
        "tables/quick.html",
        "credits.html",
    }
    assert link_faults(out) == []
    for name in ("index.html", "tables/quick.html"):
        # 30 of the 36 throws of 2d6 are 9 or less.
        assert "Maximum damage. 83.3% 5/6" in Parsed(out / name).text
        assert not re.search(r"<(ul|section|nav|h2)[^>]*>\s*</", (out / name).read_text(encoding="utf-8"))


def test_rules_text_stays_text(site):
    typed = "</script><img src=x onerror=alert(1)> AC <10, 1d6*2 or 1d8*2, {{name}}, Удар"
    out = site(
        {
            "content/settings.yaml": f'title: "{typed}"\ndescription: \'"><b>\'\nsite_url: https://example.org/',
            "content/tables/odd.yaml": f'title: "{typed}"\nroll: d2\nrows:\n  1-2: "{typed}"',
            "content/glossary.yaml": f'AC: "{typed}"\nlt: Not an entity.\nimg: Not a tag.',
        }
    )
    for name in ("index.html", "tables/odd.html", "glossary.html"):
        page = Parsed(out / name)
        assert typed in page.text
        assert not {"img", "b"} & {tag for tag, _ in page.elements}


def test_a_term_is_explained_once_in_a_block_and_never_inside_a_link(site):
    out = site(
        {
            "content/glossary.yaml": "Damage: Harm.\nDamage bonus: An extra.\nAC: Armor class.",
            "content/pages/a.md": "## AC\n\n[AC](a.md), `AC`, ac, a damage bonus, AC and AC.",
        }
    )
    html = (out / "pages/a.html").read_text(encoding="utf-8")
    assert re.findall(r'popovertarget="_term-([\w-]+)">(.*?)<', html) == [
        ("damage-bonus", "damage bonus"),
        ("ac", "AC"),
    ]
    assert "An extra." in html
    assert "Harm." not in html


def test_what_is_ours_is_labelled_wherever_it_appears(shipped):
    assert "Only a d6 Ours" in Parsed(shipped / "systems/margin.html").text
    assert "Only a d6 Ours" in Parsed(shipped / "systems/margin/d6.html").text
    assert "Only a d6 Ours" in Parsed(shipped / "rulings.html").text
    assert "Attack bonus by level Ours" in Parsed(shipped / "systems/sixes.html").text
    assert "Cleave Ours" not in Parsed(shipped / "systems/margin.html").text


def test_a_members_card_has_the_sums_done(shipped):
    # At +7 against AC 15 a natural 20 has a margin of 12, so totals of 20 and 30 need 8 and 18.
    text = Parsed(shipped / "party/fighter.html").text
    assert "+7 to hit · 1d8+1" in text
    assert "15 1–7 8–17 18–19" in text


HOUSE = {
    "content/systems/house.yaml": """\
        inputs: {ac: {label: AC, default: 12, range: 5 to 30}}
        rules:
          attack: [{roll: natural = d20}, {when: {natural >= ac: {roll_on: hits}}}]
        tables:
          hits: {roll: d2, rows: {1: Ouch., 2: Oof.}}
        variants:
          loud: {title: Loud, text: With more noise., changes: {tables: {hits: {rows: {1: Argh.}}}}}
        """,
    "content/foes.yaml": "index: {secret: no, defense: {ac: 14}}",
}


@pytest.mark.parametrize(("show", "shown"), [("ascending", "14"), ("descending", "5"), ("both", "14 (5)")])
def test_armor_class_follows_the_settings(site, show, shown):
    out = site({**HOUSE, "content/settings.yaml": f"armor_class: {{show: {show}}}"})
    assert f"Index AC {shown} " in Parsed(out / "foes/index.html").text
    assert link_faults(out) == []


def test_the_main_page_has_the_variant_in_play_and_the_plain_rules_get_their_own(site):
    out = site({**HOUSE, "content/settings.yaml": "in_play: {house: {variants: loud}}"})
    main, plain = Parsed(out / "systems/house.html").text, Parsed(out / "systems/house/as.written.html").text
    assert ("Argh." in main, "Ouch." in main, "Argh." in plain, "Ouch." in plain) == (
        True,
        False,
        False,
        True,
    )
    assert link_faults(out) == []


def test_a_page_does_not_grow_with_the_site(site):
    def size_among(count):
        files = {
            f"content/pages/p{at}.md": f"# Page {at}\n\n| d2 | R |\n|-|-|\n| 1-2 | x |" for at in range(count)
        }
        return (site(files) / "pages/p0.html").stat().st_size

    assert size_among(10) == size_among(60)


def test_a_site_address_brings_a_sitemap_and_link_previews(site):
    assert not (site(QUICK) / "sitemap.xml").exists()
    out = site({"content/settings.yaml": "site_url: https://example.org/a&b"})
    assert {url[0].text for url in ElementTree.parse(out / "sitemap.xml").getroot()} == {
        "https://example.org/a&b/",
        "https://example.org/a&b/credits.html",
        "https://example.org/a&b/tables/quick.html",
    }
    tags = {
        each.get("property"): each.get("content") for _, each in Parsed(out / "tables/quick.html").elements
    }
    assert tags["og:title"] == "Quick crits"
    with Image.open(out / tags["og:image"].removeprefix("https://example.org/a&b/")) as picture:
        assert picture.size == (1200, 630)


def test_the_home_screens_icons_are_in_the_accent_and_need_no_pillow(site, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "PIL", None)
        settings = 'title: Ours\ntheme: {accent: "#123456"}\nsite_url: https://example.org/'
        out = site({**QUICK, "content/settings.yaml": settings})
    assert "../manifest.json" in Parsed(out / "tables/quick.html").values("href")
    manifest = json.loads((out / "manifest.json").read_text())
    assert (manifest["name"], manifest["display"]) == ("Ours", "standalone")
    assert (out / manifest["start_url"]).is_file()
    assert [icon["sizes"] for icon in manifest["icons"]] == ["192x192", "512x512"]
    for icon in manifest["icons"]:
        with Image.open(out / icon["src"]) as picture:
            assert "{}x{}".format(*picture.size) == icon["sizes"]
            assert picture.convert("RGB").getpixel((0, 0)) == (0x12, 0x34, 0x56)


def test_a_picture_that_is_only_printed_is_not_published(project):
    settings = "art: {back: back.png}\nprint: {pieces: decks}"
    root = project({**QUICK, "content/settings.yaml": settings, "content/pages/a.md": "![A map](map.png)"})
    for name, width in (("back.png", 800), ("map.png", 20)):
        Image.new("RGB", (width, width)).save(root / "content" / name)
    stages = Stages(load_project(root, problems := Problems()), False, problems, Work())
    stages.planned_pieces()
    assert len(stages.renderer.images.files) == 1  # the back
    (shown,) = [data for address, data in stages.site_files([]).items() if address.startswith("images/")]
    assert Image.open(io.BytesIO(shown)).width == 20


def test_no_nested_rule_starts_with_an_element():
    """iOS 16.5 to 17.1 drops such a rule, and `& ` before it mends that."""
    faults = []
    for path in (Path(__file__).parents[2] / "templates").rglob("*.css"):
        within = []
        text = re.sub(
            r"/\*.*?\*/|\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}", "", path.read_text("utf-8"), flags=re.DOTALL
        )
        for start, sign in re.findall(r"([^{};]*)([{};])", text):
            if sign == "{":
                if start.strip()[:1].isalpha() and any(not each.startswith("@") for each in within):
                    faults.append((path.name, start.strip()))
                within.append(start.strip())
            elif sign == "}":
                within.pop()
    assert faults == []


def test_a_sites_card_names_the_traits_that_the_rules_notice(shipped):
    html = (shipped / "weapons/great-axe.html").read_text(encoding="utf-8")
    assert any(
        "brutal" in header for header in re.findall(r'<article class="card">.*?</header>', html, re.DOTALL)
    )


def files_of(root, downloads=()):
    problems = Problems()
    return Stages(load_project(root, problems), False, problems, Work()).site_files(downloads)


def test_each_pdf_is_offered_with_a_preview(project):
    pdf, data = pikepdf.new(), io.BytesIO()
    pdf.add_blank_page(page_size=(400, 200))
    pdf.save(data)
    files = files_of(
        project(QUICK),
        [
            Download(
                "print/quick-deck.pdf", "The deck", "deck", "quick", "Cut it out.", 1, "", data.getvalue()
            ),
            Download("print/faces.zip", "Faces", "service", "", "Upload it.", 2, "", b"PK"),
        ],
    )
    html = files["downloads.html"].decode()
    assert all(
        part in html for part in ('href="print/quick-deck.pdf"', 'href="print/faces.zip"', "Cut it out.")
    )
    (preview,) = re.findall(r'<img src="([^"]+)"', html)
    width, height = Image.open(io.BytesIO(files[preview])).size
    assert width == 2 * height
    assert 'href="../downloads.html#quick"' in files["tables/quick.html"].decode()


def test_each_file_for_a_service_has_its_own_name_and_says_what_it_is_for(project):
    services = "pdf, game-crafter, make-playing-cards"
    settings = (
        f"theme: plain\nprint: {{pieces: decks, cards: {{size: mini, box: no, services: [{services}]}}}}"
    )
    root = project(
        {"content/settings.yaml": settings, "content/tables/t.yaml": "roll: d2\nrows: {1: A., 2: B.}"}
    )
    build(root, root / "output")
    html = (root / "output/downloads.html").read_text(encoding="utf-8")
    titles = re.findall(r'class="tile-title">(.*?)<', html)
    assert len(set(titles)) == len(titles) == len(list((root / "output/print").iterdir())) == 4
    assert any(title.endswith("for The Game Crafter") for title in titles)
    assert html.count("to order printed cards") == 3


def test_the_same_content_gives_the_same_bytes(project):
    root = project({**QUICK, **HOUSE})
    assert files_of(root) == files_of(root)


def test_a_project_overrides_templates_and_adds_styles(site):
    footer = (
        '{% extends "built-in/site/base.html" %}{% block footer %}<footer>Our club</footer>{% endblock %}'
    )
    out = site(
        {**QUICK, "templates/site/base.html": footer, "templates/site/custom.css": "h1 { color: teal }"}
    )
    text = Parsed(out / "tables/quick.html").text
    assert "Our club" in text
    assert "knocked down" in text
    assert (out / "assets/custom.css").read_text() == "h1 { color: teal }"


def test_one_check_reports_faults_from_every_kind_of_page(project):
    root = project(
        {
            **HOUSE,
            "content/tables/gap.yaml": "roll: d6\nrows: {1: a, 3-6: b}",
            "content/systems/bad.yaml": "rules: {attack: {do: nowhere}}",
            "content/pages/a.md": "[x](missing.md) and [y](a.md#nothing)",
            "content/weapons.yaml": "axe: {icon: no-such-icon}",
            "content/glossary.yaml": "Term: See [this](gone.md).",
        }
    )
    faulty = Counter(problem.place.file for problem in check(root) if problem.severity == "error")
    assert faulty["content/pages/a.md"] == 2
    assert {"content/tables/gap.yaml", "content/systems/bad.yaml", "content/weapons.yaml"} <= set(faulty)
    assert "content/glossary.yaml" in faulty


def test_every_icon_has_a_credited_author(shipped):
    assert [name for name in icon_names() if not icon_authors([name])] == []
    assert icon_authors(["crossbow", "broadsword", "hood", "mine.png"]) == ["Carl Olsen", "Lorc"]
    assert "Icons made by Carl Olsen, Delapouite, Lorc" in Parsed(shipped / "credits.html").text


@pytest.mark.parametrize("accent", ["#8a1c1c", "#ffff00", "#000000", "#ffffff", "#0000ff", "#00ff00"])
@pytest.mark.parametrize("dark", [False, True])
def test_any_accent_can_be_read(accent, dark):
    colours = palette(accent, dark)
    pairs = [(text, ground) for text in ("accent", "muted") for ground in ("paper", "shade", "highlight")]
    for text, ground in [*pairs, ("on-accent", "accent"), ("on-band", "band")]:
        assert contrast(colours[text], colours[ground]) >= 4.5, (text, ground)


@pytest.mark.parametrize("accent", ["#4fddf0", "#8a1c1c", "#0b4f6c"])
def test_the_dark_accent_keeps_its_hue(accent):
    given, shown = (
        colorsys.rgb_to_hsv(*bytes.fromhex(each[1:]))[0] for each in (accent, palette(accent, True)["accent"])
    )
    assert shown == pytest.approx(given, abs=0.01)
