"""Three example games have the odds that brute force gives, and build with no warning."""

import shutil
import subprocess
import sys
from collections import Counter
from fractions import Fraction

import pytest
from loading import ROOT, SYSTEM, faults_in, ruleset_in, scene_of
from printed import pages, printed, text_in

from critpress.content.library import shipped_systems
from critpress.content.project import load_project
from critpress.problems import Problems
from critpress.rules import Scene, ends, without_crits
from critpress.views.blocks.by_kind import block_views
from critpress.views.cards import card_view
from critpress.views.renderer import Renderer

GAMES = ["roll-under", "severity-grid", "class-tables"]


def scene(game, **inputs):
    return scene_of(ruleset_in(ROOT / "examples" / game, game), **inputs)


def mean_without_crits(fight):
    return Scene(without_crits(fight.system), fight.given).mean_damage


def first_at_least(number, tops):
    """Each row or column is given by its highest number, and the last is open."""
    return sum(number > top for top in tops)


def assert_rows(fight, table, weights):
    found = fight.outcomes(table)
    total = sum(weights.values())
    expected = [Fraction(weights[at]) / total for at in range(len(table.rows))] if total else []
    assert [found[row] for row in table.rows if found] == expected


@pytest.mark.parametrize(
    ("skill", "guard", "damage", "toughness", "armor", "wounds"),
    [
        (50, 10, 6, 3, "leather", 12),
        (90, 0, 8, 2, "plate", 5),
        (35, 20, 4, 6, "mail", 1),
        (70, 5, 12, 0, "cloth", 9),
    ],
)
def test_roll_under(skill, guard, damage, toughness, armor, wounds):
    worn = {"cloth": [0, 0, 0, 0], "leather": [0, 1, 1, 0], "mail": [1, 2, 3, 1], "plate": [4, 3, 5, 3]}[
        armor
    ]
    dealt, ordinary, struck, dying = [], [], [], Counter()
    skulls = 0  # crits to the head whose damage leaves the target standing; a 10 on the table drops them
    for roll in range(1, skill - guard + 1):
        digits = f"{roll:02}"
        place = first_at_least(int(digits[::-1]), [15, 45, 80])
        blow = damage + (skill - guard - roll) // 10
        ordinary.append(max(1, blow - toughness - worn[place]))
        if digits[0] == digits[1]:
            struck.append(place)
            skulls += place == 0 and blow < wounds
        else:
            blow = ordinary[-1]
        dealt.append(blow)
        if blow > wounds:
            dying[first_at_least(blow - wounds, [2, 5])] += 1
    fight = scene(
        "roll-under", skill=skill, guard=guard, damage=damage, toughness=toughness, armor=armor, wounds=wounds
    )
    assert fight.chance("hit") == Fraction(len(dealt), 100)
    assert fight.chance("crit") == Fraction(len(struck), 100)
    assert fight.mean_damage == Fraction(sum(dealt), 100)
    assert mean_without_crits(fight) == Fraction(sum(ordinary), 100)
    assert fight.drop == Fraction(sum(blow >= wounds for blow in dealt), 100) + Fraction(skulls, 1000)
    tables = fight.system.tables
    assert_rows(fight, tables["dying"], dying)
    for place, name in enumerate(["head", "arm", "body", "leg"]):
        assert (tables[name] in fight.reachable) == (place in struck)
        if place in struck:
            assert_rows(
                fight, tables[name], Counter(first_at_least(face, [3, 6, 8, 9]) for face in range(1, 11))
            )


CHARTS = {
    ("blade", "leather"): [(0, ""), (4, ""), (8, "slash A"), (13, "slash B"), (19, "slash C")],
    ("blade", "mail"): [(0, ""), (2, ""), (5, ""), (8, "slash A"), (13, "slash B")],
    ("blade", "plate"): [(0, ""), (1, ""), (3, ""), (5, "crush A"), (8, "slash A")],
    ("hammer", "leather"): [(0, ""), (3, ""), (6, ""), (10, "crush A"), (15, "crush B")],
    ("hammer", "mail"): [(0, ""), (3, ""), (6, "crush A"), (10, "crush B"), (14, "crush C")],
    ("hammer", "plate"): [(0, ""), (2, ""), (5, ""), (8, "crush A"), (12, "crush B")],
}
EXTRA_HITS = {
    "slash A": [0, 1, 2, 3, 5],
    "slash B": [2, 3, 5, 7, 10],
    "slash C": [4, 6, 8, 12, 25],
    "crush A": [0, 2, 3, 4, 6],
    "crush B": [2, 4, 6, 8, 12],
    "crush C": [5, 7, 10, 14, 25],
}


