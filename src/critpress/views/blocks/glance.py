"""These blocks need no writing: when an attack crits and for how much, its chances, and the party."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from critpress.analysis.defaults import never_crits
from critpress.analysis.glance import (
    Glance,
    Odds,
    after_a_hit,
    assumptions,
    attacks_a_turn,
    bearing,
    chance_of,
    glance,
    is_heavy,
    odds_of_mark,
    usual_axis,
)
from critpress.content.blocks import Axis
from critpress.rules import (
    CRIT,
    HIT,
    Band,
    NotReached,
    Way,
    bands_text,
    die_text,
    gathered,
    show,
    span,
)
from critpress.rules.building import names_in
from critpress.rules.figures import percent
from critpress.views.blocks.context import Context, Point
from critpress.views.blocks.own_tables import rolls_to_make
from critpress.views.blocks.subject import armed, made_up, of_attackers
from critpress.views.data import EMPTY, BlockView, Cell, Column, Grid, GridRow
from critpress.words import say, say_html

_MOST_CHOICES = 3


def glance_view(context: Context) -> BlockView:
    edition, scene, subject = context.edition, context.scene, context.subject
    facts = glance(scene, subject.open)
    lines, intro = [], EMPTY
    if subject.is_card and never_crits(edition, scene, subject.open):
        intro = say_html("This attack never crits under these rules.")
    else:
        # With no wielder, the trigger may speak of someone whom the rolls do not fit.
        if subject.is_card and not (facts.only_those and subject.is_wielded):
            intro = context.filled(edition.trigger)
        if facts.crit_rolls:
            rolls = _on_dice(facts.crit_rolls, facts)
            lines.append((say("heading|Crits on") if facts.only_those else say("Always crits on"), rolls))
        if facts.crit_chance is not None:
            label = say("At least one crit") if facts.only_those else say("Crit chance")
            lines.append((label, f"**{percent(facts.crit_chance)}**"))
    if facts.hits:
        # A crit's chance differs from that of its rolls only where the roll is made more than once.
        is_repeated = facts.only_those and facts.crit_chance is not None
        if facts.hits.rolls and subject.is_wielded and not is_repeated:
            lines.append((say("heading|Hits on"), _on_dice(facts.hits, facts)))
        elif (chance := chance_of(scene, HIT)) is not None:
            lines.append((say("At least one hit") if is_repeated else say("Hit chance"), percent(chance)))
    if edition.system.deals_damage:
        lines += [(say("Crit damage"), _damage(facts.crit)), (say("Ordinary hit"), _damage(facts.hit))]
        if spent := after_a_hit(scene):
            later = glance(spent, subject.open)
            lines += [
                (say("Crit, after a hit this turn"), _damage(later.crit)),
                (say("Hit, after a hit this turn"), _damage(later.hit)),
            ]
    if attacks := _attacks(context):
        lines.append((say("Attacks a turn"), say("{number} (chances are for the first)", number=attacks)))
    rows = tuple(GridRow(tuple(Cell(context.inline(text)) for text in line)) for line in lines if line[1])
    if not rows:
        return BlockView("glance", "glance", intro=intro)
    title = EMPTY if subject.is_card else say_html("At a glance")
    grid = Grid((Column("text"), Column("text")), rows)
    return BlockView(
        "glance",
        "glance",
        title,
        intro=intro,
        grid=grid,
        note=_rests_on(context, facts.rests_on, with_damage=True),
    )


def _on_dice(odds: Odds, facts: Glance) -> str:
    rolls, dice = f"**{bands_text(odds.rolls)}**", die_text(facts.dice)
    return say("{rolls} on {dice} ({chance})", rolls=rolls, dice=dice, chance=percent(odds.chance))


def _attacks(context: Context) -> str:
    """Modes that differ only in their number of attacks all say the same, and so share one glance."""
    modes, names = context.subject.modes, bearing(context.scene, with_damage=True)
    counts = {name: attacks_a_turn(scene) for name, scene in modes}
    if len(set(counts.values())) > 1 and all(
        scene.starting[name] == context.scene.starting[name]
        for _, scene in modes
        for name in names.intersection(scene.system.inputs)
    ):
        return ", ".join(f"{name}: **{count}**" for name, count in counts.items())
    return f"**{count}**" if (count := attacks_a_turn(context.scene)) > 1 else ""


def _circumstances(context: Context, with_damage: bool) -> list[str]:
    """No attacker gives these amounts, such as cover, and they stand at 0 until the fight says otherwise."""
    scene, system = context.scene, context.edition.system
    names = (
        bearing(scene, with_damage) - of_attackers(context.renderer.project) - {*scene.given, *system.roles}
    )
    return [
        name
        for name in scene.direct_inputs()
        if name in names
        and system.inputs[name].kind == "number"
        and not (system.inputs[name].signed or scene.starting[name] or names_in(system.inputs[name].default))
    ]


def _rests_on(
    context: Context, names: Iterable[str], with_damage: bool, shown: Collection[str] = ()
) -> Markup:
    """A switch that is off, or a modifier of 0, goes without saying."""
    scene, roles = context.scene, context.edition.system.roles
    telling = {*scene.telling_inputs(), roles.target_tags}
    stated = telling.intersection(names).union(_circumstances(context, with_damage)).difference(shown)
    inputs = context.edition.describe(scene, [name for name in scene.direct_inputs() if name in stated])
    return context.inline(say("Figures are for {inputs}.", inputs=inputs)) if inputs else EMPTY


def _damage(ways: Collection[Way], is_table_said: bool = False) -> str:
    """The dice are given as they are rolled. Where earlier rolls change them, the range is given."""
    if not ways:
        return ""
    amounts = sorted({gathered(way.damage) for way in ways}, key=lambda each: (span(each), str(each)))
    by_table = any(way.table_deals for way in ways)
    if by_table and amounts == [0]:
        return say("damage|see the table")
    low, high = min(span(each)[0] for each in amounts), max(span(each)[1] for each in amounts)
    text = Band(int(max(low, 0)), None if math.isinf(high) else int(max(high, 0))).pretty()
    thrown = {way.thrown for way in ways}
    if len(thrown) == 1 and len(dice := thrown.pop()) == 1:
        roll = f"**{show(gathered(dice[0]))}**"
        if math.isinf(high):
            text = say("damage|from a roll of {dice}", dice=roll)
        else:
            text = say("{damage}, from a roll of {dice}", damage=text, dice=roll)
    elif len(amounts) == 1 or (
        len(amounts) <= _MOST_CHOICES
        and not math.isinf(high)
        and not all(type(each) is int for each in amounts)
    ):
        text = " / ".join(f"**{show(each)}**" for each in amounts)
    else:
        text = f"**{text}**"
    if by_table and not is_table_said:
        return say("{damage}, plus any from the table", damage=text)
    return text


def chances_view(context: Context) -> BlockView:
    """The chances go by the target's defense, and by skill too where the attacker is not known."""
    edition, scene, roles = context.edition, context.scene, context.edition.system.roles
    heavy, unknown = is_heavy(scene), context.subject.open
    across = None if heavy or roles.skill not in unknown else usual_axis(edition, scene, roles.skill, 5)
    most = 6 if heavy or (across and context.subject.is_card) else 11
    down = usual_axis(edition, scene, roles.defense, most)
    if down and roles.defense not in bearing(scene, with_damage=False):  # it only stops damage
        others = (usual_axis(edition, scene, name, most) for name in _circumstances(context, False))
        down = next(filter(None, others), down)
    if down is None:
        down, across = across, None
    marks = [mark for mark in (HIT, CRIT) if mark in edition.system.marks]
    if down is None or not marks:
        raise NotReached("no chance turns on a skill or a defense")
    lines = list(context.points(down))
    if across:
        title, columns, body = _by_skill(context, lines, across, marks)
    else:
        title, columns, body = _by_mark(context, lines, marks)
    rows = [
        GridRow(
            (Cell(_spanning([line for line, _ in alike])), *(Cell(context.inline(text)) for text in cells))
        )
        for cells, alike in groupby(zip(lines, body, strict=True), key=lambda pair: pair[1])
    ]
    over = (context.heading(across), len(columns)) if across else (EMPTY, 0)
    grid = Grid((Column("key", context.heading(down)), *columns), tuple(rows), *over)
    shown = {down.name, across.name if across else ""}
    rest = assumptions(scene, set(unknown) - shown, with_damage=False)
    return BlockView(
        "chances", "chances", title, grid=grid, note=_rests_on(context, rest, with_damage=False, shown=shown)
    )


