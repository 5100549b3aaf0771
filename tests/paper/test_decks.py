import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from printed import pages, printed, text_in, words

from critpress.analysis.deck_odds import copies
from critpress.build.pipeline import check
from critpress.build.stages import Stages
from critpress.content.project import load_project
from critpress.problems import Problems
from critpress.work import Work


def deck(project, files, settings=""):
    """The title card's text, and the text of each other front."""
    root = project(
        {**files, "content/settings.yaml": settings + "\nprint: {pieces: decks, cards: {services: pdf}}"}
    )
    (data,) = [data for name, data in printed(root).items() if "service" in name]
    title, *fronts = map(text_in, pages(data)[::2])
    return title, fronts


def count(fronts, *names):
    return [sum(name in front for front in fronts) for name in names]


def test_the_smallest_exact_deck_is_used(project):
    title, fronts = deck(
        project, {"content/tables/t.yaml": "roll: 2d6\nrows: {2-9: Bruised., 10+: Floored.}"}
    )
    assert count(fronts, "Bruised", "Floored") == [5, 1] and len(fronts) == 6
    assert "exactly" in title


def test_a_deck_that_is_used_up_does_not_say_to_put_cards_back(project):
    title, _ = deck(project, {"content/tables/t.yaml": "put_back: no\ncards:\n- Bruised.\n- Floored."})
    assert "Donotputadrawncardback" in title and "putitback" not in title


def test_otherwise_the_closest_deck_states_its_largest_error(project):
    title, fronts = deck(
        project, {"content/tables/t.yaml": "roll: d100\nrows: {1-60: Bruised., 61-99: Cut., 100: Slain.}"}
    )
    assert count(fronts, "Bruised", "Cut", "Slain") == [32, 21, 1]
    # 1/54 - 1/100 is 0.85185 points, and an error is rounded up.
    assert "largesterrorisatmost0.86percentagepoints:100isdrawn1.9%ofthetime,androlled1%" in title


def test_the_deck_grows_when_rows_outnumber_it(project):
    table = "roll: d100\nrows:\n" + "".join(f"  {at}: Row{at}x\n" for at in range(1, 8)) + "  8-100: Row8x\n"
    _, fronts = deck(project, {"content/tables/t.yaml": table}, "decks: {t: {tables: t, cards: 5}}")
    assert count(fronts, *(f"Row{at}x" for at in range(1, 9))) == [1] * 8


def test_rows_that_overlap_share_a_card(project):
    table = "roll: d4\noverlaps: yes\nrows: {1-4: Dropped., 4: Prone.}"
    _, fronts = deck(project, {"content/tables/t.yaml": table})
    assert Counter(("Dropped" in front, "Prone" in front) for front in fronts) == {
        (True, False): 3,
        (True, True): 1,
    }


def test_a_table_with_inputs_names_them_on_the_title_card(project):
    # The cards are told apart by their rolls, which only the plain theme prints.
    settings = "theme: plain\nuse: margin\ndecks: {d: {tables: margin, set: {bonus: 7, ac: 15}}}"
    title, fronts = deck(project, {}, settings)
    assert "Forattackbonus+7,AC15" in title
    # 35%, 51.75%, 12.5875% and 0.6625% of 54, and no card for a row that cannot come up.
    assert count(fronts, "10–19", "20–29", "30–39", "40+", "9orless") == [19, 28, 6, 1, 0]


def test_several_tables_share_a_deck(project):
    files = {
        "content/tables/slashing.yaml": "roll: d4\nrows: {1-3: Nicked., 4: Gashed.}",
        "content/tables/crushing.yaml": "roll: d6\nrows: {1-2: Dazed., 3-6: Broken.}",
    }
    _, fronts = deck(project, files, "decks: {crits: [slashing, crushing]}")
    assert count(fronts, "Nicked", "Gashed", "Dazed", "Broken") == [9, 3, 4, 8]
    assert all(re.search("Slashing.*Crushing", front) for front in fronts)


def whole_deck(project, table, settings=""):
    """As `deck`, and the text of the last page of the file for home."""
    title, fronts = deck(project, {"content/tables/t.yaml": table}, settings)
    return title, fronts, text_in(pages(printed(project({}))["t-deck.pdf"])[-1])


MODIFIED = "roll: d6\nmodifier: 0 to +4\nrows: {1-3: Bruised, 4-6: Maimed, 7+: Dead}"


