import re
from collections import Counter
from fractions import Fraction
from itertools import product

from hypothesis import given
from hypothesis import strategies as st
from printed import pages, printed, text_in

from critpress.publish.paper.pieces.deck_odds import copies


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
    title, fronts = deck(project, {}, "use: margin\ndecks: {d: {tables: margin, set: {bonus: 7, ac: 15}}}")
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


@given(st.lists(st.integers(1, 60), min_size=1, max_size=4), st.integers(4, 11))
def test_no_other_deck_of_that_size_is_closer(weights, size):
    chances = [Fraction(weight, sum(weights)) for weight in weights]

    def worst(counts):
        return max(abs(Fraction(count, size) - chance) for count, chance in zip(counts, chances, strict=True))

    chosen = copies(chances, size)
    others = [counts for counts in product(range(1, size + 1), repeat=len(chances)) if sum(counts) == size]
    assert tuple(chosen) in others
    assert worst(chosen) == min(map(worst, others))
