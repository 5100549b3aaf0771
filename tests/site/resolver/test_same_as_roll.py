"""For the same inputs and dice, the page gives the steps and damage that the engine does."""

# ruff: noqa: F811 (the browser fixtures are imported)
import dataclasses
import json
import os
import random
import runpy
from contextlib import suppress
from typing import get_args

import pytest
from browser import browser, page  # noqa: F401
from resolver import expressions
from resolver.bench import EXAMPLES, ROOT, enter, lines_of, load_rules, make_bench, press, shown_steps

from critpress.content.phrases import Phrase
from critpress.content.prose import plain
from critpress.problems import Fault
from critpress.rules.dice.distribution import full_distribution
from critpress.rules.dice.terms import Dice, Formula, Operator, Pool
from critpress.rules.language.expression import Apply, parts
from critpress.rules.language.functions import FUNCTIONS, OPERATORS
from critpress.rules.language.parser import parse_dice
from critpress.rules.steps import Choose, Step
from critpress.site.resolver.expressions import FUNCTION_NAMES, ExpressionWriter
from critpress.words import Language, speaking

SCRIPTS = int(os.environ.get("CRITPRESS_SCRIPTS", 150))
SHIPPED = sorted({path.stem for path in (ROOT / "content").glob("[st]*s/*.yaml")} - {"d20", "d20-rulings"})

_WALK = """cases => JSON.stringify(JSON.parse(cases).map(({choices, faces, answers}) => {
    const text = html => Object.assign(document.createElement("p"), {innerHTML: html}).textContent.trim();
    const given = critpressResolver.givenBy(rules, new Map(Object.entries(choices)));
    const choose = step => step.options[answers[step.name]][0];
    const player = {face: () => faces.shift(), choose, attack: () => ({given})};
    const walk = new critpressResolver.Walk(rules, given, player).finish();
    const steps = walk.lines.filter(line => line.kind !== "attack" || line.label)
        .map(({kind, label, detail}) => ({kind, label: text(label), detail: text(detail)}));
    const rows = walk.rows.map(row => row.id);
    return {steps, damage: walk.damage, rows, dice: walk.faces, stop: walk.stop};
}))"""
_LANGUAGE = """() => {
    const {language, Walk} = critpressResolver;
    const steps = Object.getOwnPropertyNames(Walk.prototype).filter(name => /(?<!^count)Step$/.test(name));
    return {
        functions: Object.keys(language.FUNCTIONS),
        pool: language.POOL_FEATURES,
        operators: Object.keys(language.BETWEEN_NUMBERS),
        verbs: ["when", ...steps.map(name => name.slice(0, -4).toLowerCase())],
    };
}"""


def random_picks(project, rng):
    """The choices as the address holds them, and the bundles that they stand for."""
    everyone = [("party", at) for at in project.party.values()] + [
        ("foe", at) for at in project.foes.values()
    ]
    if not everyone:
        return {}, []
    side, who = rng.choice(everyone)
    is_named = rng.random() < 0.6
    weapon = rng.choice(who.weapons if is_named else list(project.weapons.values()))
    mode = rng.choice(weapon.modes)
    choices = {"attacker": f"{side}-{who.id}" * is_named, "weapon": f"{weapon.id}.{mode.id}".rstrip(".")}
    if rng.random() < 0.3:
        return choices, [mode.inputs]
    side, target = rng.choice(everyone)
    return choices | {"target": f"{side}-{target.id}"}, [mode.inputs, target.defense]


def random_text(field, rng):
    if field["kind"] == "number":
        return str(
            rng.choice([field["least"], field["most"], *[rng.randint(field["least"], field["most"])] * 4])
        )
    if field["kind"] == "tags":
        return ",".join(tag for tag, *_ in field["tags"] if rng.random() < 0.4) or "none"
    return rng.choice(field["options"])[0]


def random_case(project, edition, fields, rng):
    choices, bundles = random_picks(project, rng)
    typed = {field["name"]: random_text(field, rng) for field in fields if rng.random() < 0.4}
    inputs = edition.system.inputs
    asked = [step.name for step in edition.system.steps if isinstance(step, Choose)]
    answers = {name: rng.randrange(len(inputs[name].words)) for name in asked}
    scene = edition.scene(*bundles).typed(typed | {at: list(inputs[at].words)[answers[at]] for at in answers})
    # Top faces are common, since that is where crits, rerolls and extra attacks lie.
    trace = scene.roll(lambda pool: pool.faces[-1] if rng.random() < 0.4 else rng.choice(pool.faces))
    rows = [row.id for row in trace.rows]
    expected = {"steps": lines_of(trace), "damage": trace.damage, "rows": rows, "dice": trace.faces}
    return {"choices": choices | typed, "faces": trace.faces, "answers": answers}, expected


