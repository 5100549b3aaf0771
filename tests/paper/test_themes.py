"""Every theme can be read, keeps to the printer's reach and shares its art. A project can have its own."""

import io
import shutil

import pikepdf
import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageOps
from printed import THEMES, inked, pages, printed, text_in, type_size, words

from critpress.build.trust import code_in
from critpress.content.files import SHIPPED, Folder
from critpress.content.schema.settings import ThemeSpec
from critpress.problems import ContentError, Problems, Text
from critpress.views.colours import contrast
from critpress.views.theme import read_theme

WITH_ART = [name for name in THEMES if SHIPPED.path(f"templates/themes/{name}/art.html").is_file()]
WOUNDS = """
    roll: d2
    columns: [Effect, Lasts]
    rows:
      1: {name: Winded, severity: 1, text: [Lose your next move and fall flat., A round]}
      2: {name: Gutted, severity: 4, text: [Fall down and bleed until you are bound., A month]}
"""


def files_of(project, table, theme, only="deck", more=None):
    settings = f"theme: {theme}\nprint: {{cards: {{services: pdf}}}}"
    root = project({"content/tables/t.yaml": table, "content/settings.yaml": settings, **(more or {})})
    return printed(root, only)


def fronts(files):
    return pages(files["t-deck-print-service.pdf"])[2::2]


def pictures(data):
    return [page.render(scale=1).to_pil().convert("RGB") for page in pypdfium2.PdfDocument(data)]


@pytest.mark.parametrize("name", WITH_ART)
@pytest.mark.parametrize(
    ("accent", "ink_saver"), [("", False), ("", True), ("yellow", False), ("navy", False)]
)
def test_text_keeps_its_contrast_in_colour_and_in_grey(name, accent, ink_saver):
    def grey(colour):
        return "#" + f"{Image.new('RGB', (1, 1), colour).convert('L').getpixel((0, 0)):02x}" * 3

    problems = Problems()
    theme = read_theme(
        ThemeSpec.of(name=Text(name), accent=Text(accent), ink_saver=ink_saver), SHIPPED, problems
    )
    assert theme.design.text_on and not list(problems)
    for text, grounds in theme.design.text_on.items():
        for ground in grounds:
            pair = theme.colours[text], theme.colours[ground]
            assert min(contrast(*pair), contrast(*map(grey, pair))) >= 4.5, (text, ground)


@pytest.mark.parametrize("name", WITH_ART)
def test_a_card_has_its_name_facts_and_severity_and_no_roll(project, name):
    first, second = (text_in(page).lower() for page in fronts(files_of(project, WOUNDS, name)))
    assert all(word in first for word in ("winded", "loseyournextmove", "lasts", "around", "light"))
    assert "mortal" in second and "2" not in second and "cop" not in second


@pytest.mark.parametrize("name", WITH_ART)
def test_one_type_size_serves_short_rows_and_long(project, name):
    rows = [" ".join(words(letter, count)) for letter, count in (("a", 3), ("b", 30), ("c", 70))]
    found = fronts(
        files_of(
            project, "roll: d3\nrows:\n" + "".join(f"  {at}: {row}\n" for at, row in enumerate(rows, 1)), name
        )
    )
    letters = [[char for char in inked(page) if char["text"] == "z"] for page in found]
    assert list(map(len, letters)) == [3, 30, 70]
    assert len({round(type_size(char), 2) for card in letters for char in card}) == 1
    assert letters[2][0]["top"] < letters[1][0]["top"]  # the emblem gave way


@pytest.mark.parametrize("name", WITH_ART)
def test_larger_text_in_an_area_is_measured_and_not_trusted(project, name):
    row = words("a", 30)
    style = {"templates/print/custom.css": ".text-area p { letter-spacing: 0.3em }"}
    table = WOUNDS.replace("Fall down and bleed until you are bound.", " ".join(row))
    card = fronts(files_of(project, table, name, more=style))[1]
    drawn, chars = text_in(card).lower(), inked(card)
    assert all(word in drawn for word in row)
    title, first, last, strip = (chars[drawn.index(word)] for word in ("gutted", row[0], row[-1], "lasts"))
    assert title["bottom"] < first["top"] and last["bottom"] < strip["top"]


@pytest.mark.parametrize("name", WITH_ART)
def test_a_back_is_the_same_both_ways_up(project, name):
    back = pictures(files_of(project, WOUNDS, name)["t-deck-print-service.pdf"])[1].convert("L")
    unlike = ImageChops.difference(back, back.rotate(180)).point(lambda value: 255 * (value > 96))
    assert unlike.histogram()[255] < back.width * back.height * 0.01


