"""A game whose weapons have inputs of their own, and whose armour only stops damage, needs no layout."""

from itertools import product

import pytest
from printed import pages, printed, text_in

from critpress.content.project import load_project
from critpress.paper.pieces.booklets.chapters import chapters
from critpress.problems import Problems
from critpress.views.blocks.by_kind import block_views
from critpress.views.cards import card_view
from critpress.views.renderer import Renderer

FILES = {
    "content/systems/s.yaml": """
        steps: [Roll 2d6 + skill less cover. 8 or more hits and 14 or more crits.]
        inputs:
          skill: {role: skill, default: +2, range: -3 to +6}
          cover: {default: 0, range: 0 to 3}
          armour: {role: defense, default: 4, range: 0 to 15}
          damage: 1d6
          auto: {default: 1, range: 1 to 4}
          ap: {label: Piercing, default: 0, range: 0 to 10}
        turn: {attacks: auto}
        rules:
          attack:
            - roll: natural = 2d6
            - when:
                natural + skill - cover >= 8:
                  - mark: hit
                  - damage: max(0, damage - max(0, armour - ap))
                  - when: {natural + skill - cover >= 14: [{mark: crit}, {do: wound}]}
          wound: {roll_on: wounds}
        tables:
          wounds: {roll: d2, rows: {1: Winded., 2: {text: Holed., damage: 2}}}
    """,
    "content/weapons.yaml": """
        pistol: {damage: 1d6}
        rifle: {damage: 1d8, ap: 3, modes: {single: {auto: 1}, burst: {auto: 3}}}
    """,
    "content/party.yaml": """
        ada: {attack: {skill: +4}, weapons: [rifle, pistol]}
        bo: {attack: {skill: 0}, weapons: [pistol]}
    """,
    "content/foes.yaml": "rat: {secret: no, attack: {skill: +1, damage: 2, ap: 1}, defense: {armour: 0}}",
    "content/settings.yaml": "print: {cards: {services: pdf}}",
}


@pytest.fixture
def renderer(project):
    problems = Problems()
    yield Renderer(load_project(project(FILES), problems), problems)
    problems.raise_errors()


def card(renderer, member, at=0):
    modes = renderer.project.party[member].weapons[at].modes
    view = card_view(renderer, renderer.project.ruleset("s").edition(), modes, wielded=True)
    return view, {each.id: each for faces in (view.faces, *view.leaner) for face in faces for each in face}


def lines(view):
    return [[cell.html.striptags() for cell in row.cells] for row in view.grid.rows]


def headings(view):
    return [column.html for column in view.grid.columns]


def test_a_card_states_what_its_weapon_gives_and_its_modes_share_a_glance(renderer):
    view, views = card(renderer, "ada")
    assert [each.striptags() for each in view.stats] == ["+4 to hit", "1d8", "Auto 1/3", "Piercing 3"]
    assert not views["glance"].title
    assert dict(lines(views["glance"]))["Attacks a turn"].startswith("Single: 1, Burst: 3")


def test_a_default_that_others_set_is_no_assumption_but_cover_is_stated(renderer):
    view, views = card(renderer, "ada", 1)
    assert not view.assumed and views["glance"].note == "Figures are for cover 0, armour 4."


def test_a_card_has_the_roll_to_hit_and_chances_by_what_changes_them(renderer):
    _, views = card(renderer, "ada")
    assert dict(lines(views["glance"]))["Hits on"] == "4–12 on 2d6 (91.7%)"
    assert headings(views["chances"]) == ["Cover", "Hits on", "Crits on"]
    assert [line[0] for line in lines(views["chances"])] == ["0", "1", "2", "3"]
    for cover, hits, _ in lines(views["chances"]):
        count = sum(sum(dice) + 4 - int(cover) >= 8 for dice in product(range(1, 7), repeat=2))
        assert hits == f"{4 + int(cover)}–12 ({count / 36:.1%})"


def test_someone_who_cannot_crit_is_sent_to_no_crit_table(renderer):
    _, views = card(renderer, "bo")
    assert "never crits" in views["glance"].intro and not {"wounds", "table-rolls"} & set(views)
    assert {"wounds", "table-rolls"} <= set(card(renderer, "ada")[1])


def test_the_party_says_once_what_every_line_would_repeat(renderer):
    edition = renderer.project.ruleset("s").edition()
    party = block_views(renderer, edition, [each.block for each in edition.layout.players])[1]
    assert headings(party)[1::3] == ["Attacks a turn", "Crit damage"]
    assert [line[1] for line in lines(party)] == ["1", "3", "1", "1"]
    assert "table" not in str(lines(party)) and party.note.striptags().startswith(
        "Wounds: d2. Add any damage from the table"
    )


def test_the_booklet_lists_what_weapons_and_wielders_give(renderer):
    weapons, party, foes = list(chapters(renderer))[-1].views
    assert headings(weapons) == ["Weapon", "Damage", "Auto", "Piercing"]
    assert lines(weapons) == [["Pistol", "1d6", "", ""], ["Rifle", "1d8", "1 / 3", "3"]]
    assert lines(party)[0] == ["Ada", "+4", "Rifle, Pistol"]
    assert lines(foes) == [["Rat", "0", "+1", "Damage 2 (Piercing 1)"]]


def test_chances_take_a_free_side_where_the_steps_fill_the_front(project):
    steps = ", ".join(["Roll the dice and add your skill and take away the cover of the target"] * 3)
    rows = ", ".join(f"{at}: Wound number {at} of many." for at in range(2, 61))
    system = FILES["content/systems/s.yaml"].replace("steps: [", f"steps: [{steps}, ")
    system = system.replace("d2, rows: {1: Winded., 2:", f"d60, rows: {{{rows}, 1:")
    files = FILES | {
        "content/systems/s.yaml": system,
        "content/party.yaml": "ada: {attack: {skill: 2}, weapons: [rifle]}",
    }
    front, back = map(text_in, pages(printed(project(files), "party")["s-party-cards-print-service.pdf"]))
    assert "Piercing3" in front and "9–12(27.8%)" in front + back
