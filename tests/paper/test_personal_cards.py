"""Plays from the printed cards, and compares what they say with attacks rolled by the engine."""

import re
from itertools import takewhile

import pytest
from printed import pages, printed

from critpress.content.project import load_project
from critpress.problems import Problems
from critpress.rules.dice.terms import span
from critpress.rules.dice.throw import ScriptedFaces
from critpress.rules.language.parser import parse_dice

MISS = 1
FOES = {
    "Unarmored": "soft",
    "Unarmored, shield": "soft shield",
    "Armored": "armored",
    "Armored, shield": "armored shield",
    "Large, soft": "large soft",
    "Large, armored": "large armored",
    "Bloodless, soft": "bloodless soft",
    "Bloodless, brittle": "bloodless armored",
    "Ooze": "ooze soft bloodless",
    "Large ooze": "ooze soft bloodless large",
}


def lines_of(page):
    """Each line as its words, with the middle of each."""
    lines = {}
    for word in page.extract_words(x_tolerance=1.1):
        top = next((top for top in lines if abs(top - word["top"]) < 2), word["top"])
        lines.setdefault(top, []).append((word["text"].replace("−", "-"), (word["x0"] + word["x1"]) / 2))
    return [sorted(lines[top], key=lambda word: word[1]) for top in sorted(lines)]


def said(line):
    return " ".join(text for text, _ in line)


def under(heads, x):
    return min(heads, key=lambda head: abs(head[1] - x))


def party_cards(project, system, variant="", extra=""):
    """For each weapon of each member: its scenes by mode, and the lines of all its faces."""
    settings = f"use: [{system}, weapons, party]\nin_play: {{{system}: {{variants: [{variant}]}}}}\n"
    root = project({"content/settings.yaml": settings + extra + "\nprint: {cards: {services: pdf}}"})
    faces = [
        lines_of(page)
        for page in pages(printed(root, "party-cards")[f"{system}-party-cards-print-service.pdf"])
    ]
    loaded = load_project(root, Problems())
    edition = loaded.ruleset(system).edition()
    for member in loaded.party.values():
        for held in member.weapons:
            own = [
                face
                for face in faces
                if said(face[0]) == held.name and member.name in said(face[1] if face[1:] else [])
            ]
            assert own
            yield [edition.scene(mode.inputs) for mode in held.modes], [line for face in own for line in face]


def attack(scene, *faces, then=MISS):
    """Any die past those given shows `then`; a d20 shows a miss."""
    script = ScriptedFaces(faces)
    return scene.roll(
        lambda pool: script(pool) if script.spare else MISS if pool.die == "20" else min(then, pool.faces[-1])
    )


def roll_grids(lines):
    """Each grid's natural roll, its die, its damage headings, and each line's key and cells."""
    for at, line in enumerate(lines):
        if title := re.match(r"On a (?:natural )?(\d+), roll d(\d+)", said(line)):
            rest = list(takewhile(lambda row: "roll again" not in said(row), lines[at + 1 :]))
            body = [row for row in rest if re.fullmatch(r"[\d –()]+", said(row)) and "–" in said(row)]
            *upper, lowest = [
                [word for word in row if re.search(r"\d", word[0])] for row in rest[: -len(body)]
            ]
            for text, x in (word for row in upper for word in row):  # a heading on two lines
                below = lowest.index(under(lowest, x))
                lowest[below] = text + lowest[below][0], x
            yield int(title[1]), int(title[2]), lowest, body


@pytest.mark.parametrize("variant", ["", "softer", "uncapped", "either", "cleave", "d6"])
@pytest.mark.slow
def test_margin_cards_give_the_damage_that_the_engine_rolls(project, variant):
    checked = 0
    for (scene, *_), lines in party_cards(project, "margin", variant):
        grids = list(roll_grids(lines))
        lowest = 6 if variant == "d6" else scene.starting["crit_on"]
        assert [natural for natural, *_ in grids] == list(range(6 if variant == "d6" else 20, lowest - 1, -1))
        for natural, sides, heads, body in grids:
            assert len(body) == (5 if variant == "d6" else 11)
            for (key, _), *cells in body:
                target = scene.but({"need" if variant == "d6" else "ac": int(key)})
                ranges = {
                    heads.index(under(heads, x)): [int(end) for end in text.split("–")] for text, x in cells
                }
                for face in range(1, sides):
                    (column,) = [at for at, ends in ranges.items() if ends[0] <= face <= ends[-1]]
                    for rerolls in (0, 1) if column + 1 < len(heads) else (0,):
                        low, high = span(parse_dice(heads[column + rerolls][0]))
                        rolls = [natural, *[sides] * rerolls, face]
                        assert (attack(target, *rolls).damage, attack(target, *rolls, then=99).damage) == (
                            low,
                            high,
                        )
                        checked += 1
    assert checked > 200


