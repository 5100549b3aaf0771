"""Finds a project's files, and reads each system or table only when it is asked for."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any

from critpress import limits
from critpress.content.comments import comment_length, remove_comments
from critpress.content.compile.edition import RulesetMaker
from critpress.content.compile.system import SharedTables
from critpress.content.edition import Ruleset
from critpress.content.files import SHIPPED, Folder, slug
from critpress.content.merge import merged
from critpress.content.schema.settings import FORMAT, SettingsSpec
from critpress.content.schema.tables import TableSpec
from critpress.content.secrets import (
    is_marked,
    is_secret_file,
    refuse_secret_parts,
    refuse_stray_marks,
    value_of,
    with_marks,
)
from critpress.content.yaml_reader import Mapping, mapping_at, read_yaml
from critpress.problems import ContentError, Fault, Place, Problem, Problems, Text, nearest, place_of, unknown
from critpress.rules import SWITCH_WORDS

CATALOGUES = ("weapons", "party", "foes", "glossary")
_TOP_FILES = ("settings", "phrases", "encounters", *CATALOGUES)
_YAML = (".yaml", ".yml")
_SUFFIXES = {"systems": _YAML, "tables": _YAML, "pages": (".md", ".markdown")}
_IMPORTABLE = (".md", ".csv", ".tsv", ".txt", ".json", ".xlsx", ".xls", ".ods", ".html")
# Pictures and fonts wait until something names them, and the rest is not the author's content.
_NOT_CONTENT = re.compile(
    r".*\.(png|jpe?g|gif|webp|svg|[ot]tf)|thumbs\.db|desktop\.ini|(.*licen[cs]e|ofl)(\.\w+)?", re.IGNORECASE
)
Source = tuple[Folder, str]


class Library:
    def __init__(self, root: Path, problems: Problems) -> None:
        self.folder, self.problems = Folder(root), problems
        if not (root / "content").is_dir():
            message = (
                f"there is no content folder in {root}; "
                "start a project with 'critpress new', or use --project"
            )
            raise ContentError([Problem(Place(""), message)])
        self.files: dict[str, dict[str, Source]] = {kind: {} for kind in ("", *_SUFFIXES)}
        self.secret_files: set[str] = set()
        self.comments: dict[str, int] = {}
        for name in self.folder.names("content"):
            self._file(name)
        self.extends: dict[str, str] = {}  # the file that each system's file extends
        self.read = cache(self._read_now)
        self.table_spec = cache(self._table_spec_now)
        self.ruleset = cache(self._ruleset)
        self.settings = self._settings()
        for name in self.settings.use:
            self._use(name)
        for name in self.files["systems"].keys() & self.files["tables"].keys():
            self._clash(self.files["tables"][name][1], self.files["systems"][name][1])
        shared = SharedTables(self.files["tables"], self.table_spec)
        self.maker = RulesetMaker(self.settings, shared, problems)

    def _file(self, name: str) -> None:
        path = PurePosixPath(name)
        kind = path.parts[1].casefold().lstrip("_") if len(path.parts) > 2 else ""
        if is_secret_file(name):
            self.secret_files.add(name)
        if _is_read(path, kind):
            stem = slug(path.stem)
            if stem in self.files[kind]:
                self._clash(name, self.files[kind][stem][1])
            self.files[kind].setdefault(stem, (self.folder, name))
            if not kind and stem in ("settings", "phrases") and is_secret_file(name):
                self.problems.error(
                    Place(name), "this file shapes what players get; remove the _ from the name"
                )
        elif not _NOT_CONTENT.fullmatch(path.name):
            self.problems.warn(Place(name), f"this file is not read{_how_to_have_read(path, kind)}")

    def _clash(self, name: str, other: str) -> None:
        self.problems.error(Place(name), f"this and {other} would be published under one name; rename either")

    def _read_now(self, source: Source) -> Any:
        folder, name = source
        with self.problems.at(Place(name)):
            text = self.text(source)
            raw = read_yaml(text, folder.prefix + name, self.problems)
            if re.search(r": [|>]", text):
                refuse_stray_marks(_passages(raw), self.problems)
            return remove_comments(raw, self.problems) if folder.prefix + name in self.comments else raw
        return None

    def text(self, source: Source) -> str:
        folder, name = source
        text = folder.text(name, self.problems)
        if (length := comment_length(text)) is not None:
            self.comments[folder.prefix + name] = length
        return text

    def catalogue(self, name: str) -> Any:
        """A file at the top of content/, laid over the built-in one if the project uses that."""
        own = None
        if source := self.files[""].get(name):
            shorthand = {"glossary": "text", "encounters": "foes"}.get(name, "")
            own = with_marks(self.read(source), source[1], name == "foes", shorthand, self.problems)
        if name in self.settings.use and name in CATALOGUES:
            built_in = self.read((SHIPPED, f"content/{name}.yaml"))
            return built_in if own is None else merged(built_in, own, self.problems)
        return own

    def top_file(self, name: str) -> Any:
        return self.read(self.files[""][name]) if name in self.files[""] else None

    def _settings(self) -> SettingsSpec:
        raw = self.top_file("settings")
        version = raw.get("format", "") if isinstance(raw, dict) else ""
        if isinstance(version, str) and re.fullmatch("[0-9]{1,9}", version) and int(version) > FORMAT:
            message = (
                f"this project is in format {version}, and this critpress knows up to {FORMAT}; "
                "upgrade critpress"
            )
            raise ContentError([Problem(place_of(version), message)])
        return SettingsSpec.of() if raw is None else SettingsSpec.read(raw, self.problems)

    def _use(self, name: Text) -> None:
        built_in = shipped_systems()
        if name in built_in:
            self.files["systems"].setdefault(name, built_in[name])
        elif name not in CATALOGUES:
            self.problems.error(name.place, unknown("built-in content", name, [*built_in, *CATALOGUES]))

    def _table_spec_now(self, name: str) -> TableSpec:
        source = self.files["tables"][name]
        raw = self.read(source)
        if raw is None:
            raise Fault("this table cannot be read until the error above is mended", Place(source[1]))
        return TableSpec.read(raw, self.problems)

    def tables_in_order(self) -> list[str]:
        """A table's `order` stands in for its file's name, and numbers sort by size, so 2 comes before 10."""

        def position(name: str) -> list[str | int]:
            source = self.files["tables"][name]
            order = value_of(self.read(source), "order")
            path = "/".join(part.lstrip("_") for part in PurePosixPath(source[1]).with_suffix("").parts[2:])
            parts = re.split(r"(\d{1,9})", (order if order and isinstance(order, str) else path).casefold())
            return [int(part) if at % 2 else part for at, part in enumerate(parts)]

        return sorted(self.files["tables"], key=position)

    def _extended(self, source: Source, children: tuple[Source, ...] = ()) -> Any:
        raw = self.read(source)
        if not isinstance(raw, Mapping) or not isinstance(parent := value_of(raw, "extends"), Text):
            return raw
        own = {} if source[0] is SHIPPED else self.files["systems"]
        candidates = shipped_systems() | {name: file for name, file in own.items() if file != source}
        if slug(parent) not in candidates:
            raise Fault(unknown("system", parent, candidates), parent.place)
        if candidates[slug(parent)] in (source, *children):
            raise Fault("these systems extend each other in a loop; remove one 'extends'", parent.place)
        if len(children) >= limits.NESTING:
            raise Fault(
                f"this chain of 'extends' passes the limit of {limits.NESTING}; shorten it", parent.place
            )
        folder, file = candidates[slug(parent)]
        self.extends[source[0].prefix + source[1]] = folder.prefix + file
        base = self._extended(candidates[slug(parent)], (*children, source))
        if not isinstance(base, Mapping):
            return None
        inherited = {key: value for key, value in base.items() if key.casefold() != "base"}
        return merged(mapping_at(raw.place, inherited), raw, self.problems)

    def _ruleset(self, name: str) -> Ruleset | None:
        """None for a file that cannot be read, or that only exists to be extended."""
        if name in self.files["systems"]:
            folder, file = source = self.files["systems"][name]
            with self.problems.at(Place(file)):
                raw = self._extended(source)
                if raw is not None and not SWITCH_WORDS.get(str(value_of(raw, "base")).casefold()):
                    self._note_secrecy(folder.prefix + file, raw)
                    return self.maker.system(name, folder.prefix + file, raw)
        elif (raw := self.read(self.files["tables"][name])) is not None:
            self._note_secrecy(self.files["tables"][name][1], raw)
            return self.maker.table(name, "table", self.table_spec(name))
        return None

    def _note_secrecy(self, file: str, raw: Any) -> None:
        if is_marked(raw):
            self.secret_files.add(file)
        if file in self.secret_files:
            return
        refuse_secret_parts(raw, self.problems)
        while file := self.extends.get(file, ""):
            if is_secret_file(file) or (
                file.startswith("content/") and is_marked(self.read((self.folder, file)))
            ):
                self.problems.error(
                    place_of(value_of(raw, "extends")),
                    f"this would publish {file}, which is secret; add 'secret: yes' to this file",
                )


def _passages(value: Any) -> list[Text]:
    """The texts of several lines, into which a key that is indented too far would fall."""
    inside = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return (
        [value]
        if isinstance(value, Text) and "\n" in value
        else [text for item in inside for text in _passages(item)]
    )


def _is_read(path: PurePosixPath, kind: str) -> bool:
    if kind:
        return path.suffix.casefold() in _SUFFIXES.get(kind, ())
    return path.suffix.casefold() in _YAML and slug(path.stem) in _TOP_FILES


def _how_to_have_read(path: PurePosixPath, kind: str) -> str:
    """The end of the warning for a file that is passed over."""
    inner, suffix = path.with_suffix(""), path.suffix.casefold()
    if _is_read(inner, kind):
        return f"; rename it to {inner.name} (your computer may be hiding the {path.suffix})"
    if kind == "tables" and suffix in _IMPORTABLE:
        return f" as it is; run 'critpress import {path}'"
    if kind in _SUFFIXES and suffix in ("", ".txt", ".text"):
        return f"; rename it to {path.stem}{_SUFFIXES[kind][0]}"
    if kind and kind not in _SUFFIXES and (folder := nearest(kind, _SUFFIXES)):
        return f"; did you mean '{folder}'?"
    if not kind and (stem := nearest(slug(path.name.partition(".")[0]), _TOP_FILES)):
        return f"; did you mean '{stem}'? Name it {stem}.yaml"
    return (
        "; YAML goes in content/tables or content/systems, Markdown in content/pages, "
        "and anything else outside content"
    )


@cache
def shipped_systems() -> dict[str, Source]:
    """The built-in systems, and the examples of the rules language."""
    names = [
        *SHIPPED.names("content/systems"),
        *(name for name in SHIPPED.names("examples") if name.count("/") == 1),
    ]
    return {slug(PurePosixPath(name).stem): (SHIPPED, name) for name in names if name.endswith(".yaml")}
