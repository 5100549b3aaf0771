"""No loose page or card of the GM's edition can be taken for the players'."""

import pytest
from printed import THEMES, inked, pages, printed, text_in, whole

FILES = {
    "content/tables/t.yaml": "roll: d2\nrows: {1: Grazed., 2: " + "Bleed and fall. " * 90 + "}",
    "content/pages/notes.md": "# Notes\n\nThe duke did it.",
    "content/systems/s.yaml": """
        extends: d20
        rules: {attack: [{roll: natural = d20}, {when: {natural is 20: [{mark: hit}, {mark: crit}]}}]}
        blocks: {x: {text: Roll high.}}
        layout: {screen: [x], players: [x], handout: [x], weapon_card: {front: [x]}}
    """,
    "content/weapons.yaml": "axe: {damage: 1d6}",
}


@pytest.mark.parametrize(
    "look", [*("size: poker}}\ntheme: " + theme for theme in THEMES), "size: mini}}\ntheme: {ink_saver: yes}"]
)
@pytest.mark.slow
def test_every_page_and_front_is_marked_and_only_for_the_gm(project, look):
    root = project(
        {**FILES, "content/settings.yaml": "print: {cards: {sheets: fronts, services: pdf, " + look}
    )
    # The players' edition is built first, so its pieces are in the cache.
    assert not any("GMONLY" in text_in(page) for data in printed(root).values() for page in pages(data))
    files = printed(root, for_gm=True)
    assert {"booklet.pdf", "s-screen.pdf", "s-handout.pdf", "s-weapon-cards.pdf", "t-deck.pdf"} <= set(files)
    for name, data in files.items():
        for page in pages(data)[:: 2 if "service" in name else 1]:
            assert "GMONLY" in text_in(page), (name, page.page_number)
            assert all(whole(page).inset(18).holds(char) for char in inked(page)), name
    backs = pages(files["t-deck-print-service.pdf"])[3::2]
    assert len(backs) == 2 and {text_in(back) for back in backs} in ({"T"}, {"TT"})  # once, or both ways up


def test_a_long_footer_gives_way_on_a_mini_card(project):
    title = "The Long and Winding Rules of the Thursday Evening Table, as Amended in the Spring " * 2
    files = {
        "content/systems/own.yaml": f"extends: margin\ntitle: {title}",
        "content/weapons.yaml": "club: {damage: 1d6}",
        "content/settings.yaml": "print: {cards: {size: mini, services: pdf}}\n"
        "in_play: {own: {variants: softer}}",
    }
    found = printed(project(files), "weapon-cards", for_gm=True)["own-weapon-cards-print-service.pdf"]
    assert all(each in text_in(pages(found)[0]) for each in ("GMONLY", "Club", "TheLong"))
