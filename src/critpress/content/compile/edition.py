"""A system's YAML, with variants laid over it, as an `Edition`."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any, Literal

from critpress.content.compile.blocks import BlockCompiler
from critpress.content.compile.system import SharedTables, compile_system
from critpress.content.edition import Claim, Edition, Example, Ruleset, Variant
from critpress.content.merge import merged
from critpress.content.schema.settings import InPlaySpec, SettingsSpec
from critpress.content.schema.systems import ClaimSpec, SystemSpec
from critpress.content.schema.tables import TableSpec
from critpress.problems import Fault, Problems, Text, place_of, unknown
from critpress.rules import System, as_label
from critpress.rules.building import check_loops, check_tables, figure_scope

_RULES_KEYS = {"inputs", "values", "lookups", "checklists", "rules", "tables", "turn"}


@dataclass
class RulesetMaker:
    settings: SettingsSpec
    shared: SharedTables
    problems: Problems

    def system(self, name: str, file: str, raw: Any) -> Ruleset:
        spec = SystemSpec.read(raw, self.problems)
        variants = {
            key: Variant(
                key, given.title or as_label(key), given.text, given.ours, tuple(given.excludes), key.place
            )
            for key, given in spec.variants.items()
        }
        for other in (other for variant in spec.variants.values() for other in variant.excludes):
            if other not in variants:
                self.problems.error(other.place, unknown("variant", other, variants))
        in_play = self.settings.in_play.get(Text(name)) or InPlaySpec.of()

        def make(chosen: tuple[Variant, ...]) -> Edition:
            changed = raw
            for variant in chosen:
                if changes := spec.variants[Text(variant.id)].changes:
                    changed = merged(changed, changes, self.problems)
            varied = SystemSpec.read(changed, self.problems) if chosen else spec
            edition = self._edition(ruleset, varied, chosen, in_play)
            return replace(edition, without_crits=self._without_crits(ruleset, changed, varied.without_crits))

        claimed = tuple(tuple(claim.variants) for claim in spec.claims.values())
        ruleset = Ruleset(
            name,
            "system",
            file,
            dict(variants.items()),
            tuple(in_play.variants),
            make,
            [self.settings, raw],
            claimed,
        )
        return ruleset

    def table(self, name: str, kind: Literal["table", "page-table"], spec: TableSpec) -> Ruleset:
        title = spec.title or Text(as_label(name))
        system = SystemSpec.of(
            place=spec.place, title=title, icon=spec.icon, tables={Text.at(name, spec.place): spec}
        )
        in_play = self.settings.in_play.get(Text(name)) or InPlaySpec.of()
        ruleset: Ruleset = Ruleset(
            name,
            kind,
            spec.place.file,
            {},
            (),
            lambda _: self._edition(ruleset, system, (), in_play),
            [self.settings, spec],
        )
        return ruleset

    def _shared_with(self, ruleset: Ruleset) -> SharedTables:
        """The only way to a plain table, so that none can be read without counting among the sources."""

        return SharedTables(
            self.shared.names, lambda name: ruleset.tables_read.setdefault(name, self.shared.read(name))
        )

    def _edition(
        self, ruleset: Ruleset, spec: SystemSpec, variants: tuple[Variant, ...], in_play: InPlaySpec
    ) -> Edition:
        problems = self.problems
        before = problems.error_count
        system, scope = compile_system(
            ruleset.id, spec, self._shared_with(ruleset), problems, plain=ruleset.kind != "system"
        )
        system = replace(
            system,
            variants=tuple(variant.id for variant in variants),
            with_variants=lambda names: _runnable(ruleset.edition(names)),
        )
        check_loops(system, problems)
        runnable = problems.error_count == before and not spec.unread & _RULES_KEYS
        check_tables(system, problems)

        # A table that a plain one leads to has a page and a place in print of its own.
        own = {
            name: table
            for name, table in system.tables.items()
            if name == ruleset.id or (ruleset.kind == "system" and not table.column_of)
        }
        shown = replace(system, tables=own)
        compiler = BlockCompiler(shown, figure_scope(scope), self.settings.armor_class.range, problems)
        blocks = compiler.blocks(spec)
        claims = {}
        for name, claim in spec.claims.items():
            with problems.at(name.place):
                # Written for other variants, its names may not exist here.
                if set(claim.variants) == set(system.variants):
                    claims[str(name)] = _claim(name, claim, compiler)
        examples = {
            str(name): Example(
                name,
                compiler.wording(each.text),
                tuple(each.variants),
                each.given,
                tuple(each.dice),
                each.expect,
                name.place,
            )
            for name, each in spec.examples.items()
        }
        # Only a layout that is typed can have faults, and a table in a page needs none.
        lay_out = cache(partial(compiler.layout, spec, blocks))
        if spec.layout:
            lay_out()
        return Edition(
            ruleset,
            runnable,
            self.settings.armor_class,
            system,
            compiler.scope,
            variants,
            in_play.set,
            summary=compiler.wording(spec.summary),
            credit=spec.credit,
            icon=spec.icon,
            stats=None if spec.stats is None else compiler.wording(spec.stats),
            trigger=compiler.wording(spec.trigger),
            steps=tuple(map(compiler.wording, spec.steps)),
            rulings={name: compiler.wording(text) for name, text in spec.rulings.items()},
            blocks=blocks,
            lay_out=lay_out,
            examples=examples,
            claims=claims,
        )

    def _without_crits(self, ruleset: Ruleset, raw: Any, changes: Any) -> System | None:
        if changes is None:
            return None
        if not isinstance(changes, dict):
            message = "without_crits needs changes to the system below it, such as 'rules:'"
            self.problems.error(place_of(changes), message)
            return None
        before = self.problems.error_count
        spec = SystemSpec.read(merged(raw, changes, self.problems), self.problems)
        system, _ = compile_system(ruleset.id, spec, self._shared_with(ruleset), self.problems)
        check_loops(system, self.problems)
        return system if self.problems.error_count == before else None


def _runnable(edition: Edition) -> System:
    if not edition.runnable:
        raise Fault("this variant has errors of its own; mend those first")
    return edition.system


def _claim(name: Text, spec: ClaimSpec, compiler: BlockCompiler) -> Claim:
    if not (spec.text and spec.test):
        raise Fault("a claim needs 'text', and a 'test' such as 'chance(crit) <= 5%'")
    test, show = compiler.figure(spec.test), compiler.wording(spec.show)
    return Claim(
        name,
        spec.text,
        tuple(spec.variants),
        spec.given,
        compiler.axes(spec.over),
        test,
        show,
        spec.holds,
        name.place,
    )