def open_ended():
    """Two throws of 96 or more reach the top of a chart for anyone, so a third changes nothing."""
    totals = Counter({first: Fraction(1, 100) for first in range(1, 96)})
    for first in range(96, 101):
        for second in range(1, 101):
            totals[first + second] += Fraction(1, 10_000)
    return totals


@pytest.mark.parametrize(("chart", "armor"), CHARTS)
@pytest.mark.parametrize(("offense", "defense"), [(0, 50), (60, 20), (120, 0)])
def test_severity_grid(chart, armor, offense, defense):
    rows = Counter(first_at_least(face, [30, 60, 80, 95]) for face in range(1, 101))
    hit, mean, ordinary, crits = 0, 0, 0, Counter()
    for total, chance in open_ended().items():
        hits, crit = CHARTS[chart, armor][first_at_least(total + offense - defense, [69, 89, 109, 129])]
        if total > 4 and hits:
            hit += chance
            mean += chance * hits
            ordinary += chance * hits
            if crit:
                crits[crit] += chance
                mean += chance * sum(
                    Fraction(rows[at] * more, 100) for at, more in enumerate(EXTRA_HITS[crit])
                )
    fight = scene("severity-grid", chart=chart, armor=armor, offense=offense, defense=defense)
    assert fight.chance("hit") == hit and fight.chance("crit") == sum(crits.values())
    assert ends(fight.mean_damage) == (mean, mean)
    assert mean_without_crits(fight) == ordinary
    for crit in EXTRA_HITS:
        table, severity = crit.split()
        assert_rows(fight, fight.system.tables[table].column(severity), rows if crit in crits else Counter())


# Each class has its die at levels 1, 3, 5 and 8, the top of each row, and each row's mean damage.
CLASSES = {
    "warrior": ([8, 10, 12, 20], [2, 5, 8, 11, 15], [3.5, 3.5, 4.5, 7, 9, 18]),
    "thief": ([6, 8, 10, 12], [2, 4, 6, 9], [0, 2.5, 3.5, 7, 10.5]),
    "priest": ([6, 6, 8, 10], [2, 4, 6, 9], [0, 2.5, 3.5, 5.5, 11]),
    "wizard": ([4, 4, 6, 8], [1, 3, 5, 7], [0, 2.5, 3.5, 3.5, 9]),
}


@pytest.mark.parametrize("class_", CLASSES)
@pytest.mark.parametrize(
    ("level", "luck", "bonus", "ac"), [(1, 0, 2, 14), (4, -3, 0, 20), (5, 1, 3, 22), (9, 3, 10, 8)]
)
def test_class_tables(class_, level, luck, bonus, ac):
    dice, tops, means = CLASSES[class_]
    sides = dice[first_at_least(level, [2, 4, 7])]
    rows = Counter(first_at_least(face + luck, tops) for face in range(1, sides + 1))
    hits = [face for face in range(2, 21) if face == 20 or face + bonus >= ac]
    crits = [face for face in hits if face >= (20 if class_ != "warrior" else 18 if level >= 5 else 19)]
    extra = sum(Fraction(means[at]) * count for at, count in rows.items()) / sides
    fight = scene(
        "class-tables", level=level, luck=luck, bonus=bonus, ac=ac, damage="1d10", **{"class": class_}
    )
    assert fight.chance("hit") == Fraction(len(hits), 20)
    assert fight.chance("crit") == Fraction(len(crits), 20)
    assert fight.mean_damage == (len(hits) * Fraction(11, 2) + len(crits) * extra) / 20
    assert mean_without_crits(fight) == len(hits) * Fraction(11, 2) / 20
    assert [table.id for table in fight.reachable] == [class_]
    assert_rows(fight, fight.system.tables[class_], rows)


@pytest.mark.parametrize("game", GAMES)
def test_a_game_has_no_layout_and_no_fault(game):
    root = ROOT / "examples" / game
    assert not any("layout:" in path.read_text(encoding="utf-8") for path in root.rglob("*.yaml"))
    assert faults_in(root) == []


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_a_game_builds_with_no_warning(game, tmp_path):
    command = [sys.executable, "-m", "critpress", "build", "--project", ROOT / "examples" / game]
    done = subprocess.run([*command, "-o", tmp_path / "out"], capture_output=True, text=True, check=True)
    assert "warning" not in (done.stdout + done.stderr).lower()
    assert (tmp_path / "out" / "print" / f"{game}-party-cards.pdf").exists()


