"""For each limit, a command, a project that passes the limit, and the figure that the refusal must name.

The tests check the words of those in `PAST`, and the benchmarks time them all.
"""

from __future__ import annotations

import io

from critpress import limits

SYSTEM, TABLE, PAGE = "content/systems/s.yaml", "content/tables/t.yaml", "content/pages/p.md"
SETTINGS = "content/settings.yaml"
ROLL = "roll: d2\nrows:\n  1-2: Hit.\n"
ALIASES = "a0: &a0 [x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 8)}]\n" for n in range(1, 12)
)
GROWS = "[{set: n = n + 1}, {roll: x = d2}, {damage: n}, {when: {x is 1: {do: attack}}}]"
PRODUCT = "(d1000 + x) * d1000"
CARRIES = "[{roll: x = d200}, {damage: 1}, {when: {x > 1 or n > 200: [{set: n = x}, {do: attack}]}}]"


def rule(steps, more=""):
    return {SYSTEM: f"inputs: {{n: 0, hp: 20}}\nrules:\n  attack: {steps}\n{more}"}


def rows(count):
    return f"roll: d{count}\nrows:\n" + "".join(f"  {face}: Wound {face}.\n" for face in range(1, count + 1))


def chain(count):
    files = {f"content/systems/s{n}.yaml": f"extends: s{n + 1}" for n in range(count)}
    return files | {SYSTEM: "extends: s0"}


CHECK, ODDS = ["check"], ["odds", "s"]
PAST = {
    "file": (CHECK, {TABLE: b"#" * (limits.FILE_BYTES + 1)}, "5 MB"),
    "nesting": (CHECK, {TABLE: "rows: " + "[" * 100_000}, limits.NESTING),
    "extends": (ODDS, chain(60), limits.NESTING),
    "aliases": (CHECK, {TABLE: ALIASES}, limits.YAML_VALUES),
    "rows": (CHECK, {TABLE: rows(limits.ROWS + 1)}, limits.ROWS),
    "overlaps": (CHECK, {TABLE: "overlaps: yes\n" + rows(5000).replace("\n  ", "\n  1-")}, limits.OVERLAPS),
    "tested rows": (CHECK, {TABLE: rows(5000).replace("\n  ", "\n  natural ")}, limits.TESTED_ROWS),
    "modifier": (CHECK, {TABLE: ROLL + "modifier: 0 to 999999999"}, limits.MODIFIER_RANGE),
    "dice": (CHECK, {PAGE: "| 999999d999999 | x |\n|-|-|\n| 1+ | a |"}, limits.DICE),
    "sides": (ODDS, rule("{damage: 1d999999}"), limits.SIDES),
    "dice work": (ODDS, rule("{damage: 200d1000kh100}"), limits.DICE_WORK),
    "number": (ODDS, rule("{damage: 99999 * 99999 * 99999}"), limits.NUMBER),
    "depth": (ODDS, rule(f"{{damage: {'(' * 400}1{')' * 400}}}"), limits.EXPRESSION_DEPTH),
    "length": (ODDS, rule(f"{{damage: {'1+' * 100_000}1}}"), limits.EXPRESSION_LENGTH),
    "values": (
        ODDS,
        rule(
            "{damage: v39}",
            "values:\n  v0: n\n" + "".join(f"  v{n + 1}: v{n}{'+n' * 50}\n" for n in range(39)),
        ),
        limits.VALUE_DEPTH,
    ),
    "states": (CHECK, rule(GROWS), limits.SOLVER_STATES),
    "steps": (ODDS, rule("[{roll: x = d1000}, {roll: y = d1000}, {damage: x * y}]"), limits.SOLVER_STEPS),
    "dice in all": (ODDS, rule(f"[{{roll: x = d1000}}, {{damage: {PRODUCT}}}]"), limits.SOLVER_DICE_WORK),
    "rolls in all": (
        CHECK,
        rule(f"[{{roll: x = d1000}}, {{roll: y = {PRODUCT} / 999999}}, {{damage: y}}]"),
        limits.SOLVER_DICE_WORK,
    ),
    "work": (ODDS, rule(CARRIES), limits.SOLVER_WORK),
    "repeats": (
        ODDS,
        rule(
            "{roll_on: t, plus: 999999999}",
            "tables: {t: {roll: d6, rows: {1+: {damage: 1, more: {every: 1, damage: 1}}}}}",
        ),
        limits.REPEATS,
    ),
    "hit points": ([*ODDS, "--set", "hp=999999"], rule("{damage: 1}"), limits.HIT_POINTS),
    "trace": (["roll", "s"], rule("{when: {n is 0: {do: attack}}}"), limits.TRACE_STEPS),
    "throw": (["roll", "s", "--seed", 1], rule("{damage: 200d200000!>2}"), limits.TRACE_STEPS),
    "axis": (
        CHECK,
        rule("{damage: n}", "claims: {c: {text: x, test: n > 0, over: {n: 1 to 999999999}}}"),
        limits.AXIS_VALUES,
    ),
    "claim": (
        CHECK,
        rule("{damage: n}", "claims: {c: {text: x, test: n > 0, over: {n: 1 to 999, hp: 1 to 999}}}"),
        limits.CLAIM_CASES,
    ),
    "grid": (
        CHECK,
        rule("{damage: n}", "blocks: {b: {cell: x, down: {n: 1 to 999}, across: {hp: 1 to 999}}}"),
        limits.GRID_CELLS,
    ),
}