@pytest.mark.parametrize("name", WITH_ART)
def test_art_for_a_home_printer_keeps_off_the_edge_and_ink_saver_is_line_art(project, name):
    for look in (name, f"{{name: {name}, ink_saver: yes}}"):
        files = files_of(project, WOUNDS, look, "t-")
        for page in (*pictures(files["t-screen.pdf"]), *pictures(files["t-handout.pdf"])):
            left, top, right, bottom = ImageOps.invert(page).getbbox()
            assert min(left, top, page.width - right, page.height - bottom) >= 17
    for face in pictures(files["t-deck-print-service.pdf"]):
        assert ImageChops.difference(face, face.convert("L").convert("RGB")).getbbox() is None
        assert sum(face.convert("L").histogram()[:128]) < face.width * face.height * 0.2


@pytest.mark.parametrize("name", WITH_ART)
def test_a_full_deck_is_small_and_opaque(project, name):
    rows = "".join(
        f"  {at}: {{name: Wound {at}, severity: {at % 4 + 1}, text: Bleed {at}.}}\n" for at in range(1, 55)
    )
    data = files_of(project, f"roll: d54\nrows:\n{rows}", name)["t-deck.pdf"]
    assert len(data) < 1_000_000
    with pikepdf.open(io.BytesIO(data)) as pdf:
        states = [
            each.ExtGState
            for each in pdf.objects
            if isinstance(each, pikepdf.Dictionary) and "/ExtGState" in each
        ]
        assert all(
            state.get(key, 1) == 1 for own in states for state in own.values() for key in ("/ca", "/CA")
        )


def test_a_copied_theme_is_the_projects_own_and_needs_trust(project):
    root = project({"content/tables/t.yaml": WOUNDS, "content/settings.yaml": "theme: mine"})
    mine = shutil.copytree(SHIPPED.path("templates/themes/classic"), root / "templates/themes/mine")
    (mine / "theme.yaml").write_text((mine / "theme.yaml").read_text().replace("#fbf4e2", "#ffeeff"))
    sheet = pictures(printed(root, "deck")["t-deck.pdf"])[0]
    assert (255, 238, 255) in {colour for _, colour in sheet.getcolors(10**6)}
    code = code_in(Folder(root))
    assert "templates/themes/mine/art.html" in code and "templates/themes/mine/theme.yaml" not in code


@pytest.mark.parametrize(
    ("theme", "design", "message"),
    [
        ("clasic", "", r"settings.yaml:1:8.*did you mean 'classic'"),
        ("mine", "fonts: {text: Gone.ttf}", r"theme.yaml:1:15.*'Gone.ttf' is missing"),
        ("mine", "colours: {ink: blak}", r"theme.yaml:1:16.*not a colour"),
        ("mine", "single: {text: 3}", r"theme.yaml:1:16.*7"),
        ("mine", "cover: {at: 0.7}", r"theme.yaml:1:13.*0.5"),
    ],
)
def test_a_faulty_theme_is_placed(project, theme, design, message):
    with pytest.raises(ContentError, match=message):
        files_of(project, WOUNDS, theme, more={"templates/themes/mine/theme.yaml": design})


def test_a_theme_that_is_not_yaml_has_one_fault(project):
    with pytest.raises(ContentError) as raised:
        files_of(project, WOUNDS, "mine", more={"templates/themes/mine/theme.yaml": "colours: {a: red"})
    assert [each.place.file for each in raised.value.problems] == ["templates/themes/mine/theme.yaml"]


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ("{{ face.wdth }}", r"art.html:1:1: error: the canvas has no attribute 'wdth'"),
        ("<path d='M0 0'", r"art.html:1:1: error: the \w+ macro draws broken SVG, at '<path"),
    ],
)
def test_a_slip_in_a_themes_art_is_placed(project, slip, message):
    art = "".join(f"{{% macro {kind}(face) %}}{slip}{{% endmacro %}}" for kind in ("single", "card", "back"))
    design = SHIPPED.text("templates/themes/classic/theme.yaml")
    files = {"templates/themes/mine/theme.yaml": design[design.index("\ncolours:") :]}
    with pytest.raises(ContentError, match=message):
        files_of(project, WOUNDS, "mine", more={**files, "templates/themes/mine/art.html": art})


@pytest.mark.parametrize("name", WITH_ART)
def test_several_results_keep_their_labels_and_say_a_shared_severity_once(project, name):
    table = """
        roll: d2
        columns: [Blade, Club]
        rows:
          1: {severity: 2, text: ["**Nick.** It bleeds a little.", "**Thump.** It aches for a day."]}
          2: [It bleeds a lot., It breaks a rib.]
    """
    card = text_in(fronts(files_of(project, table, name))[0]).lower()
    assert card == "seriousbladenickitbleedsalittle.clubthumpitachesforaday."