def test_the_example_card_reads_as_the_rules_say(project):
    _, lines = next(party_cards(project, "margin"))
    assert "+7 to hit · 1d8+1" in said(lines[1])
    _, _, heads, body = next(roll_grids(lines))
    row = next(row for row in body if row[0][0] == "15")
    assert {under(heads, x)[0]: text for text, x in row[1:]} == {"9": "1–7", "18": "8–17", "27": "18–19"}
    assert "Then attack again." in map(said, lines)


@pytest.mark.parametrize(("show", "key"), [("descending", "4"), ("both", "15 (4)")])
def test_armor_class_is_shown_as_the_project_chooses(project, show, key):
    _, lines = next(party_cards(project, "margin", extra=f"armor_class: {{show: {show}}}"))
    assert f"{key} 1–7 8–17 18–19" in map(said, lines)


@pytest.mark.parametrize("variant", ["", "by-margin", "fumbles"])
@pytest.mark.slow
def test_checklist_cards_give_the_chance_and_damage_that_the_engine_rolls(project, variant):
    checked = 0
    for scenes, lines in party_cards(project, "checklist", variant):
        # A foe's name may run on to a second line, after its comma.
        text = re.sub(r"(?m),((?: [+-]?\d+)+)\n(\w+)$", r", \2\1", "\n".join(map(said, lines)))
        bases, heads = {}, []
        for line in lines:
            if said(line).startswith("d20 "):
                heads = line[1:]
            elif heads and re.fullmatch(r"[\d ]+", said(line)):
                bases |= {(int(line[0][0]), int(under(heads, x)[0])): int(base) for base, x in line[1:]}
            else:
                heads = []
        scene = scenes[0].but({"hp": 999})
        crits = {
            (natural, ac)
            for natural in range(1, 21)
            for ac in range(10, 21)
            if "crit" in attack(scene.but({"ac": ac}), natural).marks
        }
        assert set(bases) == crits
        for mode, scene in enumerate(scenes):
            for foe, tags in FOES.items():
                changes = re.search(rf"(?:^|\d ){foe}((?: [+-]?\d+)+)", text, re.MULTILINE)[1].split()
                for (natural, ac), base in list(bases.items())[::4]:
                    trace = attack(scene.typed({"ac": str(ac), "hp": "999", "target_tags": tags}), natural)
                    rolled = next(line.detail for line in trace.lines if line.label == "Chance to double")
                    assert int(rolled.replace("−", "-")) == base + int(changes[mode])
                    checked += 1
        even = scenes[0].typed({"hp": "999", "margin": "10", "chance": "50"})
        dealt = " ".join(str(attack(even, 20, roll).damage) for roll in (98, 99, 12, 11))
        assert f"\n{dealt}\n" in text
    assert checked > 200


def test_sixes_cards_list_just_the_rows_that_the_die_reaches(project):
    for (scene, *_), lines in party_cards(project, "sixes"):
        front, back = "\n".join(map(said, lines)).split("With a potion, ")
        for text, drunk in ((front, False), (back, True)):
            here = scene.but({"potion": drunk, "ac": 5})
            table_roll = next(line for line in attack(here, 20, 6, 1).lines if line.label == "Table of sixes")
            sides = int(re.match(r"1d(\d+)", table_roll.detail)[1])
            assert f"roll d{sides}\n" in text
            assert [int(row) for row in re.findall(r"^(\d+) \S", text, re.MULTILINE)] == list(
                range(1, sides + 1)
            )
            if sides >= 8:
                assert (
                    f"Add {attack(here, 20, 6, 8).damage - attack(here, 20, 6, 1).damage} to the damage"
                    in text
                )