def fight(steps, foes="orc", hp=20, kinds=1):
    def side(name):
        return "".join(
            f"{name}{at or ''}: {{attack: {{n: {at}}}, defense: {{hp: {hp + at}}}}}\n" for at in range(kinds)
        )

    files = rule(steps) | {"content/party.yaml": side("hero"), "content/foes.yaml": side("orc")}
    return ["fight", "s", "--foes", foes], files


def picture(side):
    from PIL import Image

    Image.new("1", (side, side)).save(data := io.BytesIO(), "png")
    return data.getvalue()


def heavier():
    """These take more room or time to set up."""
    shown = {PAGE: "![A map](map.png)"}
    changes = ", ".join(f"{{attack: {{n: {by}}}}}" for by in range(1, limits.CHANGES + 2))
    variants = ", ".join(f"v{at}: {{changes: {{inputs: {{hp: {at + 1}}}}}}}" for at in range(5))
    weapons = "".join(f"w{at}: {{n: {at}}}\n" for at in range(limits.CARDS + 1))
    pushed = "{roll: x = 200d6}, {set: 'y = count(x, 6)'}, {roll: 'x = reroll(x, 2-5)'}"
    return {
        "values in a file": (CHECK, {TABLE: "rows:\n" + "- a\n" * limits.YAML_VALUES}, limits.YAML_VALUES),
        "terms, in variants": (
            ["build"],
            rule(CARRIES, f"variants: {{{variants}}}"),
            limits.SOLVER_WORK,
        ),
        "counted dice": (ODDS, rule("[{roll: x = 30d10}, {damage: 'x + count(x, 1)'}]"), limits.DICE_WORK),
        "pushed dice": (
            ODDS,
            rule(f"[{pushed}, {{damage: 'count(x, 1) * count(x, 6) - y'}}]"),
            limits.SOLVER_STEPS,
        ),
        "combatants": (*fight("{damage: 1}", "orc*40"), limits.FIGHTERS),
        "rounds": (*fight("{damage: d2 - 1}", "orc*6", hp=limits.HIT_POINTS), limits.FIGHT_ROUNDS),
        "fights": (["fight", "s", "--fights", limits.FIGHTS + 1], rule("{damage: 1}"), str(limits.FIGHTS)),
        "changes": (*fight(f"[{{effect: [{changes}]}}, {{damage: 1}}]"), limits.CHANGES),
        "different attacks": (
            *fight("[{roll: x = d20}, {when: {x + n > hp / 50: {damage: d100}}}]", "orc,orc1,orc2", 900, 3),
            limits.FIGHT_SITUATIONS,
        ),
        "ways to combine": (
            *fight("[{roll: x = d20}, {damage: d1000 + x}, {damage: d1000}]", hp=limits.HIT_POINTS),
            limits.OUTCOME_WORK,
        ),
        "image": (CHECK, shown | {"content/pages/map.png": bytes(limits.IMAGE_BYTES + 1)}, "50 MB"),
        "pixels": (CHECK, shown | {"content/pages/map.png": picture(10_500)}, "110 million"),
        "font": (
            CHECK,
            {
                TABLE: ROLL,
                SETTINGS: "theme: {text_font: f.ttf}",
                "content/f.ttf": bytes(limits.FONT_BYTES + 1),
            },
            "40 MB",
        ),
        "cards in a deck": (
            ["build"],
            {TABLE: rows(limits.CARDS + 1), SETTINGS: "decks: {d: t}"},
            limits.CARDS,
        ),
        "weapon cards": (["build"], rule("{damage: n}") | {"content/weapons.yaml": weapons}, limits.CARDS),
        "imported file": (["import", "t.csv"], {"t.csv": b"1,a\n" * limits.FILE_BYTES}, "5 MB"),
        "imported rows": (
            ["import", "t.csv"],
            {"t.csv": "d10001,Wound\n" + "".join(f"{at},Wound {at}.\n" for at in range(1, limits.ROWS + 2))},
            limits.ROWS,
        ),
    }