def compare(bench, page, name):
    bench.open(page, name)
    for edition in bench.renderer.editions(bench.project.ruleset(name)):
        variant = ",".join(edition.system.variants) or "none"
        fields, rng = load_rules(page, edition), random.Random(name + variant)
        cases = [random_case(bench.project, edition, fields, rng) for _ in range(SCRIPTS)]
        walked = json.loads(page.evaluate(_WALK, json.dumps([case for case, _ in cases])))
        for (case, expected), found in zip(cases, walked, strict=True):
            assert found == expected, (variant, case)
        assert len({json.dumps(found["steps"]) for found in walked}) > 10


@pytest.mark.parametrize("name", SHIPPED + EXAMPLES)
def test_shipped_systems_and_variants(shipped, page, name):
    compare(shipped, page, name)


@pytest.mark.parametrize("name", ["frenzy", "pool", "body", "luck", "flurry", "grid", "sizes"])
def test_systems_and_tables_of_a_gms_own(written, page, name):
    compare(written, page, name)


def test_dice_in_a_rows_words_are_rolled_by_a_tap(written, page):
    written.open(page, "sizes")
    assert page.locator("[data-action=crit]").is_hidden()
    press(page, "Enter my dice")
    enter(page, 1)
    buttons = page.locator(".resolver-row .resolver-dice")
    assert buttons.all_inner_texts() == ["1d4+10", "1d4"]
    assert page.inner_text(".resolver-text") == "Bleeds 1d4+10 for 1d4 rounds."
    seen = set()
    for _ in range(80):
        buttons.first.dispatch_event("click")
        seen.add(buttons.first.inner_text())
    assert seen == {f"1d4+10 = {total}" for total in (11, 12, 13, 14)}


def test_the_page_has_every_function_and_dice_feature_of_the_engine(written, page):
    written.open(page, "frenzy")
    known = page.evaluate(_LANGUAGE)
    assert set(known["functions"]) == {*OPERATORS, *FUNCTIONS, *FUNCTION_NAMES.values(), "look up"}
    assert known["pool"] == [field.name for field in dataclasses.fields(Pool)]
    assert set(known["operators"]) == set(get_args(Operator))
    assert get_args(Dice) == (Pool, Formula)
    assert sorted(known["verbs"]) == sorted(step.__name__.casefold() for step in get_args(Step))


def compare_expressions(tmp_path, page, texts):
    """Each is said, and then dealt as damage. Returns the functions in those that gave a value."""
    rules = {"attack": [{"when": {f"which is {at}": {"do": f"case{at}"} for at in range(len(texts))}}]}
    rules |= {f"case{at}": [{"say": f"It is {{{text}}}."}, {"damage": text}] for at, text in enumerate(texts)}
    # The checks rightly refuse rules that can fault, so the defaults reach none of them.
    system = expressions.SYSTEM | {"rules": rules}
    bench = make_bench(tmp_path, {"systems/sums.yaml": json.dumps(system)})
    bench.open(page, "sums")
    edition, rng = bench.project.ruleset("sums").edition(), random.Random(0)
    fields = [field for field in load_rules(page, edition) if field["name"] != "which"]
    cases, wanted, used = [], [], set()
    for at in [*range(len(texts))] * 4:
        typed = {field["name"]: random_text(field, rng) for field in fields} | {"which": str(at)}
        scene, said, faces, steps = edition.scene().typed(typed), None, [], None
        with suppress(Fault):
            saying = edition.system.rules[f"case{at}"][0].text
            said = plain(saying.fill(scene.frame))
            found = parts(saying.parts[1].expression)
            used |= {
                FUNCTION_NAMES.get(part.function, "look up") for part in found if isinstance(part, Apply)
            }
            trace = scene.roll(lambda pool: rng.choice(pool.faces))
            faces, steps = trace.faces, lines_of(trace)
        cases.append({"choices": typed, "faces": faces, "answers": {}})
        wanted.append((said, steps))
    walked = json.loads(page.evaluate(_WALK, json.dumps(cases)))
    for case, (said, steps), found in zip(cases, wanted, walked, strict=True):
        about = (texts[int(case["choices"]["which"])], case, found.get("stop"))
        assert [step["detail"] for step in found["steps"][:1]] == ([] if said is None else [said]), about
        assert (None if "stop" in found else found["steps"]) == steps, about
    return used


def test_every_operator_and_function(tmp_path, page):
    used = compare_expressions(tmp_path, page, expressions.WRITTEN)
    assert used >= {*OPERATORS, *FUNCTIONS, "look up", "join reasons"}


