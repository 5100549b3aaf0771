"""The Python behind the icon picker and the GM's own art."""

import io

import pytest
from PIL import Image

from critpress.authoring.studio import icons, own_pictures, settings, tables

FILE, SETTINGS = "content/tables/t.yaml", "content/settings.yaml"
TABLE = "roll: d2\nrows:\n  1: Stunned.  # ours\n  2: Nothing much.\n"


def png(width, height, colour="red"):
    Image.new("RGB", (width, height), colour).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def saved(root, answer):
    for name, data in answer["files"].items():
        (root / name).parent.mkdir(exist_ok=True)
        if data is None:
            (root / name).unlink()
        else:
            (root / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return root


def dropped(root, name, *size):
    return own_pictures.bare(root, png(*size), name)


def pictures(root):
    return sorted(each.name for each in (root / "content/pictures").iterdir())


@pytest.mark.parametrize(
    ("language", "query", "first"),
    [
        ("en", "Broken bone", "broken-bone"),
        ("en", "3d glas", "3d-glasses"),
        ("en", "dazed", "knocked-out-stars"),
        ("en", "fractured", "broken-bone"),
        ("de", "betaubt", "knocked-out-stars"),
        ("de", "Knochenb", "broken-bone"),
        ("de", "dazed", "knocked-out-stars"),
        ("en", "Knochenb", None),
        ("en", "((xq*", None),
    ],
)
def test_an_icon_is_found_by_its_name_or_by_words_in_the_projects_language(project, language, query, first):
    found = icons.search(project({FILE: TABLE, SETTINGS: f"language: {language}"}), query)
    assert next(iter(found), None) == first


def test_icons_are_set_and_cleared_without_a_trace(project):
    root = project({FILE: (text := "roll: d2\ncolumns: [A, B]  # two\nrows:\n  1-2: [Stunned., Cut.]\n")})

    def set_all(value):
        changes = [{"do": "head", "key": "icon"}, {"do": "column-icon", "column": 1}]
        return saved(root, tables.change(root, FILE, [each | {"value": value} for each in changes]))

    shown = tables.grid(set_all("abacus"), FILE)
    assert (shown["head"]["icon"], shown["columnIcons"], shown["faults"]) == ("abacus", ["", "abacus"], [])
    assert (set_all("") / FILE).read_text() == text


def test_a_row_shows_the_icon_that_it_would_get_unasked(project):
    root = project({FILE: "icon: abacus\n" + TABLE.replace("Stunned.", "{text: Stunned., icon: none}")})
    rows = tables.grid(root, FILE)["rows"]
    assert [(row["icon"], row["usualIcon"]) for row in rows] == [
        ("none", "knocked-out-stars"),
        ("", "abacus"),
    ]


def test_a_picture_stays_while_anything_names_it_and_never_replaces_another(project):
    root = project({FILE: TABLE})

    def set_row(row, value):
        saved(root, tables.change(root, FILE, [{"do": "set", "row": row, "box": "icon", "value": value}]))

    set_row(0, dropped(root, "My Orc.PNG", 40, 40))
    set_row(1, dropped(root, "my orc.png", 400, 400))
    saved(root, own_pictures.set_art(root, "logo", dropped(root, "My Orc.PNG", 40, 40)))
    assert pictures(root) == ["my-orc-2.png", "my-orc.png"]
    coarse, sharp = (row["faults"] for row in tables.grid(root, FILE)["rows"])
    assert "will look coarse on a card; use one of about 300 × 300" in coarse[0]["message"]
    assert not sharp

    set_row(0, "")
    set_row(1, "none")
    assert pictures(root) == ["my-orc.png"]
    assert pictures(saved(root, own_pictures.set_art(root, "logo", ""))) == []
    assert own_pictures.art(root)["slots"]["logo"] == {"name": "", "faults": []}
    assert own_pictures.art(root)["slots"]["back"]["pixels"] == [825, 1125]  # 2.75 by 3.75 inches, with bleed


@pytest.mark.parametrize(
    ("slot", "size", "words"),
    [
        ("back", (275, 375), "on a card, at 100 pixels to the inch; use one of about 825 × 1125"),
        ("back", (825, 1125), ""),
        ("cover", (400, 2000), "at 50 pixels to the inch"),  # Letter, less a quarter inch each side
    ],
)
def test_a_coarse_picture_is_named_with_the_size_that_would_do(project, slot, size, words):
    root = project({FILE: TABLE})
    saved(root, own_pictures.set_art(root, slot, dropped(root, "a.png", *size)))
    faults = own_pictures.art(root)["slots"][slot]["faults"]
    assert [words in each.message for each in faults] == [True] * bool(words)


def test_the_title_cards_words_are_those_that_the_deck_prints(project):
    root = project({FILE: TABLE, SETTINGS: "title_card: For all.\ndecks: {mine: t}\n"})
    assert own_pictures.art(root, "t")["titleCard"] == "For all."
    saved(root, settings.change(root, ["decks", "mine", "title_card"], ["One.", "Two."]))
    shown = own_pictures.art(root, "t")
    assert (shown["titleCard"], shown["titleCardPath"]) == ("One.\nTwo.", ["decks", "mine", "title_card"])
