"""Search on a phone, from a disk and from a host."""

# ruff: noqa: F811 (the browser fixtures are imported)
import pytest
from browser import browser, page, served  # noqa: F401
from engines import engine, tab  # noqa: F401

from critpress.build.pipeline import build

ROWS = ["Your shield splits.", "A potion breaks.", "Blood everywhere.", "The sword sticks.", "An axe flies."]
ROWS += ["Damage × 2.", "Damage × 3, and 1d8 more.", "A word of warning."]
FILLER = "\n\n".join(f"Filler number {at} stands here to take up room." for at in range(400))
WEATHER = "- Hail dents helms.\n  - Sleet stings."
PROJECT = {
    "settings.yaml": "print: {pieces: handout}",
    "tables/slips.yaml": "roll: d8\nrows:\n" + "".join(f"  {at}: {row}\n" for at, row in enumerate(ROWS, 1)),
    "tables/hurts.yaml": "roll: d4\nrows: {1: It bleeds., 2: A cracked faceplate., 3: Stuns., 4: Printers.}",
    "glossary.yaml": "Prone: {also: [supine], text: On the ground.}",
    "pages/long.md": f"# Almanac\n\n## Weather\n\n{FILLER}\n\n{WEATHER}\n\n{FILLER}\n\n眼を失う",
    "systems/house.yaml": """
rules:
  attack: [{roll: natural = d20}, {when: {natural >= 19: {roll_on: hits}}}]
tables:
  hits: {roll: d2, rows: {1: Ouch., 2: Oof.}}
steps: [Roll a die., Consult the oracle.]
checklists:
  edge: {lines: {a: {text: From horseback, change: +1}, b: {text: In fog, change: -1}}}
blocks:
  edge: {checklist: edge}
rulings: {ties: Ties go to the defender., ladders: Ladders count as cover.}
variants:
  loud: {title: Loud, text: With more noise., changes: {tables: {hits: {rows: {1: A dreadful shriek.}}}}}
""",
}
# The marked line, if it is in full view below the masthead.
LANDED = """(words) => {
  const line = document.querySelector(":target"), box = line?.getBoundingClientRect();
  const isMarked = line && getComputedStyle(line).outlineStyle === "solid";
  const isInView = isMarked && box.top >= 52 && box.bottom <= innerHeight;
  return isInView && line.innerText.includes(words) && line.innerText;
}"""


@pytest.fixture(scope="module")
def out(tmp_path_factory, private_cache):
    root = tmp_path_factory.mktemp("searched")
    for name, text in PROJECT.items():
        (root / "content" / name).parent.mkdir(parents=True, exist_ok=True)
        (root / "content" / name).write_text(text, encoding="utf-8")
    build(root, root / "crits")
    return root / "crits"


def results(tab, query):
    tab.evaluate(
        """(query) => {
          const input = Object.assign(document.querySelector(".search input"), {value: query});
          input.dispatchEvent(new Event("input", {bubbles: true}));
        }""",
        query,
    )
    tab.wait_for_function("() => document.querySelector('.search-results').ariaBusy === 'false'")
    return tab.evaluate(
        "[...document.querySelectorAll('.search-results .tile-text')].map((a) => a.textContent)"
    )


def slips(word):
    for at in range(len(word)):
        yield word[:at] + word[at + 1 :]
        yield word[:at] + "q" + word[at + 1 :]
        yield word[:at] + word[at + 1 : at + 2] + word[at] + word[at + 2 :]


def test_any_one_slip_finds_the_row(page, out):
    page.goto((out / "index.html").as_uri())
    words = dict(zip(["shield", "potion", "blood", "sword", "axe"], ROWS, strict=False))
    missed = [slip for word, row in words.items() for slip in slips(word) if row not in results(page, slip)]
    assert missed == []
    assert results(page, "word")[::2] == ["A word of warning.", "The sword sticks."]  # "words" is between
    assert results(page, "sqqeld") == []


def test_numbers_are_exact_and_a_multiple_can_be_typed(page, out):
    page.goto((out / "index.html").as_uri())
    for query in ("x2", "X 2", "×2", "damage x2"):
        assert results(page, query) == ["Damage × 2."], query
    assert results(page, "1d6") == []
    assert results(page, "number 39") == ["Filler number 39 stands here to take up room."] * 2
    assert results(page, "失う") == ["眼を失う"]


def test_a_word_may_have_another_ending_or_be_typed_as_two(page, out):
    page.goto((out / "index.html").as_uri())
    for query in ("bleed", "bleeding", "bleding"):
        assert results(page, query)[0] == "It bleeds.", query
    assert results(page, "stunned") == ["Stuns."]
    assert results(page, "face plate")[0] == results(page, "cracked face plate")[0] == "A cracked faceplate."


def test_the_start_of_an_authors_word_outranks_a_whole_one_of_ours(page, out):
    page.goto((out / "index.html").as_uri())
    first, *ours = results(page, "print")
    assert first == "Printers." and any("ready to print" in each for each in ours)


def test_a_word_may_come_from_the_title_the_heading_or_a_line_nearby(page, out):
    page.goto((out / "index.html").as_uri())
    assert results(page, "almanac weather hail") == ["Hail dents helms."]
    assert results(page, "hail sleet") == ["Hail dents helms.", "Sleet stings."]
    assert results(page, "hail oracle") == []
    assert results(page, "ladders") == ["Ladders count as cover."]  # though three pages show it


@pytest.mark.parametrize(
    ("query", "address", "line", "not_this"),
    [
        ("shriek", "systems/house/loud.html", "A dreadful shriek.", "Oof"),
        ("supine", "glossary.html", "On the ground.", "Glossary"),
        ("oracle", "systems/house.html", "Consult the oracle.", "Roll a die"),
        ("horseback", "systems/house.html", "From horseback", "fog"),
        ("ladders", "systems/house.html", "Ladders count as cover.", "Ties"),
        ("sleet", "pages/long.html", "Sleet stings.", "Hail"),
        ("house handout", "downloads.html", "PDF", "Slips"),
    ],
)
def test_search_lands_on_the_very_line(page, out, query, address, line, not_this):
    page.goto((out / "index.html").as_uri())
    page.click('[data-action="search"]')
    page.fill(".search input", query)
    page.press(".search input", "Enter")
    page.wait_for_url(f"**/{address}#*")
    assert not_this not in page.wait_for_function(LANDED, arg=line).json_value()


def test_search_in_every_browser(tab, out):
    with served(out) as hosted:
        for top, query, line in [(hosted, "swrd", ROWS[3]), (out.as_uri() + "/", "laddres", "Ladders count")]:
            tab.goto(top + "pages/long.html")
            tab.click('[data-action="search"]')
            tab.fill(".search input", query)
            tab.wait_for_function(
                f"() => document.querySelector('.search-results a')?.innerText.includes('{line}')"
            )
            tab.click(".search-results a")
            tab.wait_for_function(LANDED, arg=line)
