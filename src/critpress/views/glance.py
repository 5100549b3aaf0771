"""These blocks need no writing: when an attack crits and for how much, its chances, and the party."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import groupby, zip_longest

from markupsafe import Markup

from critpress.analysis.defaults import is_made_up, never_crits
from critpress.analysis.glance import (
    Glance,
    Odds,
    after_a_hit,
    assumptions,
    attacks_a_turn,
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
    Scene,
    Way,
    bands_text,
    die_text,
    gathered,
    show,
    span,
)
from critpress.rules.figures import percent
from critpress.views.context import Context, Point
from critpress.views.data import EMPTY, BlockView, Cell, Column, Grid, GridRow
from critpress.views.own_tables import rolls_to_make
from critpress.views.subject import armed
from critpress.words import say, say_html

_MOST_CHOICES, _LONG = 3, 6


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
            rolls = say(
                "{rolls} on {dice} ({chance})",
                rolls=f"**{bands_text(facts.crit_rolls.rolls)}**",
                dice=die_text(facts.dice),
                chance=percent(facts.crit_rolls.chance),
            )
            lines.append((say("heading|Crits on") if facts.only_those else say("Always crits on"), rolls))
        if facts.crit_chance is not None:
            label = say("At least one crit") if facts.only_those else say("Crit chance")
            lines.append((label, f"**{percent(facts.crit_chance)}**"))
    if facts.hit_chance is not None:
        # A crit's chance differs from that of its rolls only where the roll is made more than once.
        is_repeated = facts.only_those and facts.crit_chance is not None
        lines.append(
            (say("At least one hit") if is_repeated else say("Hit chance"), percent(facts.hit_chance))
        )
    if edition.system.deals_damage:
        lines += [(say("Crit damage"), _damage(facts.crit)), (say("Ordinary hit"), _damage(facts.hit))]
        if spent := after_a_hit(scene):
            later = glance(spent, subject.open)
            lines += [
                (say("Crit, after a hit this turn"), _damage(later.crit)),
                (say("Hit, after a hit this turn"), _damage(later.hit)),
            ]
    if (attacks := attacks_a_turn(scene)) > 1:
        lines.append(
            (say("Attacks a turn"), say("{number} (chances are for the first)", number=f"**{attacks}**"))
        )
    rows = tuple(GridRow(tuple(Cell(context.inline(text)) for text in line)) for line in lines if line[1])
    if not rows:
        return BlockView("glance", "glance", intro=intro)
    title = EMPTY if subject.is_card else say_html("At a glance")
    grid = Grid((Column("text"), Column("text")), rows)
    return BlockView(
        "glance", "glance", title, intro=intro, grid=grid, note=_rests_on(context, facts.rests_on)
    )


def _rests_on(context: Context, names: Iterable[str]) -> Markup:
    """A switch that is off, or a modifier of 0, goes without saying."""
    scene, roles = context.scene, context.edition.system.roles
    telling = {*scene.telling_inputs(), roles.target_tags}
    inputs = context.edition.describe(scene, [name for name in names if name in telling])
    return context.inline(say("Figures are for {inputs}.", inputs=inputs)) if inputs else EMPTY


def _damage(ways: Collection[Way]) -> str:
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
    return say("{damage} and any from the table", damage=text) if by_table else text


def chances_view(context: Context) -> BlockView:
    """The chances go by the target's defense, and by skill too where the attacker is not known."""
    edition, scene, roles = context.edition, context.scene, context.edition.system.roles
    heavy, unknown = is_heavy(scene), context.subject.open
    across = None if heavy or roles.skill not in unknown else usual_axis(edition, scene, roles.skill, 5)
    down = usual_axis(
        edition, scene, roles.defense, 6 if heavy or (across and context.subject.is_card) else 11
    )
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
    if len(columns) == 1 and len(rows) > _LONG:
        grid = _in_halves(grid)
    shown = {down.name, across.name if across else ""}
    rest = assumptions(scene, set(unknown) - shown, with_damage=False)
    return BlockView("chances", "chances", title, grid=grid, note=_rests_on(context, rest))


def _in_halves(grid: Grid) -> Grid:
    half = (len(grid.rows) + 1) // 2
    pairs = zip_longest(grid.rows[:half], grid.rows[half:], fillvalue=GridRow((Cell(), Cell())))
    return Grid(grid.columns * 2, tuple(GridRow(left.cells + right.cells) for left, right in pairs))


def _spanning(lines: list[Point]) -> Markup:
    if len(lines) == 1:
        return lines[0].one_line
    return say_html("{least} to {most}", least=lines[0].one_line, most=lines[-1].one_line)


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


def party_view(context: Context) -> BlockView:
    """Each member's attack has a line. A column that nobody needs is left out."""
    edition, lines, notes = context.edition, [], []
    for member in context.renderer.project.party.values():
        for held in member.weapons:
            subject = armed(context.renderer.project, edition, held.modes, wielded=True)
            for mode, (_, scene) in zip(held.modes, subject.modes, strict=True):
                if not any(edition.system.roles.own(name) in edition.system.inputs for name in mode.inputs):
                    continue
                facts = glance(scene, subject.open)
                name = ", ".join(
                    filter(None, [f"**{member.name}**", held.name if held.weapon else "", mode.name])
                )
                tables = rolls_to_make(replace(context, subject=subject, scene=scene))
                lines.append(
                    [
                        name,
                        *_in_brief(facts, scene),
                        "; ".join(f"{titles}: {roll}" for roll, titles in tables.items()),
                    ]
                )
                made_up = [name for name in scene.direct_inputs() if is_made_up(edition, scene, name)]
                stated = dict.fromkeys(
                    [*facts.rests_on, *(each for each in made_up if each not in subject.open)]
                )
                notes += [edition.describe(scene, [each]) for each in stated]
    headings = [say("Attacker"), say("mark|Crit"), say("Ordinary hit"), say("Crit damage"), say("Table")]
    kept = [at for at in range(len(headings)) if any(line[at] for line in lines)]
    if len(kept) < 2:
        raise NotReached("the party has no numbers under these rules")
    columns = tuple(Column("text", context.inline(headings[at])) for at in kept)
    rows = tuple(GridRow(tuple(Cell(context.inline(line[at])) for at in kept)) for line in lines)
    inputs = ", ".join(dict.fromkeys(notes))
    note = inputs and say("Where not given, figures are for {inputs}.", inputs=inputs)
    if edition.system.turn:
        note = " ".join(filter(None, [say("Each line is for the first attack of a turn."), note]))
    return BlockView("party", "party", say_html("Party"), grid=Grid(columns, rows), note=context.inline(note))


def _in_brief(facts: Glance, scene: Scene) -> list[str]:
    crit = "" if facts.crit_chance is None else percent(facts.crit_chance)
    if facts.crit_rolls and facts.only_those:
        crit = _with_rolls(facts.crit_rolls)
    return [crit, *(_damage(ways) if scene.system.deals_damage else "" for ways in (facts.hit, facts.crit))]
