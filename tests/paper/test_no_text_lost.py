"""Every word reaches the paper, inside the safe area and at a size that can be read."""

import io

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image
from printed import INCH, THEMES, inked, pages, printed, squeezed, text_in, type_size, whole, words

from critpress.problems import ContentError

LENGTHS = [5, 20, 60, 110, 150, 250, 500]
ROWS = {at: words("abcdefg"[at - 1], count) for at, count in enumerate(LENGTHS, 1)}
TABLE = "title: Long\nroll: d7\nrows:\n" + "".join(f"  {at}: {' '.join(row)}\n" for at, row in ROWS.items())
SERVICE = "print: {cards: {size: %s, services: pdf}}"


@pytest.fixture(
    params=[pytest.param(each, marks=[] if each == "classic" else pytest.mark.slow) for each in THEMES]
)
def themed(project, request):
    """As `project`, in each theme."""
    name = "content/settings.yaml"
    return lambda files: project({**files, name: f"{files[name]}\ntheme: {request.param}"})


@pytest.fixture
def on_screens(request, themed):
    """The smallest type on a screen in that theme."""
    return 9 if request.node.callspec.params["themed"] == "plain" else 8


def safe_text(found, margin, smallest):
    """Each page's text, once it is known to lie inside the margin and to be large enough."""
    for page in found:
        assert all(whole(page).inset(margin).holds(char) for char in inked(page))
        assert all(type_size(char) >= smallest - 0.01 for char in inked(page))
    return [text_in(page) for page in found]


def in_order(expected, text):
    position = 0
    for word in expected:
        position = text.index(word, position)
    return True


def deck_of(project, lengths, size, more=""):
    rows = {at: words("abcdefg"[at - 1], count) for at, count in enumerate(lengths, 1)}
    table = f"roll: d{len(rows)}\nrows:\n" + "".join(f"  {at}: {' '.join(row)}\n" for at, row in rows.items())
    root = project({"content/tables/long.yaml": table, "content/settings.yaml": SERVICE % size + more})
    return rows, printed(root, "deck")


@pytest.mark.parametrize(
    ("size", "lengths"), [("poker", LENGTHS), ("mini", [5, 10, 20, 30, 60, 250, 500]), ("tarot", LENGTHS)]
)
def test_a_deck_card_holds_its_row_or_points_to_a_sheet_that_does(themed, size, lengths):
    rows, files = deck_of(themed, lengths, size)
    faces = safe_text(pages(files["long-deck-print-service.pdf"]), INCH / 4, 7)
    fronts, backs = faces[-14::2], faces[-13::2]
    assert len(set(backs)) == 1
    sheet = [
        page
        for page in pages(files["long-deck.pdf"])
        if "rev." in text_in(page) and "Printon" not in text_in(page)
    ]
    rules = "".join(safe_text(sheet, INCH / 4, 9))
    cut = ["rulessheet" in front for front in fronts]
    assert not cut[0] and cut[-1]
    for front, row, is_cut in zip(fronts, rows.values(), cut, strict=True):
        assert in_order(row[:5], front)
        assert in_order(row, rules if is_cut else front)


def test_a_decks_type_shrinks_as_one_before_a_row_is_cut_short(project):
    def size_for(longest):
        _, files = deck_of(project, [2, 5, longest], "poker", "\ntheme: plain")
        fronts = pages(files["long-deck-print-service.pdf"])[2::2]
        assert not any("rulessheet" in text_in(page) for page in fronts)
        letters = [char for page in fronts for char in inked(page) if char["text"] == "z"]
        (size,) = {round(type_size(char), 2) for char in letters}
        digits = [[char for char in inked(page) if char["text"].isdigit()] for page in fronts]
        starts = [max(each, key=type_size)["x0"] for each in digits]
        assert max(starts) - min(starts) <= 2  # the rolls are all centred, or all to the left
        return size

    assert size_for(10) > 12 > size_for(60) > size_for(110) >= 7


@pytest.mark.parametrize(("piece", "size"), [("screen", "letter"), ("screen", "4x6"), ("handout", "letter")])
def test_long_rows_run_on_through_panels_and_pages(themed, on_screens, piece, size):
    settings = f"print: {{screen: {{size: {size}}}}}"
    root = themed({"content/tables/long.yaml": TABLE, "content/settings.yaml": settings})
    smallest = on_screens if piece == "screen" else 9
    text = "".join(safe_text(pages(printed(root, piece)[f"long-{piece}.pdf"]), INCH / 4, smallest))
    assert all(in_order(row, text) for row in ROWS.values())


@pytest.mark.parametrize("size", ["poker", "mini"])
def test_a_long_weapon_card_continues_and_the_next_card_still_starts_on_a_front(themed, size):
    weapons = "".join(
        f"w{at}: {{name: Weapon{at}x, damage: 1d6, text: {' '.join(row)}}}\n" for at, row in ROWS.items()
    )
    root = themed(
        {"content/settings.yaml": "use: plain-d6\n" + SERVICE % size, "content/weapons.yaml": weapons}
    )
    faces = safe_text(pages(printed(root, "cards")["plain-d6-weapon-cards-print-service.pdf"]), INCH / 4, 7)
    for at, row in ROWS.items():
        own = [number for number, face in enumerate(faces) if f"weapon{at}x" in face.lower()]
        assert own == list(range(own[0], own[-1] + 1)) and own[0] % 2 == 0 and len(own) % 2 == 0
        assert in_order(row, "".join(faces[number] for number in own))
    longest = [face for face in faces if any(word in face for word in ROWS[7])]
    assert len(longest) > 2
    assert all("continues" in face for face in longest[:-1]) and all(
        "continued" in face for face in longest[1:]
    )