def _spanning(lines: list[Point]) -> Markup:
    """Plain numbers take a dash, as rolls do. Beside a sign, a dash would read as a minus."""
    first, last = lines[0].one_line, lines[-1].one_line
    if len(lines) == 1:
        return first
    if first.isdigit() and last.isdigit():
        return first + "–" + last
    return say_html("{least} to {most}", least=first, most=last)


_Chances = tuple[Markup, list[Column], list[list[str]]]


def _by_mark(context: Context, lines: list[Point], marks: list[str]) -> _Chances:
    columns, texts = [], []
    for mark in marks:
        odds = [odds_of_mark(line.scene, mark) for line in lines]
        if not all(odds):
            raise NotReached("these rules have no odds")
        found = [each for each in odds if each]
        if len(set(found)) == 1:  # the glance gives what does not change
            continue
        if any(each.rolls for each in found) and all(each.rolls or not each.chance for each in found):
            columns.append(say_html("heading|Hits on") if mark == HIT else say_html("heading|Crits on"))
            texts.append([_with_rolls(each) for each in found])
        else:
            columns.append(say_html("Hit chance") if mark == HIT else say_html("Crit chance"))
            texts.append([percent(each.chance) for each in found])
    if not columns:
        raise NotReached("the chances are the same against any defense")
    title = EMPTY if context.subject.is_card else say_html("Chances")
    return (
        title,
        [Column("number", each) for each in columns],
        [list(line) for line in zip(*texts, strict=True)],
    )


