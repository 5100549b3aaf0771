"""With no layout written, a card's every figure matches hand work or brute force."""

from fractions import Fraction
from itertools import product

import pytest
from printed import pages, printed, text_in

from critpress.content.project import load_project
from critpress.problems import Problems
from critpress.views.blocks.by_kind import block_views
from critpress.views.cards import card_view
from critpress.views.renderer import Renderer

CLASSES = """
    trigger: A natural 20, or lower for warriors.
    steps: [Roll your crit die.]
    inputs:
      class: {options: {warrior: Warrior, thief: Thief}}
      luck: {default: +0, range: -3 to +3}
      bonus: {default: +2, range: 0 to 10}
      ac: {label: AC, default: 14, range: 8 to 22}
      damage: 1d8
      weapon_tags: {tags: {keen: Sharp.}}
      target_tags: {tags: {large: Big.}}
    values: {threat: 18 if class is warrior or weapon_tags has keen else 20}
    rules:
      attack:
        - roll: natural = d20
        - when:
            natural >= threat: [{mark: hit}, {mark: crit}, {damage: damage}, {do: crit}]
            natural + bonus >= ac: [{mark: hit}, {damage: damage}]
      crit:
        - when:
            class is thief: {roll_on: sly, plus: luck}
            target_tags has large: {roll_on: giant, dice: d4}
            otherwise: {roll_on: mighty, plus: luck}
    tables:
      sly:
        roll: d6
        rows:
          2 or less: Nothing.
          3-4: {text: A long account of a cut., short: Cut.}
          5: Cut.
          6-8: {text: Stabbed., damage: damage * 2}
          9+: Slain.
      mighty: {roll: d8, rows: {8 or less: Felled., 9+: Cloven.}}
      giant: {roll: d6, rows: {1-4: Kneecap., 5-6: Eye.}}
"""
PARTY = """
    pip: {attack: {class: thief, luck: +2, bonus: 3}, weapons: [dagger]}
    grum: {attack: {class: warrior, bonus: 5}, weapons: [dagger]}
"""
FILES = {
    "content/systems/s.yaml": CLASSES,
    "content/party.yaml": PARTY,
    "content/weapons.yaml": "dagger: {damage: 1d4}\nrapier: {damage: 1d6, tags: keen}",
    "content/settings.yaml": "print: {cards: {services: pdf}}",
}


def loaded(root, system="s"):
    problems = Problems()
    renderer = Renderer(load_project(root, problems), problems)
    problems.raise_errors()
    return renderer, renderer.project.ruleset(system).edition()


def card(root, member, system="s"):
    renderer, edition = loaded(root, system)
    view = card_view(renderer, edition, renderer.project.party[member].weapons[0].modes, wielded=True)
    renderer.problems.raise_errors()
    return {each.id: each for face in view.faces for each in face}


def lines(view):
    return [[cell.html.striptags() for cell in row.cells] for row in view.grid.rows]


def example(project, name, attack):
    files = {"content/settings.yaml": f"use: [{name}]", "content/party.yaml": f"ada: {{attack: {attack}}}"}
    return card(project(files), "ada", name)


def percent(count, total):
    return f"{float(Fraction(count, total) * 100):g}%"


def test_a_card_has_only_its_owners_table_by_the_raw_roll(project):
    views = card(project(FILES), "pip")
    assert lines(views["glance"]) == [
        ["Crits on", "20 on d20 (5%)"],
        ["Crit damage", "1d4, plus any from the table"],
        ["Ordinary hit", "1d4"],
    ]
    assert not views["glance"].intro and not {"mighty", "giant"} & set(views)
    # With +2, a d6 makes 3 to 8.
    assert lines(views["sly"]) == [["1–3", "Cut.", ""], ["4–6", "Stabbed.", "1d4×2"]]
    assert views["sly"].intro == "Roll d6 alone: the +2 is counted."
    cells = lines(views["chances"])
    assert dict(cells) == {str(ac): f"{ac - 3}–20 ({percent(24 - ac, 20)})" for ac in range(10, 21)}


def test_a_table_that_only_some_targets_bring_up_is_there(project):
    views = card(project(FILES), "grum")
    assert lines(views["glance"])[0] == ["Crits on", "18–20 on d20 (15%)"]
    assert lines(views["giant"]) == [["1–4", "Kneecap."]] and lines(views["mighty"]) == [["1–8", "Felled."]]
    assert "sly" not in views