def test_a_sixty_letter_word_and_ten_columns_stay_on_the_paper(themed, on_screens):
    long_word = "Supercalifragilisticexpialidociousantidisestablishmentarianx"
    cells = {row: [f"cell{row}of{column}end" for column in range(10)] for row in (1, 2)}
    cells[2][3] = long_word
    table = (
        f"title: {long_word}\nroll: d2\ncolumns: "
        f"[{', '.join(f'Heading{at}end' for at in range(10))}]\nrows:\n"
    )
    table += "".join(f"  {row}: [{', '.join(texts)}]\n" for row, texts in cells.items())
    settings = "print: {cards: {services: pdf}, screen: {size: 4x6}}"
    files = printed(themed({"content/tables/wide.yaml": table, "content/settings.yaml": settings}))
    assert len(long_word) == 60
    for name, smallest in (
        ("wide-deck-print-service.pdf", 7),
        ("wide-screen.pdf", on_screens),
        ("wide-handout.pdf", 9),
    ):
        text = "".join(safe_text(pages(files[name]), INCH / 4, smallest))
        assert all(cell in text for row in cells.values() for cell in row), name
        assert all(f"heading{at}end" in text.lower() for at in range(1, 10))


def test_a_style_that_makes_text_larger_is_measured_and_not_trusted(project):
    files = {
        "content/tables/long.yaml": TABLE,
        "templates/print/custom.css": "td { letter-spacing: 0.25em; }",
    }
    text = "".join(safe_text(pages(printed(project(files), "handout")["long-handout.pdf"]), INCH / 4, 9))
    assert all(in_order(row, text) for row in ROWS.values())


def test_what_cannot_fit_is_an_error_that_names_the_item(project):
    weapons = f"dagger: {{damage: 1d4}}\nbraggart: {{name: {' '.join(words('n', 150))}, damage: 1d6}}"
    with pytest.raises(
        ContentError, match=r"weapons.yaml:2:1: error: the card for n0z .* cannot be made to fit"
    ):
        printed(project({"content/settings.yaml": "use: plain-d6", "content/weapons.yaml": weapons}), "cards")


def test_rules_text_prints_as_typed(project):
    texts = [
        "1d6*2 or 1d8*2",
        "- 2 to hit",
        "AC <10 & <b>",
        "{{name}}",
        "take #2",
        "10. Lose an eye",
        "Épée, Удар",
    ]
    table = "roll: d7\nrows:\n" + "".join(f'  {at}: "{text}"\n' for at, text in enumerate(texts, 1))
    for name, data in printed(
        project({"content/tables/t.yaml": f'title: "AC <10 </style>"\n{table}'})
    ).items():
        if name != "calibration.pdf":
            text = "".join(map(text_in, pages(data)))
            rows = [] if name.endswith("-box.pdf") else texts
            assert all(squeezed(typed) in text for typed in [*rows, "AC <10 </style>"]), name


def test_the_booklet_prints_every_kind_of_markdown_and_its_images(project):
    picture = io.BytesIO()
    Image.new("RGB", (300, 100), "blue").save(picture, "PNG")
    page = (
        "# Lore\n\nplainword *slantword*\n\n## headword\n\n- itemword\n    - innerword\n\n3. thirdword\n\n"
        "> quoteword\n\n```\ncodeword\n```\n\n![map](map.png)\n\n| topword | b |\n|---|---|\n| "
        "cellword | 2 |\n"
    )
    files = {
        "content/pages/lore.md": page,
        "content/pages/more.md": "lastword",
        "content/pages/map.png": picture.getvalue(),
    }
    found = pages(printed(project(files))["booklet.pdf"])
    expected = ["plainword", "slantword", "headword", "itemword", "innerword", "3thirdword", "quoteword"]
    assert in_order([*expected, "codeword", "topword", "cellword", "lastword"], "".join(map(text_in, found)))
    assert [image["srcsize"] for page in found for image in page.images] == [(300, 100)]


def test_a_missing_image_is_reported_with_its_place(project):
    with pytest.raises(ContentError, match=r"content/pages/a.md:3:8: error: the image 'gone.png' is missing"):
        printed(project({"content/pages/a.md": "# A\n\n![map](gone.png)", "content/pages/b.md": "B"}))


def font_with(character):
    pen = TTGlyphPen(None)
    pen.moveTo((100, 0))
    pen.lineTo((500, 700))
    pen.lineTo((900, 0))
    pen.closePath()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder([".notdef", "own"])
    builder.setupCharacterMap({ord(character): "own"})
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "own": pen.glyph()})
    builder.setupHorizontalMetrics({".notdef": (500, 0), "own": (1000, 100)})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Triangle", "styleName": "Regular", "psName": "Triangle"})
    builder.setupOS2()
    builder.setupPost()
    written = io.BytesIO()
    builder.save(written)
    return written.getvalue()


def test_a_letter_in_no_font_is_reported_until_the_project_names_one(project):
    files = {"content/tables/t.yaml": "roll: d2\nrows:\n  1: Hit.\n  2: Slain ☠\n"}
    with pytest.raises(ContentError, match=r"content/tables/t.yaml:4:12: error: no font has '☠' \(U\+2620\)"):
        printed(project(files))
    files |= {"content/extra.ttf": font_with("☠"), "content/settings.yaml": "theme: {more_fonts: extra.ttf}"}
    (skull,) = [
        char
        for char in pages(printed(project(files), "handout")["t-handout.pdf"])[0].chars
        if char["text"] == "☠"
    ]
    assert "Critpress-More" in skull["fontname"]
