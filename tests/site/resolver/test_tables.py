"""The page follows onward rolls and roll columns, and draws from a deck with no die."""

# ruff: noqa: F811 (the browser fixtures are imported)
from browser import browser, page  # noqa: F401
from resolver.bench import enter, make_bench, press, shown_steps

FILES = {
    "tables/blows.yaml": "roll: d6\nrows:\n  1-4: Winded\n  5-6: {text: Broken, roll_on: limbs}\n",
    "tables/limbs.yaml": "roll: d4\nrows:\n  1-3: Arm\n  4: Leg\n",
    "tables/where.yaml": "roll: d6\nroll_columns: [Small, Large]\nrows: {1-2 | 1-5: Legs, 3-6 | 6: Head}\n",
    "tables/cuts.yaml": "cards:\n  Graze: {text: Cut, copies: 3}\n",
    "tables/burns.yaml": "look_up: Excess\nrows:\n  1+: Ash\n",
}


def test_each_kind_of_table(tmp_path, page):
    bench = make_bench(tmp_path, FILES)
    assert bench.embedded("burns") is None
    for name, query, faces, details in [
        ("blows", "", [5, 4], ["1d6 rolls 5", "Broken", "1d4 rolls 4", "Leg"]),
        ("where", "column=Large", [4], ["1d6 rolls 4", "Legs"]),
    ]:
        press(bench.open(page, name, query), "Enter my dice")
        enter(page, *faces)
        assert [step["detail"] for step in shown_steps(page)] == details
    bench.open(page, "cuts")
    assert page.locator(".resolver button:visible").all_inner_texts() == ["Draw a card"]
    press(page, "Draw a card")
    assert [step["detail"] for step in shown_steps(page)] == ["a card is drawn", "Graze. Cut"]
