"""These blocks are words: the steps, the variants in play, rulings, terms, an example and free text."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import zip_longest

from markupsafe import Markup

from critpress.analysis.evidence import example_trace
from critpress.content.catalogue import Term
from critpress.content.edition import Example
from critpress.problems import Fault, Text
from critpress.rules import CRIT, Figures, Scene, System, Trace, TraceLine, random_faces
from critpress.rules.building import Damage, Name, Set
from critpress.views.blocks.context import Context
from critpress.views.data import EMPTY, BlockView, Item
from critpress.words import say, say_html

_SEEDS = 3000
_SHORT_TRACE = 14


def text_view(context: Context) -> BlockView:
    wording = context.block.text
    text = Text.at(wording.fill(Figures(context.scene)), wording.place)
    return BlockView(context.block.id, "text", prose=context.renderer.document([text]))


def steps_view(context: Context) -> BlockView:
    items = tuple(
        Item("step", Markup(number), context.filled(step))
        for number, step in enumerate(context.edition.steps, 1)
    )
    if context.block.brief:  # on a card that has already said when it crits
        return BlockView("steps", "own-steps", items=items)
    trigger = context.filled(context.edition.trigger)
    return BlockView("steps", "steps", say_html("How it works"), intro=trigger, items=items)


def in_play_view(context: Context) -> BlockView:
    edition = context.edition
    items = [
        Item("variant", context.inline(each.title), context.inline(each.text), each.ours)
        for each in edition.variants
    ]
    if changed := [name for name in edition.house_inputs if name in edition.system.inputs]:
        inputs = context.inline(edition.describe(context.scene, changed) + ".")
        items.append(Item("variant", say_html("At this table"), inputs))
    return BlockView("in-play", "in-play", say_html("In play"), items=tuple(items))


def rulings_view(context: Context) -> BlockView:
    items = tuple(Item("ruling", EMPTY, context.filled(text)) for text in context.edition.rulings.values())
    return BlockView("rulings", "rulings", say_html("Rulings"), items=items)


def terms_used(terms: Iterable[Term], text: str) -> list[Term]:
    return [term for term in terms if term_pattern(term).search(text)]


def term_pattern(term: Term) -> re.Pattern[str]:
    """It matches the term as a whole word. An abbreviation must be in its own capitals."""
    spellings = [re.escape(word) if word.isupper() else f"(?i:{re.escape(word)})" for word in term.spellings]
    return re.compile(rf"(?<!\w)(?:{'|'.join(spellings)})(?!\w)")


def terms_view(context: Context, text: str) -> BlockView:
    used = terms_used(context.renderer.project.glossary.values(), text)
    items = tuple(Item("term", context.inline(term.name), context.inline(term.text)) for term in used)
    return BlockView("terms", "terms", say_html("Terms"), items=items)


def example_view(context: Context) -> BlockView:
    """The author's example is used if its dice still fit the rules in play. If not, one is rolled."""
    edition = context.edition
    named = edition.examples.get(context.block.subject)
    written = [named] if named else [each for each in edition.examples.values() if each.text and each.dice]
    written = [
        each for each in written if set(each.variants) <= set(edition.system.variants) or each is named
    ]
    scene, trace, intro = context.scene, None, EMPTY
    for example in written[:1]:
        with suppress(Fault):
            scene = edition.scene().typed(dict(example.given.items()))
            trace, intro = _authored(context.at(scene), example)
    if trace is None:
        trace = _rolled(scene)
        inputs = context.edition.describe(scene, scene.telling_inputs())
        intro = context.inline(say("With {inputs}.", inputs=inputs)) if inputs else EMPTY
    lines = _unrepeated(scene.system, trace.lines)
    items = [Item(line.kind, context.inline(line.label), context.inline(line.detail)) for line in lines]
    if edition.system.deals_damage:
        items.append(Item("total", say_html("Total damage"), Markup(trace.damage)))
    return BlockView(
        context.block.id, "example", say_html("Example"), intro=intro, items=_run_together(items)
    )


def _authored(context: Context, example: Example) -> tuple[Trace | None, Markup]:
    trace = example_trace(context.scene, example)
    shows_a_crit = (
        CRIT in trace.marks or CRIT not in context.edition.system.marks or bool(context.block.subject)
    )
    return (trace if shows_a_crit else None), context.filled(example.text)


def _rolled(scene: Scene) -> Trace:
    """The first short roll that crits is taken, or failing that, the first roll."""
    for seed in range(_SEEDS if CRIT in scene.system.marks else 0):
        trace = scene.roll(random_faces(seed))
        if CRIT in trace.marks and len(trace.lines) <= _SHORT_TRACE:
            return trace
    return scene.roll(random_faces(0))


def _unrepeated(system: System, lines: list[TraceLine]) -> list[TraceLine]:
    """A value that is worked out only to be dealt at once is said once, as the damage."""
    amounts = (step.amount for step in system.steps if isinstance(step, Damage))
    dealt = {amount.name for amount in amounts if isinstance(amount, Name)}
    labels = {step.label for step in system.steps if isinstance(step, Set) and step.name in dealt}
    if any(line.kind == "row" for line in lines):  # whose own words tell of its effects
        lines = [line for line in lines if line.kind != "effect"]
    return [
        line
        for line, after in zip_longest(lines, lines[1:])
        if not (
            line.kind == "set"
            and line.label in labels
            and after
            and after.kind == "damage"
            and after.detail.startswith(line.detail)
        )
    ]


def _run_together(items: list[Item]) -> tuple[Item, ...]:
    """Each roll gets a line, with what follows from it run on after, as a rulebook would set it."""
    lines: list[Item] = []
    for at, item in enumerate(items):
        if item.kind == "mark" and at + 1 < len(items) and items[at + 1].kind == "mark":
            continue
        if not lines or item.kind in ("roll", "total", "choice"):
            lines.append(item)
            continue
        words = item.html if item.kind == "row" else Markup(": ").join(filter(None, (item.label, item.html)))
        words = Markup("<strong>{}</strong>").format(words) if item.kind in ("mark", "damage") else words
        before = lines[-1]
        stop = "" if before.html.striptags().endswith((".", "!", "?")) else "."
        lines[-1] = Item(before.kind, before.label, Markup("{}{} {}").format(before.html, stop, words))
    return tuple(lines)
