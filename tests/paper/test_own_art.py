"""The author's own backs, background, cover, logo and line, as the PDFs show them."""

import io

import pikepdf
import pypdfium2
import pytest
from PIL import Image
from preflight import check_standard, ghostscript
from printed import inked, pages, printed, text_in

from critpress.problems import ContentError, Problems

GREEN, BLUE, PINK, WHITE = (0, 255, 0), (0, 0, 255), (255, 0, 255), (255, 255, 255)
THEMES = pytest.mark.parametrize("theme", ["plain", "classic"])
SHOP = "t-deck-print-service.pdf"
FOR_SHOP = "print: {pieces: decks, cards: {services: pdf}}"


def picture(colour, size=(900, 1000), kind="PNG", **options):
    Image.new("RGBA" if colour[3:] else "RGB", size, colour).save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


def made(project, settings, files=None, theme="classic", **options):
    root = project(
        {
            "content/settings.yaml": f"{settings}\ntheme: {theme}\ntitle: Knocks",
            "content/tables/t.yaml": "title: Knocks\nroll: d4\nrows: {1: Grazed., 2-4: Floored.}",
            "content/pages/index.md": "# Start\n\nWords.",
        }
    )
    for name, data in (
        {"content/green.png": picture(GREEN), "content/blue.png": picture(BLUE)} | (files or {})
    ).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(data)
    return printed(root, **options)


def seen(data, page):
    """A pixel is a point."""
    return pypdfium2.PdfDocument(data)[page].render().to_pil().convert("RGB")


def colours(image):
    return {colour for _, colour in image.getcolors(10**6)}


def stored(data):
    with pikepdf.open(io.BytesIO(data)) as pdf:
        streams = [each for each in pdf.objects if isinstance(each, pikepdf.Stream)]
        return [(each.Width, each.Height) for each in streams if each.get("/Subtype") == "/Image"]


@THEMES
def test_backs_and_backgrounds_fill_the_bleed_and_leave_the_text_its_ground(project, theme):
    bare = made(project, FOR_SHOP, theme=theme)[SHOP]
    files = made(project, FOR_SHOP + "\nart: {back: green.png, background: blue.png}", theme=theme)
    for number, page in enumerate(pages(files[SHOP])):
        image, before = seen(files[SHOP], number), seen(bare, number)
        if number % 2:
            assert colours(image) == {GREEN} and text_in(page) == ""
            continue
        assert image.getpixel((0, image.height - 1)) == image.getpixel((image.width - 1, 150)) == BLUE
        assert text_in(page)
        for char in inked(page) if number else ():  # the title card's revision may differ
            box = char["x0"], char["top"], char["x1"], char["bottom"]
            assert image.crop(box).tobytes() == before.crop(box).tobytes()
    assert [len(stored(files[name])) for name in (SHOP, "t-deck.pdf", "t-deck-box.pdf")] == [2, 2, 1]


def test_a_deck_has_its_own_back_and_an_edit_shows(project):
    settings = FOR_SHOP + "\nart: {back: green.png, background: b.png}\ndecks: {t: {tables: t, back: a.png}}"
    for back, ground in (BLUE, PINK), (PINK, BLUE):
        data = made(project, settings, {"content/a.png": picture(back), "content/b.png": picture(ground)})[
            SHOP
        ]
        assert colours(seen(data, 3)) == {back} and seen(data, 2).getpixel((0, 200)) == ground


@THEMES
@pytest.mark.parametrize(("bleed", "corner"), [("yes", GREEN), ("no", WHITE)])
def test_a_cover_has_its_picture_logo_and_author(project, theme, bleed, corner):
    settings = f"print: {{pieces: booklet, booklet: {{bleed: {bleed}}}}}\nauthor: By *us* & co"
    data = made(project, settings + "\nart: {cover: green.png, logo: blue.png}", theme=theme)["booklet.pdf"]
    image, page = seen(data, 0), pages(data)[0]
    assert text_in(page).casefold() == "knocksbyus&co"
    assert image.getpixel((1, 1)) == corner and image.getpixel((20, 20)) == GREEN and BLUE in colours(image)
    for char in inked(page):
        behind = colours(image.crop((char["x0"], char["top"], char["x1"], char["bottom"])))
        assert all(max(each) - min(each) < 12 for each in behind) and min(map(max, behind)) < 40


@THEMES
def test_the_themes_cover_and_title_card_take_the_logo_and_author(project, theme):
    files = made(
        project,
        FOR_SHOP.replace("decks", "[decks, booklet]") + "\nauthor: By us\nart: {logo: blue.png}",
        theme=theme,
    )
    for name in ("booklet.pdf", SHOP):
        assert "Byus" in text_in(pages(files[name])[0]) and BLUE in colours(seen(files[name], 0))


@pytest.mark.parametrize("ground", [BLUE, (*BLUE, 200)])
def test_the_art_survives_as_pdfx(project, ground):
    settings = FOR_SHOP.replace("pdf", "drivethrucards") + "\nart: {back: green.png, background: a.png}"
    data = made(project, settings, {"content/a.png": picture(ground)})["t-deck-drivethrucards.pdf"]
    check_standard(data)
    red, green, blue = seen(data, 2).getpixel((2, 2))
    assert green > max(red, blue) + 50
    red, green, blue = seen(data, 3).getpixel((2, 2))
    assert blue > max(red, green) + 50
    assert min(seen(data, 3).getpixel((40, 225))) > 200  # the parchment
    assert ghostscript(data, "tiff32nc")