def test_with_a_modifier_each_card_is_a_roll_and_the_rules_sheet_has_every_row(project):
    title, fronts, sheet = whole_deck(project, MODIFIED)
    assert [re.search(r"\d[A-Z][a-z]+", front)[0] for front in fronts] == [
        *("1Bruised", "2Bruised", "3Bruised", "4Maimed", "5Maimed", "6Maimed")
    ]
    assert "addittotherollandreadthetotalontherulessheet" in title and "exactly" in title
    assert "7+Dead" in sheet


def test_a_deck_of_rolls_that_is_not_exact_states_the_error_of_a_roll(project):
    table = "roll: 3d4\nmodifier: -3 to 0\nrows: {2 or less: Spared, 3-12: Hurt}"
    title, fronts, sheet = whole_deck(project, table, "decks: {t: {tables: t, cards: 10}}")
    assert [int(re.search(r"(\d+)Hurt", front)[1]) for front in fronts] == list(range(3, 13))
    # 7 comes up 12 times in 64, and is one card in ten.
    assert "foranyonerollisatmost8.75percentagepoints:7isdrawn10%" in title
    assert "Spared" in sheet


def test_a_deck_for_one_modifier_says_that_a_row_has_no_card(project):
    title, fronts, sheet = whole_deck(project, MODIFIED, "decks: {t: {tables: t, set: {modifier: 3}}}")
    assert count(fronts, "Bruised", "Maimed", "Dead") == [0, 1, 1]
    assert "havenocard" in title and "1–3Bruised" in sheet


@pytest.mark.parametrize(("theme", "name"), [("plain", "Trip."), ("classic", "Trip")])
def test_every_result_has_its_columns_heading(project, theme, name):
    table = "roll: d3\ncolumns: [Melee, Ranged]\nrows:\n  1: [Drop it., String snaps.]\n"
    table += "  2: ['', Hit an ally.]\n  3: ['**Trip.** Fall.', Jam.]"
    _, fronts = deck(project, {"content/tables/t.yaml": table}, f"theme: {theme}")
    assert "MeleeDropit.RangedStringsnaps." in fronts[0]
    assert "RangedHitanally." in fronts[1] and "Melee" not in fronts[1]
    assert f"Melee{name}Fall.RangedJam." in fronts[2]


def test_results_are_labelled_on_a_card_shared_by_two_tables(project):
    files = {
        "content/tables/a.yaml": "roll: d2\ncolumns: [Melee, Ranged]\nrows: {1-2: [Drop., Snap.]}",
        "content/tables/b.yaml": "roll: d2\nrows: {1-2: Dazed.}",
    }
    _, (front,) = deck(project, files, "decks: {crits: [a, b]}")
    assert "Melee:Drop.Ranged:Snap." in front


@given(st.lists(st.integers(1, 60), min_size=1, max_size=4), st.integers(4, 11))
def test_no_other_deck_of_that_size_is_closer(weights, size):
    chances = [Fraction(weight, sum(weights)) for weight in weights]

    def worst(counts):
        return max(abs(Fraction(count, size) - chance) for count, chance in zip(counts, chances, strict=True))

    chosen = copies(chances, size)
    others = [counts for counts in product(range(1, size + 1), repeat=len(chances)) if sum(counts) == size]
    assert tuple(chosen) in others
    assert worst(chosen) == min(map(worst, others))


SYSTEM = """
inputs: {kind: {options: {edge: Edge, club: Club}}, bonus: 2}
rules:
  attack:
    - when:
        kind is edge: {roll_on: slash, plus: bonus}
        otherwise: {roll_on: blunt}
tables:
  slash: {roll: d4, rows: {1-2: Nicked., 3: Gashed., 4+: Severed.}}
  blunt: {roll: d4, rows: {1: Dazed., 2-4: Broken.}}
"""


def test_a_systems_deck_has_its_own_dices_odds_unless_a_fight_is_set(project):
    files = {"content/systems/s.yaml": SYSTEM}
    title, fronts = deck(project, files, "decks: {d: [s/slash, s/blunt]}")
    assert count(fronts, "Nicked", "Gashed", "Severed", "Dazed", "Broken") == [2, 1, 1, 1, 3]
    assert "usethediceandnotthisdeck" in title and not any(re.search(r"\d", front) for front in fronts)
    title, fronts = deck(project, files, "decks: {d: {tables: s/slash, set: {bonus: 2}}}")
    assert count(fronts, "Nicked", "Gashed", "Severed") == [0, 1, 3] and "inthatfight" in title


