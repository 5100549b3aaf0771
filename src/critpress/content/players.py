"""The project as players get it. Secrets are taken out here, so no later step can give one away."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from critpress.content.edition import Ruleset
from critpress.content.files import Folder, slug
from critpress.content.project import LISTED_PIECES, Project, read_catalogues
from critpress.content.schema.settings import DeckSpec, DocumentSpec, SettingsSpec
from critpress.content.secrets import is_secret_file, unmarked
from critpress.problems import Fault, Problems
from critpress.rules.building import RollOn, UseRow
from critpress.words import speaking

_WIKI_LINK = re.compile(r"\[\[(?:[^][|#]*/)?([^][|#/]+)")  # shown as typed, which would give the name away


class _PublicFolder(Folder):
    def content_path(self, name: str) -> Path:
        path = super().content_path(name)
        if is_secret_file(path.relative_to(self.path("content")).as_posix()):
            raise Fault(
                f"'{path.name}' is secret, as its name or its folder's starts with _, and this would publish "
                "it; rename it, or make this secret too"
            )
        return path


def for_players(whole: Project, problems: Problems) -> Project:
    pages = {name: page for name, page in whole.pages.items() if page.file not in whole.secret_files}
    rulesets = {name: each for name, each in whole.rulesets.items() if each.file not in whole.secret_files}
    for ruleset in rulesets.values():
        with problems.at(whole.settings.place):
            _refuse_secret_tables(ruleset, whole.secret_files, problems)
    # Their faults are already reported, and a secret weapon simply leaves its carrier's hands.
    typed = {name: unmarked(entries) for name, entries in whole.typed_catalogues.items()}
    with speaking(whole.language):
        catalogues = read_catalogues(typed, Problems())
    public = replace(
        whole,
        folder=_PublicFolder(whole.folder.root),
        rulesets=rulesets,
        pages=pages,
        **catalogues,
    )
    public = replace(public, left_out=_left_out(whole, public))
    for line in (line for page in pages.values() for line in page.lines if "[[" in line):
        for link in _WIKI_LINK.finditer(line):
            with problems.at(line.place.shifted(link.start())):
                public.refuse_secret(link[1].strip(), "page", "table", "system", "foe")
    public = replace(public, settings=_public_settings(whole, public))
    return replace(public, left_out=_left_out(whole, public))


def _left_out(whole: Project, public: Project) -> dict[str, set[str]]:
    kept = public.names()
    return {kind: names for kind, everything in whole.names().items() if (names := everything - kept[kind])}


def _refuse_secret_tables(ruleset: Ruleset, secret_files: Iterable[str], problems: Problems) -> None:
    what = "system" if ruleset.kind == "system" else "table"
    for system in (each.system for each in ruleset.editions()):
        for step in system.steps:
            if isinstance(step, RollOn | UseRow) and system.tables[step.table].place.file in secret_files:
                problems.error(
                    step.place,
                    f"the table '{step.table}' is secret, and this {what} would publish it; "
                    f"add 'secret: yes' to this {what}, or make '{step.table}' public",
                )


def _public_settings(whole: Project, public: Project) -> SettingsSpec:
    """Whatever the settings ask for about a secret waits for the GM's edition."""
    settings, lethality = whole.settings, whole.settings.lethality

    def kept(names: Iterable[str], *kinds: str) -> list[str]:
        secret = {name for kind in kinds for name in public.left_out.get(kind, ())}
        return [name for name in names if not secret & {name, slug(name.partition("/")[0])}]

    def inputs(project: Project) -> set[str]:
        return {name for each in project.systems for at in each.editions() for name in at.system.inputs}

    secret_inputs = inputs(whole) - inputs(public) if "system" in public.left_out else ()
    report = {
        "party": kept(lethality.party, "party member"),
        "foes": kept(lethality.foes, "foe"),
        "weapons": kept(lethality.weapons, "weapon"),
        "set": {name: text for name, text in lethality.set.items() if name not in secret_inputs},
    }

    def is_public(piece: DeckSpec | DocumentSpec) -> bool:
        if isinstance(piece, DeckSpec):
            return kept(piece.tables, "system", "table") == piece.tables
        return not piece.secret and all(
            kept([each.source], *(["page"] if each.is_page(whole.rulesets) else ["system", "table"]))
            for each in piece.entries
        )

    changes: dict[str, object] = {"lethality": lethality.but(**report)}
    for kind in LISTED_PIECES:
        if pieces := getattr(settings, f"{kind}s"):
            changes[f"{kind}s"] = {name: piece for name, piece in pieces.items() if is_public(piece)}
    return settings.but(**changes)