def test_random_expressions(tmp_path, page):
    rng = random.Random(SCRIPTS)
    for batch in range(SCRIPTS // 50):
        texts = [expressions.random_expression(rng) for _ in range(300)]
        assert len(compare_expressions(tmp_path / str(batch), page, texts)) > 20


def test_the_results_of_dice_are_those_with_a_chance(written, page):
    written.open(page, "frenzy")
    writer = ExpressionWriter(written.project.ruleset("frenzy").edition(), str)
    for text in [
        *expressions.FINITE_POOLS,
        "2d66",
        "1d4*1d6-1d3",
        "3d6/2",
        "max(1d4*3, 2d3)",
        "2d4!",
        "2d6!!kh1",
    ]:
        found = page.evaluate("critpressResolver.language.resultsOf", writer.value(parse_dice(text)))
        listed = list(full_distribution(parse_dice(text)).listed)
        assert found[:40] == listed[:40] if "!" in text else found == listed, text


def test_variants_in_play_together_with_house_inputs(tmp_path, page):
    settings = "in_play: {margin: {variants: [softer, cleave], set: {crit_on: 18, magic: +2}}}"
    compare(make_bench(tmp_path, {"settings.yaml": settings}, with_shipped=True), page, "margin")


@pytest.mark.parametrize(
    ("name", "settings", "faces"),
    [
        ("margin", {"bonus": 7, "ac": 15}, [20, 20, 9, 12, 5]),
        ("checklist", {"bonus": 3, "ac": 13, "target_tags": "armored,shield"}, [20, 0]),
        ("sixes", {"bonus": 3, "ac": 13, "potion": "yes"}, [14, 6, 5, 12, 3]),
    ],
)
def test_dice_entered_by_hand_match_the_command(shipped, page, run, name, settings, faces):
    pairs = [f"{key}={value}" for key, value in settings.items()]
    script = ",".join(map(str, faces))
    options = [f"--set={pair}" for pair in pairs]
    printed = json.loads(
        run("roll", name, "--project", shipped.root, *options, "--dice", script, "--json").stdout
    )
    shipped.open(page, name, "&".join(pairs))
    press(page, "Enter my dice")
    enter(page, *faces)
    assert shown_steps(page) == printed["steps"]
    assert page.inner_text(".resolver-figure b") == str(printed["damage"])


@pytest.mark.parametrize(
    ("written_as", "faces", "shown"),
    [
        ("2d6 + 1 + 1d4 + 1d6", [1, 2, 6, 4], "3d6+1d4+1 rolls 1, 2, 6, 4, for 14"),
        ("5 - 1d4", [2], "5−1d4 rolls 2, for 3"),
    ],
)
def test_like_dice_are_gathered_as_on_cards(tmp_path, page, run, written_as, faces, shown):
    bench = make_bench(tmp_path, {"systems/sum.yaml": f"rules: {{attack: {{damage: {written_as}}}}}"})
    press(bench.open(page, "sum"), "Enter my dice")
    enter(page, *faces)
    assert shown_steps(page)[0]["detail"] == shown
    assert shown in run("roll", "sum", "--project", tmp_path, "--dice", ",".join(map(str, faces))).stdout


def test_a_crit_after_counted_dice_asks_for_each_die(written, page):
    written.open(page, "pool", "size=2")
    press(page, "I rolled a crit")
    enter(page, 6, 6)
    press(page, "Keep the roll")
    enter(page, 2)
    assert page.inner_text(".resolver-figure b") == "8"


def test_a_vanishingly_rare_explosion_is_followed_to_its_end(written, page):
    script = iter([8, 8, *[4] * 17, 1])
    trace = written.project.ruleset("frenzy").edition().scene().roll(lambda pool: next(script, pool.faces[1]))
    written.open(page, "frenzy")
    press(page, "Enter my dice")
    for face in trace.faces:
        if page.locator(".resolver-options").count():
            press(page, "A light grip")
        enter(page, face)
    assert shown_steps(page) == lines_of(trace)
    assert page.inner_text(".resolver-figure b") == str(trace.damage)


def test_the_steps_match_in_another_language(shipped, page, monkeypatch):
    """Every phrase is marked, so one that the page words apart from the engine would differ."""
    phrases = runpy.run_path(ROOT / "scripts/phrases.py")["template"]()
    english = {each.id: each for each in phrases if each.id and isinstance(each.id, str)}
    known = {
        key: Phrase((key,), (), tuple(file for file, _ in each.locations)) for key, each in english.items()
    }
    monkeypatch.setattr("critpress.site.assets.catalogue", lambda: known)
    marked = {key: (f"«{key.rpartition('|')[2]}»",) for key in known} | {"dice|d": ("W",)}
    with speaking(Language("de", marked)):
        for name in ("checklist", "margin", "sixes"):
            compare(shipped, page, name)
