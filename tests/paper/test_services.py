"""Files for print services. The sizes are those that the services publish."""

import io
import zipfile

import pikepdf
import pytest
from PIL import Image
from printed import INCH, MM, inked, pages, printed, text_in, type_size, whole

from critpress.problems import ContentError

TABLE = "title: Knocks\nroll: d3\nrows: {1: Grazed., 2-3: Floored.}"


def deck(project, size, services, table=TABLE, theme="classic"):
    settings = f"theme: {theme}\nprint: {{pieces: decks, cards: {{size: {size}, services: [{services}]}}}}"
    files = printed(project({"content/settings.yaml": settings, "content/tables/knocks.yaml": table}))
    assert not any(name.endswith(".png") for name in files)
    for name in [name for name in files if name.endswith(".zip")]:
        with zipfile.ZipFile(io.BytesIO(files.pop(name))) as archive:
            files |= {f"{name}/{each}": archive.read(each) for each in archive.namelist()}
    return files


@pytest.mark.parametrize(
    ("size", "trim", "pixels"),
    [
        ("poker", (2.5 * INCH, 3.5 * INCH), (825, 1125)),
        ("Bridge", (2.25 * INCH, 3.5 * INCH), (750, 1125)),
        ("tarot", (2.75 * INCH, 4.75 * INCH), (900, 1500)),
        ("mini", (1.75 * INCH, 2.5 * INCH), (600, 825)),
        ("index", (3 * INCH, 5 * INCH), (972, 1572)),
        ("euro poker", (63 * MM, 88 * MM), (825, 1125)),
        ("A6", (105 * MM, 148 * MM), (1312, 1820)),
        ("120 x 70 mm", (120 * MM, 70 * MM), (1492, 902)),
    ],
)
def test_every_card_size_has_its_boxes_and_its_pixels(project, size, trim, pixels):
    service = "make-playing-cards" if size in ("index", "A6") else "game-crafter"
    files = deck(project, size, f"pdf, {service}")
    data = files["knocks-deck-print-service.pdf"]
    with pikepdf.open(io.BytesIO(data)) as pdf:
        assert len(pdf.pages) == 2 * (1 + 3)
        for page in pdf.pages:
            assert list(map(float, page.TrimBox)) == pytest.approx([9, 9, trim[0] + 9, trim[1] + 9], abs=0.01)
            assert list(map(float, page.BleedBox)) == pytest.approx(
                [0, 0, trim[0] + 18, trim[1] + 18], abs=0.01
            )
            assert page.MediaBox == page.BleedBox
    for page in pages(data):
        assert all(whole(page).inset(18).holds(char) and type_size(char) >= 6.99 for char in inked(page))
    assert "Grazed." in text_in(pages(data)[2])
    pictures = {name: data for name, data in files.items() if f"-{service}.zip/" in name}
    assert len(pictures) == 4 + 1
    assert {Image.open(io.BytesIO(data)).size for data in pictures.values()} == {pixels}


def test_a_euro_poker_back_fills_the_game_crafters_larger_image(project):
    back = Image.open(
        io.BytesIO(
            deck(project, "euro-poker", "game-crafter", theme="plain")[
                "knocks-deck-game-crafter.zip/back.png"
            ]
        )
    )
    assert {back.getpixel(corner) for corner in ((0, 0), (824, 1124))} == {(0x8A, 0x1C, 0x1C)}


@pytest.mark.parametrize("size", ["index", "a6"])
def test_a_size_that_the_game_crafter_does_not_make_is_refused(project, size):
    with pytest.raises(ContentError) as raised:
        deck(project, size, "game-crafter")
    (problem,) = raised.value.problems
    assert problem.place.file == "content/settings.yaml" and "makes no deck of this size" in problem.message


def test_make_playing_cards_takes_36_pixels_of_bleed_in_colour(project):
    back = Image.open(
        io.BytesIO(
            deck(project, "poker", "make-playing-cards", theme="plain")[
                "knocks-deck-make-playing-cards.zip/back.png"
            ]
        )
    )
    assert back.size == (822, 1122)
    assert {back.getpixel(corner) for corner in ((0, 0), (821, 1121))} == {(0x8A, 0x1C, 0x1C)}


def test_a_tabletop_simulator_sheet_keeps_its_last_slot_for_the_hidden_face(project):
    table = "roll: d70\nrows:\n" + "".join(f"  {at}: Row {at}.\n" for at in range(1, 71))
    files = deck(project, "poker", "tabletop-simulator", table, theme="plain")
    first, second = (
        Image.open(io.BytesIO(files[f"knocks-deck-tabletop-simulator.zip/{name}"]))
        for name in ("sheet-1-fronts-69-cards.png", "sheet-2-fronts-2-cards.png")
    )
    assert first.mode == "RGB" and 4000 < first.width <= 4096
    assert first.height / 7 / (first.width / 10) == pytest.approx(3.5 / 2.5, abs=0.01)
    assert second.getpixel((second.width - 5, second.height - 5)) == (0x8A, 0x1C, 0x1C)