def test_a_weapon_alone_has_the_trigger_and_every_row_that_a_wielder_could_reach(project):
    renderer, edition = loaded(project(FILES))
    view = card_view(renderer, edition, renderer.project.weapons["rapier"].modes, wielded=False)
    views = {each.id: each for face in view.faces for each in face}
    assert view.traits == "keen" and views["glance"].intro == "A natural 20, or lower for warriors."
    assert [line[0] for line in lines(views["sly"])] == ["2 or less", "3–5", "6–8", "9+"]
    bonuses = [int(column.html) for column in views["chances"].grid.columns[1:]]
    for ac, *cells in lines(views["chances"]):
        hits = [sum(face >= 18 or face + bonus >= int(ac) for face in range(1, 21)) for bonus in bonuses]
        assert cells == [percent(count, 20) for count in hits]


def test_a_crit_that_turns_on_the_defense_is_listed_by_it(project):
    views = example(project, "beat-by-ten", "{bonus: 7, damage: 1d12+3}")
    assert "10 or more" in views["glance"].intro and views["glance"].note == "Figures are for AC 16."
    assert lines(views["glance"])[:2] == [["Crit chance", "10%"], ["Crit damage", "(1d12+3)×2"]]
    for ac, _, crits in lines(views["chances"]):
        least = min(int(ac) + 3, 20)
        assert crits == f"{least}{'–20' * (least < 20)} ({percent(21 - least, 20)})"


def test_a_crit_that_needs_confirming_has_a_chance_and_no_rolls(project):
    views = example(project, "threat-and-confirm", "{bonus: 7, damage: 1d12+3, multiplier: 3}")
    assert lines(views["glance"])[:2] == [["Crit chance", "6.5%"], ["Crit damage", "3d12+9"]]
    for ac, _, chance in lines(views["chances"]):
        pairs = product(range(1, 21), repeat=2)
        assert chance == percent(sum(first >= 19 and second + 7 >= int(ac) for first, second in pairs), 400)


def test_a_second_swing_is_not_taken_for_the_first_ones_damage(project):
    system = """
        inputs: {damage: 1d8, sneak: 1d6, swings: 2}
        rules:
          attack: [{set: left = swings}, {do: swing}]
          swing:
            - roll: natural = d20
            - when:
                natural >= 19: [{mark: hit}, {mark: crit}, {damage: "repeat(damage + sneak, 2) + 4"}]
                natural >= 11: [{mark: hit}, {damage: damage + sneak + 4}]
            - when: {left > 1: [{set: left = left - 1}, {do: swing}]}
    """
    files = {"content/systems/s.yaml": system, "content/party.yaml": "ada: {attack: {sneak: 3d6}}"}
    assert dict(lines(card(project(files), "ada")["glance"])) == {
        "Crits on": "19–20 on d20 (10%)",
        "At least one crit": "19%",
        "At least one hit": "75%",
        "Crit damage": "2d8+6d6+4",
        "Ordinary hit": "1d8+3d6+4",
    }


def test_doubles_are_listed_and_damage_that_the_roll_changes_is_a_range(project):
    system = """
        trigger: A double on a success, or a success that the foe fumbles.
        inputs: {skill: {default: 40, role: skill, label: Weapon Skill}, damage: 5}
        rules:
          attack:
            - roll: natural = d100
            - roll: foe = d10
            - when:
                natural > skill: {say: A miss.}
                doubles(natural) or foe is 1: [{mark: hit}, {mark: crit}, {damage: damage + 10}]
                otherwise: [{mark: hit}, {damage: damage + natural / 10}]
    """
    root = project(
        {
            "content/systems/s.yaml": system,
            "content/party.yaml": "ada: {attack: {skill: 55, damage: 6}}",
            "content/settings.yaml": FILES["content/settings.yaml"],
        }
    )
    assert dict(lines(card(root, "ada")["glance"])) == {
        "Always crits on": "11, 22, 33, 44, 55 on d100 (5%)",
        "Crit chance": "10%",  # the five doubles, and a tenth of the other fifty
        "Hits on": "1–55 on d100 (55%)",
        "Crit damage": "16",
        "Ordinary hit": "6–11",
    }
    front, _ = pages(printed(root, "party")["s-party-cards-print-service.pdf"])
    assert text_in(front).startswith("AdaWeaponSkill55·Damage6")


@pytest.mark.parametrize(("rows", "is_printed"), [(6, True), (60, False)])
def test_a_table_too_long_for_one_card_is_named_with_its_roll(project, rows, is_printed):
    table = ", ".join(f"{at}: Wound number {at} of many." for at in range(3, rows + 3))
    system = (
        CLASSES[: CLASSES.index("      sly:\n")] + f"      sly: {{roll: d{rows} + 2, rows: {{{table}}}}}\n"
    )
    system = system.replace("sly, plus: luck", "sly") + CLASSES[CLASSES.index("      mighty:") :]
    files = FILES | {"content/systems/s.yaml": system, "content/party.yaml": PARTY.split("    grum")[0]}
    front, back = map(text_in, pages(printed(project(files), "party")["s-party-cards-print-service.pdf"]))
    assert ("Woundnumber" in back, f"Slyd{rows}+2" in front) == (is_printed, not is_printed)


