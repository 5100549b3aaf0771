"""The screens, handouts and booklets that the settings list."""

import pytest
from printed import pages, printed, text_in

from critpress.build.pipeline import build, check

PAGE = """# House rules

Opening words.

## Resting

Sleep heals.

### Inns

| Inn | Price |
|---|---|
| Hovel | 1 sp |

## Morale

- Foes flee.

    ### Routs

- Foes return.
"""
FILES = {
    "content/pages/house.md": PAGE,
    "content/tables/zeal.yaml": "roll: d2\nrows: {1-2: Zealous.}",
    "content/tables/awe.yaml": "roll: d2\nrows: {1-2: Awestruck.}",
}
SECRETS = {
    "content/tables/_doom.yaml": "roll: d2\nrows: {1-2: Doomed.}",
    "content/pages/plot.md": "---\nsecret: yes\n---\n# Plot\n\n## Twist\n\nThe butler.",
}


def made(project, settings, **files):
    return project({**FILES, **files, "content/settings.yaml": settings})


def texts(data):
    return [text_in(page) for page in pages(data)]


@pytest.mark.parametrize("kind", ["screen", "handout", "booklet"])
def test_a_piece_holds_what_is_listed_in_that_order_and_replaces_the_usual_ones(project, kind):
    listed = "[zeal, house#Resting, margin/steps, awe]"
    files = printed(
        made(project, f"use: margin\n{kind}s:\n  a: {{title: Mine, contents: {listed}}}\n  b: awe"), kind
    )
    assert set(files) == {f"a-{kind}.pdf", f"b-{kind}.pdf"}
    text = "".join(texts(files[f"a-{kind}.pdf"]))
    places = [
        text.index(each) for each in ("Mine", "Zealous", "Sleepheals", "Hovel", "Howitworks", "Awestruck")
    ]
    assert places == sorted(places)
    assert not any(each in text for each in ("Openingwords", "Morale", "Foesflee", "Players'side"))


def test_a_whole_page_loses_no_words(project):
    (text,) = texts(printed(made(project, "handouts: {a: house.md}"), "handout")["a-handout.pdf"])
    wanted = "Houserules Openingwords Resting Sleepheals Inns Hovel Morale Foesflee Routs Foesreturn"
    places = [text.index(each) for each in wanted.split()]
    assert places == sorted(places)


def test_a_screen_has_two_sides_and_pins_and_no_panel_of_only_notes(project):
    settings = "screens: {a: {title: Mine, contents: [{block: awe, panel: 3}, zeal], players: house#morale}}"
    found = texts(printed(made(project, settings), "screen")["a-screen.pdf"])
    assert len(found) == 6 and "Awestruck" in found[2]
    assert sorted("Mine" if each == "Mine" else "Zealous" * ("Zealous" in each) for each in found[:2]) == [
        *("Mine", "Zealous")
    ]
    assert "Foesflee" in "".join(found[3:]) and "Awestruck" not in "".join(found[3:])


def test_a_systems_name_stands_for_its_usual_blocks(project):
    usual = printed(made(project, "use: margin"), "margin-screen")
    settings = "use: margin\nscreens: {margin: {title: Margin crits, contents: margin, players: margin}}"
    own = printed(made(project, settings), "margin-screen")
    before, after = (texts(each["margin-screen.pdf"]) for each in (usual, own))
    assert [each.partition("rev.")[2][5:] for each in before] == [
        each.partition("rev.")[2][5:] for each in after
    ]
    assert "Severity" in "".join(after)


def test_a_piece_can_name_a_block_that_the_engine_works_out(project):
    root = made(project, "use: margin, party, weapons\nhandouts: {mine: {contents: [margin/party]}}")
    (data,) = printed(root, "mine").values()
    assert "Brannoc" in "".join(texts(data))


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("zeel", "did you mean 'zeal'"),
        ("huose#Resting", "did you mean 'house'"),
        ("house#Restng", "did you mean 'resting'"),
        ("margin/severty", "did you mean 'severity'"),
        ("severity", "did you mean 'margin/severity'"),
        ("house/Resting", "as house#Resting"),
        ("margin#steps", "as margin/steps"),
        ("{block: awe, panel: 2}", "only a screen has panels"),
    ],
)
def test_a_slip_is_an_error_at_its_line_with_the_fix(project, entry, message):
    (problem,) = check(made(project, f"use: margin\nhandouts:\n  a:\n    - zeal\n    - {entry}"))
    assert (problem.place.file, problem.place.line) == ("content/settings.yaml", 5)
    assert message in problem.message


