"""Random tables on random sizes: every word is printed, within the margins and large enough."""

from fuzzing import fuzz
from hypothesis import given
from hypothesis import strategies as st
from printed import INCH, THEMES, inked, pages, printed, text_in, type_size, whole, words

from critpress.problems import Problems

LENGTHS = st.sampled_from([1, 1, 3, 8, 30, 120])


@fuzz(quick=6, cost=100)
@given(
    title=st.integers(1, 9),
    note=st.sampled_from([0, 10, 200]),
    widths=st.lists(LENGTHS, min_size=1, max_size=7),
    rows=st.sampled_from([1, 2, 5, 13, 30]),
    card=st.sampled_from(["poker", "mini", "a6", "5 x 3 in", "1.5 x 2 in"]),
    panel=st.sampled_from(["letter", "a5", "4x6", "3 x 3 in", "17 x 11 in"]),
    panels=st.sampled_from(["", 1, 3, 4]),
    theme=st.sampled_from(THEMES),
)
def test_every_word_of_any_table_is_printed(project, title, note, widths, rows, card, panel, panels, theme):
    cells = [
        [words(f"r{row}c{at}", width if row % 4 == 0 else 1) for at, width in enumerate(widths)]
        for row in range(rows)
    ]
    table = f"title: {' '.join(words('t', title))}\nnote: {' '.join(words('n', note))}\nroll: d{rows}\n"
    table += f"columns: [{', '.join(words('h', len(widths)))}]\nrows:\n"
    table += "".join(
        f"  {at}:\n" + "".join(f"    - {' '.join(cell)}\n" for cell in row) for at, row in enumerate(cells, 1)
    )
    chosen = f"theme: {theme}\nprint:\n  cards: {{size: {card}, box: no}}\n"
    chosen += f"  screen:\n    size: {panel}\n    panels: {panels}"
    root, problems = project({"content/tables/t.yaml": table, "content/settings.yaml": chosen}), Problems()
    files = printed(root, "t-", problems)
    expected = [
        *words("t", title),
        *words("n", note),
        *(word for row in cells for cell in row for word in cell),
    ]
    # A deck whose cards would mostly point to its rules sheet is refused, in words.
    refusals = [each for each in problems if "no deck is made" in each.message]
    assert len(files) + len(refusals) == 3 and not (refusals and (max(widths), card) == (1, "a6"))
    for name, data in files.items():
        found = pages(data)
        text = "".join(map(text_in, found)).lower()  # a theme may set a title in capitals
        assert [word for word in expected if word not in text] == [], name
        for page in found:
            assert all(whole(page).inset(INCH / 4).holds(char) for char in inked(page))
            assert all(
                type_size(char)
                >= (6.99 if "deck" in name else 7.99 if "screen" in name and theme != "plain" else 8.99)
                for char in inked(page)
            )
