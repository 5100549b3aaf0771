"""Larger paper, any bleed, backs apart, DriveThruCards, and booklets to fold."""

import io
import re

import pikepdf
import pypdfium2
import pytest
from preflight import check_standard, ghostscript
from printed import INCH, MM, Rect, cut_out, inked, pages, printed, text_in, type_size, whole, words

from critpress.paper.sheets import folded_order
from critpress.problems import ContentError


def deck(project, settings, more=""):
    files = {
        "content/settings.yaml": f"print: {{pieces: decks, {settings}}}\n{more}",
        "content/tables/t.yaml": "title: Knocks\nroll: d20\nrows: {1: Grazed., 2-20: Floored.}",
    }
    return printed(project(files))


def booklet(project, settings):
    parts = "".join(f"## Head{at}x\n\n{' '.join(words(f'w{at}', 120))}\n\n" for at in range(9))
    files = {"content/pages/lore.md": f"# Lore\n\n{parts}", "content/pages/more.md": "# More\n\nLast."}
    return printed(project(files | {"content/settings.yaml": f"print: {{pieces: booklet, {settings}}}"}))


def boxes(data):
    with pikepdf.open(io.BytesIO(data)) as pdf:
        (found,) = {tuple(map(float, [*page.MediaBox, *page.BleedBox, *page.TrimBox])) for page in pdf.pages}
    return found


def test_drivethrucards_gets_pdfx_with_each_back_before_its_front(project):
    data = deck(project, "cards: {services: drivethrucards, bleed: 2 mm}")["t-deck-drivethrucards.pdf"]
    check_standard(data)
    assert boxes(data) == (0, 0, 198, 270, 0, 0, 198, 270, 9, 9, 189, 261)
    texts = [text_in(page) for page in pages(data)]
    assert len(texts) == 42 and len(set(texts[::2])) == 1 and "Grazed." in texts[3]
    assert (0, 0, 0, 255) in {inks for _, inks in ghostscript(data, "tiff32nc")[3].getcolors(10**5)}


@pytest.mark.parametrize(("paper", "size"), [("a3", (297 * MM, 420 * MM)), ("tabloid", (792, 1224))])
def test_large_paper_holds_eighteen_cards(project, paper, size):
    page = pages(deck(project, f"paper: {paper}")["t-deck.pdf"])[0]
    assert sorted([page.width, page.height]) == pytest.approx(size, abs=0.01)
    assert len(cut_out(page, 2.5 * INCH, 3.5 * INCH)) == 18  # six by three, with the paper turned


@pytest.mark.parametrize(("bleed", "points"), [("yes", 9), ("3 mm", 3 * MM), ("5mm", 5 * MM), ("1/4 in", 18)])
def test_colour_runs_as_far_past_the_cut_as_is_asked(project, bleed, points):
    files = deck(project, f"cards: {{bleed: {bleed}, services: pdf}}")
    first, second, *_ = cut_out(pages(files["t-deck.pdf"])[0], 180, 252)
    assert second.left - first.right == pytest.approx(2 * points, abs=0.15)
    data = files["t-deck-print-service.pdf"]
    assert boxes(data)[8:] == pytest.approx([points, points, 180 + points, 252 + points], abs=0.01)
    back = pypdfium2.PdfDocument(data)[3].render(scale=2).to_pil().convert("L")
    assert back.crop((1, 1, 2 * points, back.height - 2)).getextrema()[1] < 160
    assert text_in(pages(data)[2]).count("Grazed.") == 1


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        *(
            (f"cards: {{bleed: {each}}}", "bleed is yes, no")
            for each in ("3", "1 in", "-1 mm", "1/0 in", "lots")
        ),
        ("cards: {sheets: fold, separate_backs: yes}", "no sheets of backs"),
        ("booklet: {size: a5, folded: yes}", "choose half-letter"),
    ],
)
def test_a_setting_that_cannot_be_printed_is_refused_at_its_line(project, settings, message):
    with pytest.raises(ContentError, match=rf"settings.yaml:1:\d+: error: .*{message}"):
        deck(project, settings)


def test_backs_in_their_own_file_are_the_duplex_backs_sheet_for_sheet(project):
    def drawn(data):
        return [page.render().to_pil().tobytes() for page in pypdfium2.PdfDocument(data)]

    both, apart = (
        deck(project, f"cards: {{separate_backs: {each}, services: pdf}}") for each in ("no", "yes")
    )
    for name in ("t-deck", "t-deck-print-service"):
        sides = drawn(both[f"{name}.pdf"])
        assert (drawn(apart[f"{name}.pdf"]), drawn(apart[f"{name}-backs.pdf"])) == (sides[::2], sides[1::2])


def test_a_deck_can_have_its_own_words_on_the_title_card(project):
    own = "decks: {t: {tables: t, title_card: [Draw **one**., Read it aloud.]}}"
    text = text_in(pages(deck(project, "", own)["t-deck.pdf"])[0])
    assert "Drawone.Readitaloud." in text and "Setthiscardaside" not in text


def leafed_through(sides):
    """Folds a stack: the right halves are read going in, and then the left halves coming out."""
    sheets = list(zip(sides[::2], sides[1::2], strict=True))
    going_in = [page for outer, inner in sheets for page in (outer[1], inner[0])]
    return going_in + [page for outer, inner in reversed(sheets) for page in (inner[1], outer[0])]


@pytest.mark.parametrize("count", range(1, 18))
def test_folded_sheets_read_in_order(count):
    read = leafed_through(folded_order(count))
    assert read == list(range(len(read))) and count <= len(read) < count + 4


@pytest.mark.parametrize(
    ("settings", "size", "paper"),
    [
        ("paper: a4, booklet: {folded: yes}", (148 * MM, 210 * MM), (297 * MM, 210 * MM)),
        ("booklet: {size: half-letter, folded: yes}", (396, 612), (792, 612)),
    ],
)
def test_a_small_booklet_keeps_every_word_and_folds_into_order(project, settings, size, paper):
    files = booklet(project, settings)
    single, sheets = pages(files["booklet.pdf"]), pages(files["booklet-folded.pdf"])
    assert all((page.width, page.height) == pytest.approx(size, abs=0.01) for page in single)
    assert all((page.width, page.height) == pytest.approx(paper, abs=0.01) for page in sheets)
    texts = [text_in(page) for page in single]
    assert all(word in "".join(texts) for at in range(9) for word in words(f"w{at}", 120))
    for page in single:
        assert all(whole(page).inset(18).holds(char) and type_size(char) >= 8.99 for char in inked(page))
    halves = [Rect(left, 0, left + paper[0] / 2, paper[1]) for left in (0, paper[0] / 2)]
    read = leafed_through([[text_in(side, half) for half in halves] for side in sheets])
    assert len(texts) > 4 and read == texts + [""] * (-len(texts) % 4)
    listed = re.findall(r"(Lore|Head\dx|More)\.{3,}(\d+)", texts[1])
    assert len(listed) == 11 and all(title in texts[int(number) - 1] for title, number in listed)


def test_a_booklet_with_bleed_has_its_boxes_and_the_same_words(project):
    plain, bled = (booklet(project, f"booklet: {{size: 6 x 9 in, bleed: {each}}}") for each in ("no", "yes"))
    assert boxes(bled["booklet.pdf"]) == (0, 0, 450, 666, 0, 0, 450, 666, 9, 9, 441, 657)
    for before, after in zip(pages(plain["booklet.pdf"]), pages(bled["booklet.pdf"]), strict=True):
        assert [char["x0"] + 9 for char in before.chars] == pytest.approx(
            [char["x0"] for char in after.chars]
        )