def test_an_example_projects_files_are_not_built_in_systems():
    assert "crit-die" in shipped_systems()
    assert not {*GAMES, "settings", "party", "weapons"} & shipped_systems().keys()


def rendered(game):
    problems = Problems()
    renderer = Renderer(load_project(ROOT / "examples" / game, problems), problems)
    return renderer, renderer.project.systems[0].edition()


def card(game, owner):
    """This gives the card's note of assumed numbers, and every block that it might print."""
    renderer, edition = rendered(game)
    member = renderer.project.party.get(owner)
    held = member.weapons[0] if member else renderer.project.weapons[owner]
    view = card_view(renderer, edition, held.modes, wielded=bool(member))
    renderer.problems.raise_errors()
    blocks = [each for faces in (view.faces, *view.leaner) for face in faces for each in face]
    return view.assumed, {each.id: each for each in blocks}


def lines(view):
    return [[cell.html.striptags() for cell in row.cells] for row in view.grid.rows]


@pytest.mark.parametrize(
    ("game", "owner", "lookups", "rolls"),
    [
        ("roll-under", "odo", ["location", "protection"], ["Head, Arm, Body, Leg", "d10"]),
        ("severity-grid", "isaude", ["blade"], ["Slash crits, Crush crits", "d100"]),
        ("severity-grid", "war-hammer", ["hammer"], ["Crush crits", "d100"]),
        ("class-tables", "fennel", [], ["Thief crits", "d8+2"]),
        (
            "class-tables",
            "mace",
            ["crit_die"],
            ["Warrior crits, Thief crits, Priest crits, Wizard crits", "Crit die + luck"],
        ),
    ],
)
def test_a_card_has_the_lookups_and_rolls_that_its_owner_needs(game, owner, lookups, rolls):
    assumed, views = card(game, owner)
    assert not assumed
    assert [name for name, view in views.items() if view.kind == "lookup"] == lookups
    assert lines(views["table-rolls"]) == [rolls]


def test_a_card_states_only_the_inputs_that_bear_on_its_figures():
    _, views = card("roll-under", "odo")
    assert views["glance"].note == "Figures are for guard 10, toughness 3, armor leather."
    assert views["dying"].grid.columns[0].html == "Past 0 by" and not views["dying"].intro


def test_a_classs_table_has_the_odds_of_that_classs_die():
    renderer, edition = rendered("class-tables")
    views = {view.id: view for view in block_views(renderer, edition, edition.layout.page)}
    for class_, (dice, _, _) in CLASSES.items():
        assert views[class_].note == f"Odds are for class {class_}, level 1."
        assert views[class_].grid.columns[-1].sub == f"d{dice[0]}, no modifier"


def test_damage_that_a_cell_already_gives_has_no_column():
    _, views = card("severity-grid", "tormod")
    tables = [view for view in views.values() if view.kind == "table"]
    assert len(tables) == 3 and all(len(view.grid.columns) == 2 for view in tables)


def test_there_is_no_baseline_where_the_damage_makes_the_crits_test_itself(project):
    system = """
        rules:
          attack:
            - roll: natural = d100
            - set: stopped = 0 if doubles(natural) else 3
            - damage: 5 - stopped
            - when:
                doubles(natural) and natural < 50: [{mark: crit}, {roll_on: scars}]
        tables:
          scars: {roll: d2, rows: {1: Nick., 2: Gash.}}
    """
    assert without_crits(scene_of(ruleset_in(project({SYSTEM: system}))).system) is None


def test_a_classs_table_is_exported_with_that_classs_die(run):
    thief = run("export", "markdown", "--table", "thief", "--project", ROOT / "examples/class-tables")
    assert thief.exit_code == 0 and "class thief" in thief.stderr and "d6" in thief.stdout


def test_a_classs_deck_has_that_classs_die(tmp_path):
    root = shutil.copytree(ROOT / "examples/class-tables", tmp_path / "game")
    (root / "content/settings.yaml").write_text("decks: {spells: {tables: [class-tables/wizard]}}")
    words = " ".join(text_in(page) for page in pages(printed(root, "spells-deck")["spells-deck.pdf"]))
    assert "Adeckof4cards" in words and "Forclasswizard" in words


def test_chances_say_which_choice_they_rest_on():
    _, views = card("dice-pool", "ylva")
    assert views["chances"].note == "Figures are for vigor 3, a player who holds."