def _with_rolls(odds: Odds) -> str:
    return f"**{bands_text(odds.rolls)}** ({percent(odds.chance)})" if odds.rolls else say("never")


def _by_skill(context: Context, lines: list[Point], across: Axis, marks: list[str]) -> _Chances:
    """The grid has room for one chance: a crit's, or a hit's if a crit's is the same throughout."""
    for mark in reversed(marks):
        odds = [
            [odds_of_mark(at.scene, mark) for at in context.at(line.scene).points(across)] for line in lines
        ]
        body = [[percent(each.chance) if each else "" for each in line] for line in odds]
        if len({text for line in body for text in line}) > 1:
            title = say_html("Hit chance") if mark == HIT else say_html("Crit chance")
            return title, [Column("number", point.label) for point in context.points(across)], body
    raise NotReached("the chances are the same for everyone")


class _Attack(NamedTuple):
    name: str
    facts: Glance
    in_a_turn: int
    tables: str


def party_view(context: Context) -> BlockView:
    """Each member's attack has a line. What every line would repeat is said once, and no column is empty."""
    edition, project, attacks, notes = context.edition, context.renderer.project, [], []
    for member in project.party.values():
        for held in member.weapons:
            subject = armed(project, edition, held.modes, wielded=True)
            for mode, (_, scene) in zip(held.modes, subject.modes, strict=True):
                if not any(edition.system.roles.own(name) in edition.system.inputs for name in mode.inputs):
                    continue
                facts, here = glance(scene, subject.open), replace(context, subject=subject, scene=scene)
                name = ", ".join(
                    filter(None, [f"**{member.name}**", held.name if held.weapon else "", mode.name])
                )
                tables = "; ".join(f"{titles}: {roll}" for roll, titles in rolls_to_make(here).items())
                attacks.append(_Attack(name, facts, attacks_a_turn(scene), tables))
                assumed = (each for each in made_up(project, edition, scene) if each not in subject.open)
                stated = [*facts.rests_on, *assumed, *_circumstances(here, with_damage=True)]
                notes += [edition.describe(scene, [each]) for each in stated]
    # Someone who cannot crit needs no table, and so does not make the others' differ.
    rolled = [each.tables for each in attacks if each.tables or each.facts.crit]
    shared = rolled[0] if len(rolled) > 1 and len(set(rolled)) == 1 else ""
    columns = [
        (say("Attacker"), [each.name for each in attacks]),
        (say("mark|Crit"), [_crit_in_brief(each.facts) for each in attacks]),
    ]
    if any(each.in_a_turn > 1 for each in attacks):
        columns.insert(1, (say("Attacks a turn"), [str(each.in_a_turn) for each in attacks]))
    crits = [each.facts.crit for each in attacks]
    is_added = edition.system.deals_damage and _table_adds_to_all(crits)
    if edition.system.deals_damage:
        columns.append((say("Ordinary hit"), [_damage(each.facts.hit) for each in attacks]))
        columns.append((say("Crit damage"), [_damage(ways, is_added) for ways in crits]))
    if not shared:
        columns.append((say("Table"), [each.tables for each in attacks]))
    kept = {heading: texts for heading, texts in columns if any(texts)}
    if len(kept) < 2 and not shared:
        raise NotReached("the party has no numbers under these rules")
    grid = Grid(
        tuple(Column("text", context.inline(heading)) for heading in kept),
        tuple(
            GridRow(tuple(Cell(context.inline(text)) for text in line))
            for line in zip(*kept.values(), strict=True)
        ),
    )
    inputs = ", ".join(dict.fromkeys(notes))
    sentences = [
        shared and f"{shared}.",
        say("Add any damage from the table to a crit’s.") if is_added else "",
        say("Each line is for the first attack of a turn.") if edition.system.turn else "",
        inputs and say("Where not given, figures are for {inputs}.", inputs=inputs),
    ]
    note = context.inline(" ".join(filter(None, sentences)))
    return BlockView("party", "party", say_html("Party"), grid=grid, note=note)


def _crit_in_brief(facts: Glance) -> str:
    if facts.crit_rolls and facts.only_those:
        return _with_rolls(facts.crit_rolls)
    return "" if facts.crit_chance is None else percent(facts.crit_chance)


def _table_adds_to_all(lines: list[frozenset[Way]]) -> bool:
    added = [_damage(ways) != _damage(ways, is_table_said=True) for ways in lines if ways]
    return len(added) > 1 and all(added)