def test_the_players_get_their_own_numbers_and_not_the_gms_tables(project):
    renderer, edition = loaded(project(FILES))
    views = block_views(renderer, edition, [each.block for each in edition.layout.players])
    assert [view.kind for view in views] == ["steps", "party", "example"]
    assert lines(views[1])[0] == [
        "Pip, Dagger",
        "20 (5%)",
        "1d4",
        "1d4, plus any from the table",
        "Sly: d6+2",
    ]


def test_a_system_of_bare_rules_has_facts_on_its_screen_and_a_layout_can_name_them(project):
    system = """
        extends: d20
        rules:
          attack:
            - roll: natural = d20
            - when:
                natural is 20: [{mark: hit}, {mark: crit}, {damage: maximum * 2}]
                natural > 1 and natural + bonus >= ac: [{mark: hit}, {damage: blow}]
        layout: {handout: [glance]}
    """
    renderer, edition = loaded(project({"content/systems/s.yaml": system}))
    glance, chances = block_views(renderer, edition, [each.block for each in edition.layout.screen])
    assert lines(glance) == [["Crits on", "20 on d20 (5%)"], ["Crit damage", "16"], ["Ordinary hit", "1d8"]]
    assert "Damage 1d8".casefold() in glance.note.casefold()
    assert ["15", "30%", "55%", "80%", "95%", "95%"] in lines(chances)
    assert block_views(renderer, edition, edition.layout.handout) == [glance]


def test_a_turn_shows_the_damage_with_and_without_what_counts_once(project):
    system = """
        inputs: {damage: 1d8, sneak: 2d6, attacks: {default: 2, range: 1 to 4}}
        turn: {attacks: attacks, once: sneak}
        rules:
          attack:
            - roll: natural = d20
            - when:
                natural is 20: [{mark: hit}, {mark: crit}, {damage: "repeat(damage + sneak, 2)"}, {do: wound}]
                natural >= 11: [{mark: hit}, {damage: damage + sneak}]
          wound: {roll_on: wounds, plus: attack_number}
        tables: {wounds: {roll: d4, rows: {2-5: Cut., 6+: Cleft.}}}
    """
    files = {"content/systems/s.yaml": system, "content/party.yaml": "ada: {attack: {sneak: 3d6}}"}
    views = card(project(files), "ada")
    assert dict(lines(views["glance"])) == {
        "Crits on": "20 on d20 (5%)",
        "Hits on": "11–20 on d20 (50%)",
        "Crit damage": "2d8+6d6",
        "Ordinary hit": "1d8+3d6",
        "Crit, after a hit this turn": "2d8",
        "Hit, after a hit this turn": "1d8",
        "Attacks a turn": "2 (chances are for the first)",
    }
    assert lines(views["wounds"]) == [["2–5", "Cut."], ["6+", "Cleft."]]  # only the second attack reaches 6


def test_a_card_has_only_the_columns_that_its_owner_can_reach(project):
    system = """
        inputs: {bonus: 0}
        lookups: {grade: {rows: {10 or less: A, 11-13: B, 14+: C}}}
        rules:
          attack: [{roll: natural = d10}, {roll_on: slash, column: grade(natural + bonus)}]
        tables:
          slash: {roll: d4, columns: [A, B, C], rows: {1-3: [Nick., Cut., Gash.], 4: [Nick., Maim., Kill.]}}
    """
    files = {"content/systems/s.yaml": system, "content/party.yaml": "ada: {attack: {bonus: 2}}"}
    tables = [lines(view) for view in card(project(files), "ada").values() if view.kind == "table"]
    assert tables == [[["1–4", "Nick."]], [["1–3", "Cut."], ["4", "Maim."]]]


def test_dice_that_a_step_rolls_for_damage_are_given_as_they_are_thrown(project):
    system = """
        inputs: {trait: d8!, damage: 1d6, parry: {default: 6, range: 2 to 12, role: defense}}
        rules:
          attack:
            - roll: mine = trait
            - when:
                mine >= parry + 4: [{mark: hit}, {mark: crit}, {roll: hurt = damage + d6}, {damage: hurt / 4}]
                mine >= parry: [{mark: hit}, {roll: hurt = damage}, {damage: hurt / 4}]
    """
    files = {"content/systems/s.yaml": system, "content/party.yaml": "ada: {attack: {trait: d10!}}"}
    views = card(project(files), "ada")
    assert dict(lines(views["glance"])) == {
        "Crit chance": "10%",
        "Crit damage": "0–3, from a roll of 2d6",
        "Ordinary hit": "0–1, from a roll of 1d6",
    }
    assert ["9", "20%", "8%"] in lines(views["chances"])  # 13 needs a 10 and then a 3 or more