@pytest.mark.parametrize(("more", "wanted"), [("", [3, 1]), ("modifier: 0 to 1\n", [1, 1])])
def test_a_deck_takes_one_column(project, more, wanted):
    table = more + "roll: d4\ncolumns: [A, B]\nrows: {1-3: [Nick., Gash.], 4+: [Cut., Sever.]}"
    settings = "decks: {d: {tables: t, column: B%s}}" % (more and ", set: {modifier: 1}")
    _, fronts = deck(project, {"content/tables/t.yaml": table}, settings)
    assert count(fronts, "Gash", "Sever", "Nick", "Cut") == [*wanted, 0, 0]


def test_each_roll_column_has_its_own_odds(project):
    table = "roll: d4\nroll_columns: [Small, Large]\nrows:\n  1-3 | 1: Nick.\n  4 | 2-4: Sever."
    _, fronts = deck(project, {"content/tables/t.yaml": table})
    assert count(fronts, "(Small)Nick", "(Small)Sever", "(Large)Nick", "(Large)Sever") == [3, 1, 1, 3]


def test_a_table_of_cards_gives_exactly_those_and_one_with_no_dice_gives_none(project):
    files = {
        "content/tables/t.yaml": "cards:\n  Graze: {text: Ow., copies: 4}\n  Maim: {text: Argh., copies: 2}",
        "content/tables/prices.yaml": "look_up: Item\nrows: {Rope: Cheap., Horse: Dear.}",
    }
    title, fronts = deck(project, files)
    assert count(fronts, "GrazeOw.", "MaimArgh.") == [4, 2] and len(fronts) == 6
    assert not re.search("dice|roll|d6", title) and not any("–" in front for front in fronts)


def table_of(prefix, *lengths):
    rows = (f"  {at}: {' '.join(words(prefix, length))}\n" for at, length in enumerate(lengths, 1))
    return f"roll: d{len(lengths)}\nrows:\n{''.join(rows)}"


def test_tables_too_long_to_share_a_card_get_a_deck_each(project):
    files = {f"content/tables/{name}.yaml": table_of(name, 70, 70) for name in "ab"}
    found = printed(project({**files, "content/settings.yaml": "decks: {d: [a, b]}"}), "deck")
    assert set(found) == {"d-a-deck.pdf", "d-a-deck-box.pdf", "d-b-deck.pdf", "d-b-deck-box.pdf"}
    text = "".join(map(text_in, pages(found["d-b-deck.pdf"])))
    assert all(text.count(word) == 2 for word in words("b", 70)) and "rulessheet" not in text


def test_a_deck_that_would_mostly_point_to_its_sheet_names_a_size_that_holds_it(project):
    files = {"content/tables/t.yaml": table_of("a", 5, 150, 150)}
    (problem,) = check(project({**files, "content/settings.yaml": "decks: {d: t}"}))
    assert problem.severity == "error"
    size = re.search(r"print: \{cards: [\w-]+\}", problem.message)[0]
    found = printed(project({"content/settings.yaml": size}), "deck")
    assert "rulessheet" not in "".join(map(text_in, pages(found["t-deck.pdf"])))


def test_the_rules_sheet_is_a_file_of_its_own_beside_those_for_a_service(project):
    whole_deck(project, MODIFIED)
    (page,) = pages(printed(project({}))["t-deck-rules-sheet.pdf"])
    assert "7+Dead" in text_in(page)


def test_cards_of_many_results_have_one_look_though_one_is_cut_short(project):
    rows = {
        roll: ["It bleeds. " + "On and on. " * length] * 6 for roll, length in enumerate([0, 3, 3, 20], 1)
    }
    table = f"roll: d4\ncolumns: [A, B, C, D, E, F]\nrows: {rows}"
    problems = Problems()
    stages = Stages(
        load_project(project({"content/tables/t.yaml": table}), problems), False, problems, Work()
    )
    (deck,) = (piece for piece in stages.planned_pieces() if piece.kind == "deck")
    faces = next(deck.make(deck))[0].lay_out(1)
    assert [face.cut_short for face in faces] == [False, False, False, True]
    roles = [[area.role for area in face.areas] for face in faces]
    assert all("emblem" not in each and each.count("cell") > 1 for each in roles)
