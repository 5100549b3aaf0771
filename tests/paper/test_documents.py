"""What holds for every PDF, checked on the shipped content; and handouts and the booklet."""

import io
import re

import pikepdf
import pypdfium2
import pytest
import segno
from printed import THEMES, inked, pages, printed, squeezed, text_in, type_size

from critpress.content.files import SHIPPED_ROOT

QUICK = (
    "title: Quick crits\nroll: 2d6\nrows:\n  2-9: Maximum damage.\n  10+: Maximum damage, and the "
    "foe is knocked down.\n"
)


@pytest.fixture(scope="module")
def shipped():
    return printed(SHIPPED_ROOT)


def test_each_system_has_a_screen_cards_and_a_one_page_handout(shipped):
    for system in ("margin", "checklist", "sixes"):
        assert {f"{system}-{piece}.pdf" for piece in ("screen", "weapon-cards", "party-cards")} <= set(
            shipped
        )
        (handout,) = pages(shipped[f"{system}-handout.pdf"])
        assert all(part in text_in(handout) for part in ("Howitworks", "Example", "Totaldamage", "Terms"))
        assert min(map(type_size, inked(handout))) >= 8.99


def test_every_pdf_has_a_title_a_language_its_own_fonts_and_no_path(shipped):
    for name, data in shipped.items():
        with pikepdf.open(io.BytesIO(data)) as pdf:
            assert str(pdf.docinfo.Title) and pdf.Root.Lang == "en"
            fonts = [
                each
                for each in pdf.objects
                if isinstance(each, pikepdf.Dictionary) and each.get("/Type") == "/FontDescriptor"
            ]
            assert fonts and all(
                "/FontFile2" in font and "Critpress" in str(font.FontName) for font in fonts
            ), name
            plain = io.BytesIO()
            pdf.save(plain, compress_streams=False, object_stream_mode=pikepdf.ObjectStreamMode.disable)
        assert str(SHIPPED_ROOT).encode() not in plain.getvalue() and b"file:" not in plain.getvalue()


def test_the_booklets_contents_and_bookmarks_lead_to_the_right_pages(shipped):
    found = pages(shipped["booklet.pdf"])
    lines = [line for page in found[1:3] for line in page.extract_text_lines()]
    chapters = "\n".join(line["text"] for line in lines if "Bold" in line["chars"][0]["fontname"])
    entries = re.findall(r"^([^\d\n]+?)[ .]{6,}(\d+)$", chapters, re.MULTILINE)
    assert len(entries) == 7
    with pikepdf.open(io.BytesIO(shipped["booklet.pdf"])) as pdf, pdf.open_outline() as outline:
        marks = {item.title: pdf.pages.index(pikepdf.Page(item.destination[0])) + 1 for item in outline.root}
    for title, number in entries:
        text = text_in(found[int(number) - 1])
        assert text.startswith(squeezed(title)) and re.search(
            rf"{number}\D.*rev\.|rev\.\w{{5}}{number}$", text
        )
        assert marks[title] == int(number)


def test_the_contents_give_the_page_of_each_heading_and_none_is_parted_from_its_table(project):
    # Parts of many lengths, so that page breaks fall at every point in one.
    parts = [
        f"## Head{at}x\n\nLead{at}x.\n\n| d2 | Effect |\n|---|---|\n| 1 | Row{at}x |\n| 2 | Other |\n\n"
        + "Filler.\n\n" * (at * 7 % 11)
        for at in range(40)
    ]
    files = {"content/pages/lore.md": "# Lore\n\n" + "".join(parts), "content/pages/more.md": "More"}
    found = pages(printed(project(files))["booklet.pdf"])
    texts = [text_in(page) for page in found]
    listed = re.findall(r"Head(\d+)x[ .]{6,}(\d+)\n", "\n".join(page.extract_text() for page in found[1:3]))
    assert [int(at) for at, _ in listed] == list(range(40))
    for at, number in listed:
        assert all(f"{word}{at}x" in texts[int(number) - 1] for word in ("Head", "Lead", "Row"))