def test_a_photo_is_scaled_down_upright_and_loses_its_metadata(project):
    exif = Image.Exif()
    exif.update({0x013B: "Hidden name", 0x0112: 6})
    photo = {"content/a.jpg": picture(BLUE, (3000, 2200), "JPEG", exif=exif)}
    data = made(project, FOR_SHOP + "\nart: {back: a.jpg}", photo)[SHOP]
    ((width, height),) = stored(data)
    assert (width, height) == pytest.approx((2.75 * 450, 3.75 * 450), abs=3) and b"Hidden name" not in data


def test_a_coarse_back_gets_a_warning(project):
    problems = Problems()
    made(
        project,
        "print: {pieces: decks, cards: {services: pdf, box: no}}\nart: {back: a.png}",
        {"content/a.png": picture(BLUE, (110, 150))},
        problems=problems,
    )
    assert ["at 40 pixels to the inch" in each.message for each in problems] == [True]


def test_saving_ink_leaves_only_the_logo(project):
    settings = FOR_SHOP + "\nart: {back: green.png, background: green.png, logo: blue.png}"
    data = made(project, settings, theme="{name: classic, ink_saver: yes}")[SHOP]
    assert len(stored(data)) == 1 and "knocks" in text_in(pages(data)[1]).casefold()


@pytest.mark.parametrize("key", ["back", "background", "cover", "logo"])
@pytest.mark.parametrize(("name", "fault"), [("gone.png", "is missing"), ("_a.png", "is secret")])
def test_a_missing_or_secret_picture_is_a_located_error(project, key, name, fault):
    with pytest.raises(ContentError, match=rf"settings.yaml:3:\d+: error: .*'{name}' {fault}"):
        made(project, f"{FOR_SHOP}\nart:\n  {key}: {name}", {"content/_a.png": picture(PINK)})


@THEMES
@pytest.mark.parametrize("address", ["'my art.png'", "my%20art.png", ' "../../content/my art.png" '])
def test_a_print_style_reaches_a_picture_and_shows_an_edit(project, theme, address):
    style = f"/* url(gone.png) */ p {{ background: url({address}) }}".encode()
    for colour in GREEN, PINK:
        files = {"templates/print/custom.css": style, "content/my art.png": picture(colour)}
        assert colour in colours(seen(made(project, FOR_SHOP, files, theme)[SHOP], 2))


@pytest.mark.parametrize(
    ("name", "fault"), [("gone.png", "is missing; put it in content/"), ("_a.png", "is secret")]
)
def test_a_fault_in_a_print_style_names_its_file_and_line(project, name, fault):
    style = f"p {{\n  background: url({name});\n}}".encode()
    with pytest.raises(ContentError) as caught:
        made(project, FOR_SHOP, {"templates/print/custom.css": style, "content/_a.png": picture(PINK)})
    (problem,) = caught.value.problems
    assert str(problem.place) == "templates/print/custom.css:2:15" and fault in problem.message


def test_a_site_style_publishes_only_a_public_picture_without_its_metadata(project, run):
    exif = Image.Exif()
    exif[0x013B] = "Hidden name"
    style = "a { background: url(a.jpg) }\nb { background: url(_b.png), url(/logo.png) }"
    root = project({"content/pages/index.md": "# Start", "templates/site/custom.css": style})
    (root / "content/a.jpg").write_bytes(picture(BLUE, kind="JPEG", exif=exif))
    (root / "content/_b.png").write_bytes(picture(PINK))
    result = run("build", "--project", root, "--only", "site")
    assert result.exit_code == 0 and result.stderr.count("warning") == 1
    assert "templates/site/custom.css:2:17: warning: '_b.png' is secret" in result.stderr
    (published,) = (root / "output/images").iterdir()
    assert published.suffix == ".jpg" and b"Hidden name" not in published.read_bytes()
    written = (root / "output/assets/custom.css").read_text()
    assert written == style.replace("a.jpg", f'"../images/{published.name}"')


def test_a_row_can_decline_an_icon_and_every_title_card_can_have_the_same_words(project):
    table = b"icon: green.png\nroll: d2\nrows: {1: So-so., 2: {text: Stunned., icon: none}}"
    settings = "title_card: Draw one.\nprint: {pieces: decks, cards: {services: pdf}}"
    files = made(project, settings, {"content/tables/t.yaml": table})
    title, _, usual, _, stunned, _ = pages(files[SHOP])
    assert "Drawone." in text_in(title)
    assert (len(usual.images), len(stunned.images)) == (1, 0)
    top = [min(char["top"] for char in page.chars) for page in (stunned, usual)]
    assert top[0] < 50 < top[1]  # its name takes the emblem's place


def test_a_box_with_the_authors_back_has_its_title_on_both_faces_and_all_four_walls(project):
    (page,) = pages(made(project, "art: {back: green.png, logo: blue.png}", only="deck")["t-deck-box.pdf"])
    assert text_in(page).count("4cards") == 2 and sum(each["text"] == "K" for each in page.chars) == 6
