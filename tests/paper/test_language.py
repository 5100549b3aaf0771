"""Paper speaks the project's language, and breaks words by its rules."""

import re

import pikepdf
import pytest
from printed import pages, printed, text_in

from critpress.content.files import SHIPPED
from critpress.content.schema.settings import ThemeSpec
from critpress.paper.text.rich import literal, plain, rejoined
from critpress.paper.text.ruler import Ruler
from critpress.problems import Problems, Text
from critpress.views.theme import TEXT, read_theme
from critpress.words import Language, speaking

WORD = "Donaudampfschifffahrtsgesellschaftskapitänsmützenabzeichen"
SYLLABLES = "Do-nau-dampf-schiff-fahrts-ge-sell-schafts-ka-pi-täns-müt-zen-ab-zei-chen"
STARTS = {SYLLABLES[: at.start()].replace("-", "") for at in re.finditer("-", SYLLABLES)}
HYPHEN = "\u2010"


def reword(monkeypatch, phrases):
    monkeypatch.setattr("critpress.content.project.read_language", lambda *_: Language("en", phrases))


@pytest.mark.parametrize("ems", [5, 8, 13, 21])
def test_the_ruler_breaks_a_long_word_between_syllables_and_can_mend_it(ems):
    with speaking(Language("de")):
        # The dictionary wrongly offers "mütze-nab", where this theme's lines do not end.
        ruler = Ruler(read_theme(ThemeSpec.of(name=Text("plain")), SHIPPED, Problems()), TEXT)
    lines = ruler.wrap(literal(WORD), ems)
    assert len(lines) > 1 and all(ruler.width(line) <= ems for line in lines)
    for count in range(1, len(lines)):
        assert plain(rejoined(lines[:count])) in {start + HYPHEN for start in STARTS}
    assert plain(rejoined(lines)) == WORD


@pytest.mark.parametrize(("language", "hyphenated"), [("de", True), ("en-GB", False)])
def test_a_long_word_is_hyphenated_and_none_is_lost(project, language, hyphenated):
    row = " ".join(f"{WORD} {at}" for at in range(150))
    files = {
        "content/settings.yaml": f"language: {language}\nprint: {{screen: {{size: 4x6}}}}",
        "content/tables/t.yaml": f"roll: d2\nrows:\n  1: {row}\n  2: Kurz.",
    }
    panels = [text_in(page) for page in pages(printed(project(files), "screen")["t-screen.pdf"])]
    # Both hyphens have one glyph, which reads back as whichever came first in the file.
    panels = [re.sub("(?<=[a-zäü])-", HYPHEN, panel) for panel in panels]
    assert len(panels) > 1 and (HYPHEN in "".join(panels)) == hyphenated
    assert "".join(panels).count("Donau") == "".join(panels).replace(HYPHEN, "").count("chen") == 150
    for broken in re.findall(rf"Donau[^\d{HYPHEN}]*(?={HYPHEN})", "".join(panels)):
        assert broken in STARTS


def test_a_repeated_title_is_no_bookmark_in_any_wording(project, tmp_path, monkeypatch):
    reword(monkeypatch, {"(continued)": ("(Forts.)",), "Contents": ("Inhalt",)})
    rows = "".join(f"  {at}: Row {at}.\n" for at in range(1, 201))
    files = {
        "content/pages/index.md": "# Home\n\nHello.",
        "content/tables/t.yaml": f"title: Long\nroll: d200\nrows:\n{rows}",
    }
    (path := tmp_path / "booklet.pdf").write_bytes(printed(project(files), "booklet")["booklet.pdf"])
    assert "Long(Forts.)" in text_in(pages(path.read_bytes())[3])
    with pikepdf.open(path) as pdf, pdf.open_outline() as outline:
        marks = [(each.title, [child.title for child in each.children]) for each in outline.root]
    assert marks == [("Inhalt", []), ("Tables", ["Long"])]


def test_instructions_too_long_for_the_margin_give_way_to_the_mark(project, monkeypatch):
    phrase = "Print on {paper} at actual size, double-sided, flipped on the long edge."
    reword(monkeypatch, {phrase: (phrase * 3,)})
    files = {"content/tables/t.yaml": "roll: d2\nrows: {1: One., 2: Two.}"}
    assert "t-deck·rev." in text_in(pages(printed(project(files), "deck")["t-deck.pdf"])[0])