def test_the_five_line_project_builds_a_page_a_panel_a_deck_and_a_handout(project, run):
    root = project({"content/tables/quick.yaml": QUICK})
    assert run("build", "--project", root).exit_code == 0
    assert "83.3%" in (root / "output/tables/quick.html").read_text(encoding="utf-8")
    for piece in ("screen", "deck", "handout"):
        text = "".join(map(text_in, pages((root / f"output/print/quick-{piece}.pdf").read_bytes())))
        assert "Maximumdamage,andthefoeisknockeddown." in text


def test_a_rebuild_names_just_the_pieces_to_print_again(project, run):
    other = "title: Other\nroll: d2\nrows: {1-2: Hit.}"
    root = project({"content/tables/quick.yaml": QUICK, "content/tables/other.yaml": other})

    def marks():
        return {
            path.name: re.search(r"rev\.(\w{5})", text_in(pages(path.read_bytes())[0]))[1]
            for path in (root / "output/print").iterdir()
        }

    assert "again" not in run("build", "--only", "print", "--project", root).stdout
    before = marks()
    project({"content/tables/other.yaml": other.replace("Hit.", "Hit hard.")})
    said = run("build", "--only", "print", "--project", root).stdout
    changed = {name for name, mark in marks().items() if before[name] != mark}
    assert changed == {"other-deck.pdf", "other-deck-box.pdf", "tables-screen.pdf", "tables-handout.pdf"}
    assert set(re.findall(r"([\w-]+\.pdf).*print it again", said)) == changed


@pytest.mark.parametrize("theme", THEMES)
def test_the_handouts_code_leads_to_its_page(project, theme):
    settings = f"theme: {theme}\nsite_url: https://example.org/crits"
    root = project({"content/tables/quick.yaml": QUICK, "content/settings.yaml": settings})
    picture = (
        pypdfium2.PdfDocument(printed(root, "handout")["quick-handout.pdf"])[0]
        .render(scale=6)
        .to_pil()
        .convert("L")
    )
    corner = picture.crop((picture.width * 3 // 4, 0, picture.width, 105 * 6 + 3))
    code = corner.crop(corner.point(lambda grey: 255 * (grey == 0)).getbbox())
    expected = segno.make("https://example.org/crits/tables/quick.html", error="m").matrix
    step = code.width / len(expected)
    read = [
        [code.getpixel((int((x + 0.5) * step), int((y + 0.5) * step))) < 128 for x in range(len(row))]
        for y, row in enumerate(expected)
    ]
    assert read == [[bool(module) for module in row] for row in expected]


@pytest.mark.parametrize(("theme", "colour"), [("ink_saver: yes", None), ("accent: navy", (0, 0, 128))])
def test_the_plain_theme_sets_the_one_colour_or_saves_ink(project, theme, colour):
    settings = f"theme: {{name: plain, {theme}}}"
    root = project({"content/tables/quick.yaml": QUICK, "content/settings.yaml": settings})
    backs = pypdfium2.PdfDocument(printed(root, "deck")["quick-deck.pdf"])[1].render().to_pil().convert("RGB")
    counts = {shade: count for count, shade in backs.getcolors(1 << 20)}
    if colour:
        assert counts[colour] > backs.width * backs.height / 3
    else:
        assert all(red == green == blue for red, green, blue in counts)
        assert counts[255, 255, 255] > backs.width * backs.height * 0.88


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (
            "print: {cards: {size: pocker}}",
            "settings.yaml:1:23: error: unknown size 'pocker'; did you mean 'poker'",
        ),
        ("print: {cards: {size: 63 x 88 in}}", "check the unit"),
        ("print: {cards: {size: 8 x 11 in}}", "does not fit on the paper"),
        ("print: {cards: {back_offset: 3}}", "two lengths"),
        ("theme: {accent: reddish}", "not a colour"),
        ("theme: {text_font: gone.ttf}", "the font 'gone.ttf' is missing"),
        ("decks: {d: quack}", "did you mean 'quick'"),
        ("decks: {d: {tables: quick, set: {luck: 2}}}", "unknown input 'luck'"),
        ("decks: {D: quick, d: quick}", "would both be printed as d-deck.pdf"),
    ],
)
def test_a_faulty_print_setting_is_placed_and_explained(project, run, settings, message):
    result = run(
        "check", "--project", project({"content/tables/quick.yaml": QUICK, "content/settings.yaml": settings})
    )
    assert result.exit_code == 1 and message in result.stderr
