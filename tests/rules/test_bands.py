import pytest
from hypothesis import given
from hypothesis import strategies as st

from critpress.problems import Fault
from critpress.rules.bands import Band, find_flaws, parse_band

ENDS = st.integers(-3, 14)
BANDS = (
    st.tuples(ENDS, ENDS).map(lambda ends: Band(*sorted(ends)))
    | ENDS.map(lambda end: Band(None, end))
    | ENDS.map(lambda end: Band(end, None))
)


@pytest.mark.parametrize(
    ("text", "lo", "hi"),
    [
        ("01-05", 1, 5),
        ("96–00", 96, 100),
        ("00", 100, 100),
        ("00-04", 0, 4),
        ("991-000", 991, 1000),
        ("010", 10, 10),
        ("20+", 20, None),
        ("9 or Less", None, 9),
        ("2-", None, 2),
        ("≤ −1", None, -1),
        ("-2 - -1", -2, -1),
        ("-2--1", -2, -1),
        ("1--5", 1, 5),
        ("-1-2", -1, 2),
        ("3 to 4", 3, 4),
        ("> 10", 11, None),
        ("under 3", None, 2),
    ],
)
def test_bands_as_people_write_them(text, lo, hi):
    assert parse_band(text) == Band(lo, hi)


@pytest.mark.parametrize(
    ("text", "message"), [("5-1", "write '1-5'"), ("five", "is not a range"), ("", "is not")]
)
def test_refusals(text, message):
    with pytest.raises(Fault, match=message):
        parse_band(text)


@given(BANDS)
def test_what_is_printed_reads_back(band):
    assert parse_band(str(band)) == parse_band(band.pretty()) == band


@given(st.lists(BANDS, max_size=6), st.sets(st.integers(0, 12), min_size=1))
def test_flaws_against_counting(bands, rolls):
    flaws = find_flaws(bands, rolls)
    for roll in rolls:
        covering = sum(roll in band for band in bands)
        kinds = [flaw.kind for flaw in flaws if roll in flaw.band]
        assert kinds == {0: ["gap"], 1: []}.get(covering, ["overlap"])
    dead = [band for band in bands if not any(roll in band for roll in rolls)]
    assert [flaw.band for flaw in flaws if flaw.kind == "unreachable"] == dead