def test_a_piece_with_a_secret_is_left_out_whole_and_named(project, tmp_path_factory):
    settings = """
print: {pieces: [screen, handout, booklet, decks]}
screens: {outer: {contents: awe, players: doom}}
handouts: {open: awe, twist: [awe, plot#Twist], marked: {contents: awe, secret: yes}}
booklets: {tome: [awe, plot.md]}
decks: {fate: doom}
"""
    root, out = made(project, settings, **SECRETS), tmp_path_factory.mktemp("out")
    built = build(root, out)
    assert [each.address for each in built.downloads] == ["print/open-handout.pdf"]
    assert [built.left_out[kind] for kind in ("screen", "handout", "booklet", "deck")] == [
        *(["outer"], ["marked", "twist"], ["tome"], ["fate"])
    ]
    listing = "".join(path.read_text() for path in out.rglob("*.html") if "downloads" in str(path))
    assert "open-handout.pdf" in listing and "twist" not in listing.casefold()
    assert "Thebutler" in texts(printed(root, "twist", for_gm=True)["twist-handout.pdf"])[0]


def test_a_piece_that_becomes_secret_is_withdrawn_by_a_build_of_only_the_site(project, tmp_path_factory):
    settings, out = (
        "print: {pieces: handout}\nhandouts: {a: {contents: awe, secret: %s}}",
        tmp_path_factory.mktemp("out"),
    )
    build(made(project, settings % "no"), out)
    assert build(made(project, settings % "yes"), out, only="site").withdrawn == ["print/a-handout.pdf"]


GAME = {
    "content/systems/void.yaml": "title: Voidfire\nicon: ray-gun\ninputs: {damage: 1d6}\nsteps: [Shoot.]\n"
    "rules:\n  attack: [{roll: r = damage}, {damage: r}, {roll_on: zeal}, {roll_on: past, look_up: r}]",
    "content/tables/past.yaml": "look_up: Excess\nrows: {1-3: Fainting., 4+: Dead.}",
}


@pytest.mark.parametrize("kind", ["screen", "handout", "booklet"])
def test_a_table_listed_beside_the_system_that_uses_it_is_printed_once_where_it_is_listed(project, kind):
    def text(listed):
        root = made(project, f"{kind}s: {{a: {listed}}}", **GAME)
        return "".join(texts(printed(root, kind)[f"a-{kind}.pdf"]))

    alone, both = text("[void]"), text("[void, awe, past, zeal]")
    for words in ("1–3Fainting", "1–2Zealous"):
        assert both.count(words) == 1 and (words in alone or kind == "handout")
        assert both.index("Awestruck") < both.index(words)


@pytest.mark.parametrize(
    ("keys", "title"),
    [
        ("players: void", "Voidfire"),
        ("players: awe", "Campaign"),
        ("players: void, players_title: Crew", "Crew"),
    ],
)
def test_the_players_side_has_the_games_title_and_not_the_gms(project, keys, title):
    settings = f"title: Campaign\nscreens: {{a: {{title: Referee, contents: zeal, {keys}}}}}"
    gm, players = texts(printed(made(project, settings, **GAME), "screen")["a-screen.pdf"])
    assert "Referee" in gm and title not in gm
    assert title in players and "Referee" not in players


def test_a_weapon_with_no_icon_has_its_systems(project):
    def card(icon):
        root = made(project, "", **GAME, **{"content/weapons.yaml": f"snub: {{damage: 2d6{icon}}}"})
        (page, *_) = pages(printed(root, "weapon-cards")["void-weapon-cards.pdf"], art=True)
        return [curve["pts"] for curve in page.curves]

    assert card("") == card(", icon: ray-gun") != card(", icon: crossed-swords")


def test_a_written_decks_title_card_says_to_put_the_card_back(project):
    root = made(
        project, "decks: {d: jams}", **{"content/tables/jams.yaml": "cards: {Jam: Stuck., Dud: Click.}"}
    )
    assert "Shuffleall2cards,drawone,andputitback." in "".join(texts(printed(root, "deck")["d-deck.pdf"]))
