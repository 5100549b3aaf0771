"""A system with no layout of its own still prints the right numbers."""

import pytest
from printed import pages, printed, text_in

from critpress.build.stages import Stages
from critpress.content.project import load_project
from critpress.problems import Problems
from critpress.work import Work

SYSTEM = """
    extends: d20
    inputs: {weapon_tags: {tags: {heavy: Two hands.}}}
    values: {heft: 2 if weapon_tags has heavy else 0}
    rules:
      attack:
        - roll: natural = d20
        - when:
            natural is 20: [{mark: hit}, {mark: crit}, {roll_on: wounds, plus: heft}]
            natural + bonus >= ac: [{mark: hit}, {damage: blow}]
    tables:
      wounds:
        roll: d12
        rows:
          1-8: {text: Solid., damage: maximum}
          9-11: {text: Maimed., damage: maximum * 2, steps: {roll_on: location}}
          12+: {text: Roll twice., steps: [{roll_on: wounds}, {roll_on: wounds}]}
      location:
        roll: d6
        rows:
          1-4: Limb.
          5-6: {text: Head., damage: 2d6}
"""
FILES = {
    "content/systems/iron.yaml": SYSTEM,
    "content/weapons.yaml": "axe: {damage: 1d12, tags: heavy}",
    "content/party.yaml": "ada: {attack: {bonus: 7, damage_mod: 3}, weapons: [axe]}",
    "content/settings.yaml": "armor_class: {show: descending}\nprint: {cards: {services: pdf}}",
}


def test_the_card_says_what_its_owner_adds_and_deals_and_has_the_further_table(project):
    front, back = map(text_in, pages(printed(project(FILES), "party")["iron-party-cards-print-service.pdf"]))
    assert "Ada·+7tohit·1d12+3·heavy" in front
    assert "Critson20ond20(5%)" in front and "Ordinaryhit1d12+3" in front
    assert "d12+2ResultDamage1–8Solid.159–11Maimed.30andmore" in back
    assert "Location" in back and "5–6Head.2d6" in back


def test_a_grid_that_has_room_is_whole_and_shares_the_front_with_the_glance(project):
    system = """
        steps: [Roll 2d6 and add your aim., Meet the target's plating to hit., On 11 or more you crit.]
        inputs:
          aim: {default: 1, role: skill}
          plating: {default: 8, range: 5 to 12, role: defense}
          damage: 1d6
        rules:
          attack:
            - roll: natural = 2d6
            - when:
                natural >= 11: [{mark: hit}, {mark: crit}, {damage: damage}]
                natural + aim >= plating: [{mark: hit}, {damage: damage}]
    """
    files = {
        "content/systems/deep.yaml": system,
        "content/party.yaml": "ada: {attack: {aim: -1}, weapons: [{name: Gaff, damage: 1d8}]}",
        "content/settings.yaml": "print: {cards: {services: pdf}}",
    }
    front, _ = map(text_in, pages(printed(project(files), "party")["deep-party-cards-print-service.pdf"]))
    assert front.count("Hitson") == 1 and "Critson11–12" in front
    assert "910–12(16.7%)10–1211–12(8.3%)" in front


def test_a_table_reached_through_roll_twice_has_its_odds(project):
    (page,) = pages(printed(project(FILES), "handout")["iron-handout.pdf"])
    assert "66.7%" in text_in(page).partition("Limb.")[2]
    assert "Odds(d12,nomodifier)1–8Solid.66.7%" in text_in(page) and "ascendingAC15" in text_in(page)


def planned(root):
    problems = Problems()
    pieces = Stages(load_project(root, problems), False, problems, Work()).planned_pieces()
    assert not list(problems)
    return {piece.name: piece.text for piece in pieces}


def rolling(step, row="Ow."):
    return f"""
        inputs: {{luck: 1}}
        rules: {{attack: [{{roll: natural = d6}}, {{when: {{natural > luck: [{{mark: crit}}, {step}]}}}}]}}
        tables: {{hurts: {{roll: d4, rows: {{1: {row}, 2+: Ouch.}}}}}}
    """


@pytest.mark.parametrize(
    ("files", "decks"),
    [
        ({"systems/own": rolling("{roll_on: hurts}")}, ["own-hurts-deck"]),
        ({"systems/own": rolling("{roll_on: hurts, plus: luck}")}, []),
        ({"systems/own": rolling("{roll_on: hurts}", "Ow ow. " * 400)}, []),
        ({"systems/own": rolling("{roll_on: hurts}"), "settings": "decks: {a: own}"}, ["a-deck"]),
        (
            {"systems/own": rolling("{roll_on: hurts}"), "tables/own-hurts": "roll: d2\nrows: {1-2: Ow.}"},
            ["own-hurts-deck"],
        ),
        ({"settings": "use: sixes"}, []),
    ],
)
def test_its_crit_table_gets_a_deck_where_one_is_true_and_brings_no_fault(project, files, decks):
    root = project({f"content/{name}.yaml": text for name, text in files.items()})
    assert [name for name in planned(root) if name.endswith("-deck")] == decks


def test_the_booklet_prints_a_plain_table_once_though_a_system_rolls_on_it(project):
    files = {
        "content/systems/own.yaml": "rules: {attack: [{roll_on: slips}]}",
        "content/tables/slips.yaml": "roll: d20\nrows: {1-19: Nothing., 20: Butterfingers.}",
    }
    assert planned(project(files))["booklet"].count("Butterfingers") == 1


def test_it_builds_whole_and_inherits_no_ruling(project, run):
    root = project(FILES)
    assert run("build", "--only", "site", "--project", root).exit_code == 0
    assert not (root / "output/rulings.html").exists()


def test_the_booklet_lists_inputs_in_their_roles_by_their_own_labels(project):
    system = """
        inputs:
          parry: {default: 11, role: defense}
          vigor: {default: 3, role: health, label: Grit}
          harm: {default: d4, role: damage}
        rules: {attack: [{roll: natural = d20}, {when: {natural > parry: {damage: harm}}}]}
    """
    files = {
        "content/systems/own.yaml": system,
        "content/weapons.yaml": "axe: {harm: 2d6}",
        "content/party.yaml": "orc: {defense: {parry: 13, vigor: 7}, weapons: [axe]}",
    }
    text = "".join(map(text_in, pages(printed(project(files), "booklet")["booklet.pdf"])))
    assert "WeaponHarmAxe2d6" in text and "NameParryGritAttacksOrc137Axe" in text
