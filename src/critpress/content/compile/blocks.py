"""Blocks, their axes, and the layout that places them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from critpress import limits
from critpress.content.blocks import (
    MODES,
    PROJECT,
    Axis,
    Block,
    CardLayout,
    Kind,
    Layout,
    Placed,
    engine_blocks,
)
from critpress.content.schema.blocks import BlockSpec, CardSpec, LayoutSpec, PlacedSpec
from critpress.content.schema.systems import SystemSpec
from critpress.problems import Fault, Problems, Text, located, place_of, unknown
from critpress.rules import System, Wording, parse, parse_band
from critpress.rules.building import Constant, Expression, Scope, literal, parse_wording

EXAMPLE = "example"
_BUILT_IN: tuple[Kind, ...] = ("steps", "rulings", "in-play", "terms", "example")
_RANGE = re.compile(
    r"(?:(?:von|de) (?=-?\w))?(.*?\S)\s+(?:to|bis|à)\s+(\S.*?)(?:(?<=\S)\s+by\s+([1-9][0-9]{0,5}))?"
)


@dataclass
class BlockCompiler:
    system: System
    scope: Scope
    ac_range: Text
    problems: Problems

    def wording(self, text: Text) -> Wording:
        with self.problems.at(text.place):
            return parse_wording(text, lambda source: parse(source, self.scope))
        return literal(text)

    def figure(self, text: Text) -> Expression:
        with self.problems.at(text.place):
            return parse(text, self.scope)
        return Constant(True)

    def axes(self, raw: Any) -> tuple[Axis, ...]:
        if raw is None:
            return ()
        if raw == MODES:
            return (Axis(MODES, raw.place),)
        if not isinstance(raw, dict):
            raise Fault("an axis names an input and its values, as in {ac: 10 to 20}", place_of(raw))
        return tuple(self._axis(name, values) for name, values in raw.items())

    def _axis(self, name: Text, values: Any) -> Axis:
        names = [*self.system.inputs, *self.system.assigned]
        if name not in names:
            raise Fault(unknown("input", name, names), name.place)
        if isinstance(values, dict):
            return Axis(name, name.place, tuple((label, _joined(value)) for label, value in values.items()))
        if isinstance(values, list):
            return Axis(name, name.place, tuple(("", _joined(value)) for value in values))
        text = self.ac_range if name == self.system.roles.defense and values == PROJECT else values
        with located(text.place):
            if match := _RANGE.fullmatch(text) if len(text) <= limits.EXPRESSION_LENGTH else None:
                ends = parse(match[1], self.scope), parse(match[2], self.scope)
                return Axis(name, text.place, ends=ends, step=int(match[3] or 1))
            band = parse_band(text, zeros_are_top=False)
            if band.lo is None or band.hi is None:
                raise Fault("an axis needs both ends, as in '10 to 20'")
            return Axis(name, text.place, ends=(Constant(band.lo), Constant(band.hi)))

    def _one_axis(self, raw: Any) -> Axis | None:
        axes = self.axes(raw)
        if len(axes) > 1:
            raise Fault("an axis here varies one input; put the others under 'given'", axes[1].place)
        return axes[0] if axes else None

    def blocks(self, spec: SystemSpec) -> dict[str, Block]:
        """Each table, checklist, lookup and example is a block too, under its own name."""
        place = self.system.place
        found: dict[str, Block] = {kind: Block(kind, kind, place) for kind in _BUILT_IN}
        subjects: dict[Kind, Iterable[str]] = {
            "example": spec.examples,
            "lookup": self.system.lookups,
            "checklist": self.system.checklists,
            "table": self.system.tables,
        }
        for kind, names in subjects.items():
            found |= {
                name: Block(name, kind, place_of(name) if place_of(name).file else place, name)
                for name in names
            }
        for name, block in spec.blocks.items():
            found[name] = Block(name, "text", name.place)  # keeps its name known, should it be faulty
            with self.problems.at(name.place):
                found[name] = self._block(name, block, subjects)
        return found

    def _block(self, name: Text, spec: BlockSpec, subjects: Mapping[Kind, Iterable[str]]) -> Block:
        named: dict[Kind, object] = {
            "text": spec.text,
            "table": spec.table,
            "rolls": spec.rolls,
            "grid": spec.cell or spec.columns,
            "checklist": spec.checklist,
            "lookup": spec.lookup,
            "tracker": spec.tracker,
            "example": spec.example,
        }
        kinds = [kind for kind, given in named.items() if given]
        if len(kinds) != 1:
            raise Fault(
                "a block needs exactly one of text, table, rolls, cell, columns, "
                "checklist, lookup, tracker, example"
            )
        kind, subject = kinds[0], ""
        if (known := subjects.get("table" if kind == "rolls" else kind)) is not None:
            subject = str(named[kind])
            if subject not in known:
                raise Fault(
                    unknown("table" if kind == "rolls" else kind, subject, known), place_of(named[kind])
                )
        for key, text in spec.given.items():
            self.system.read(key, text)
        columns = [(self.wording(heading), self.wording(cell)) for heading, cell in spec.columns.items()]
        return Block(
            name,
            kind,
            name.place,
            subject,
            title=None if spec.title is None else self.wording(spec.title),
            intro=self.wording(spec.intro),
            note=self.wording(spec.note),
            ours=spec.ours,
            test=self.figure(spec.test) if spec.test else None,
            given=dict(spec.given.items()),
            each=self._one_axis(spec.each),
            down=self._one_axis(spec.down),
            across=self._one_axis(spec.across),
            text=self.wording(spec.text or spec.cell or Text("")),
            columns=tuple(columns or [(literal(heading), Wording()) for heading in spec.tracker]),
            lines=spec.lines,
            brief=spec.brief,
            key=spec.key,
            odds=spec.odds,
            sideways=spec.sideways,
        )

    def layout(self, spec: SystemSpec, blocks: Mapping[str, Block]) -> Layout:
        given = spec.layout or LayoutSpec.of()
        made = engine_blocks(self.system.place)
        known = {**made, **blocks}
        # What is looked up or added up comes before the roll that it feeds.
        references = [*self.system.lookups, *self.system.checklists, *self.system.tables]
        on_cards = [
            name
            for card in (given.weapon_card, given.character_card)
            if card
            for name in card.front + card.back
        ]
        rest = [
            *references,
            *(name for name in spec.blocks if name not in references and name not in on_cards),
        ]

        def named(names: Iterable[str] | None, default: Iterable[str | Block]) -> tuple[Block, ...]:
            if names is None:
                return tuple(each if isinstance(each, Block) else blocks[each] for each in default)
            for name in names:
                if name not in known:
                    self.problems.error(place_of(name), unknown("block", name, known))
            return tuple(known[name] for name in names if name in known)

        def placed(items: list[PlacedSpec] | None, default: Iterable[str | Block]) -> tuple[Placed, ...]:
            if items is None:
                return tuple(map(Placed, named(None, default)))
            for item in items:
                if not (item.block or item.unread):
                    self.problems.error(
                        item.place, "this names no block; write it as {block: steps, panel: 1}"
                    )
            return tuple(
                Placed(block, item.panel) for item in items if item.block for block in named([item.block], ())
            )

        def card(sides: CardSpec | None, default: CardLayout) -> CardLayout:
            return CardLayout(named(sides.front, ()), named(sides.back, ())) if sides else default

        for name in given.resolver or ():
            if name not in self.system.inputs:
                self.problems.error(name.place, unknown("input", name, self.system.inputs))
        glance, chances, lookups, tables, rolls, party = made.values()
        steps = replace(blocks["steps"], brief=True) if blocks["steps"].kind == "steps" else blocks["steps"]
        words = (steps, blocks["in-play"])
        leaner = (
            CardLayout((glance, chances), (*words, lookups, tables)),
            CardLayout((glance, *words), (lookups, tables, chances)),
            CardLayout((glance, *words), (lookups, tables)),
            CardLayout((glance,), (*words, lookups, tables)),
            CardLayout((glance, *words), (tables,)),
            CardLayout((glance, chances), (*words, lookups, rolls)),
            CardLayout((glance, rolls, *words), (lookups, chances)),
            CardLayout((glance, rolls, *words), (lookups,)),
            CardLayout((glance, rolls), (*words, lookups)),
            CardLayout((glance, chances), (*words, rolls)),
            CardLayout((glance, rolls, *words), (chances,)),
            CardLayout((glance, rolls), (*words, chances)),
            CardLayout((glance, rolls, chances), words),
            CardLayout((glance, rolls), words),
        )
        weapon_card = card(
            given.weapon_card, CardLayout((glance, *words, chances), (lookups, tables), leaner)
        )
        worked = [EXAMPLE] if spec.rules else []
        facts = [glance, chances] if spec.rules and not (self.system.tables and spec.steps) else []
        opening: list[str | Block] = ["steps", "in-play", *facts]
        how_to_crit: str | Block = "steps" if spec.trigger or spec.steps else glance
        return Layout(
            page=named(given.page, [*opening, *rest, *worked]),
            screen=placed(given.screen, [*opening, *rest]),
            players=placed(given.players, [how_to_crit, party, *worked, "terms"] if spec.rules else []),
            handout=named(given.handout, [*opening, *references, *worked, "terms"]),
            weapon_card=weapon_card,
            character_card=card(given.character_card, weapon_card),
            resolver=None if given.resolver is None else tuple(given.resolver),
        )


def _joined(value: Any) -> Text:
    items = value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) for item in items):
        raise Fault("each value of an axis is a number, dice, a word or a list of tags", place_of(value))
    return Text.at(", ".join(items), place_of(value))
