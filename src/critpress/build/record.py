"""The list of the files that builds have written to an output folder.

It holds each file's hash, so a file that someone has since changed is theirs, and a record that
came with a project can claim nothing whose content it does not already know.
"""

from __future__ import annotations

import hashlib
import json
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from critpress.build.cache import cache_folder
from critpress.content.files import write_whole
from critpress.work import digest

RECORD = ".critpress-files.json"


@dataclass
class Record:
    files: dict[str, list[str]] = field(default_factory=dict)  # the hashes that each address may have
    revisions: dict[str, str] = field(default_factory=dict)  # of the printed pieces
    sources: list[str] = field(default_factory=list)  # a hash of the name of each thing that was published
    for_gm: bool = False

    def encoded(self) -> bytes:
        return json.dumps(vars(self), indent=0, sort_keys=True).encode()


def content_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def _read(path: Path) -> Record:
    """A missing or damaged record claims nothing."""
    try:
        if path.is_symlink() or not path.is_file():
            return Record()
        raw = json.loads(path.read_bytes())
        files = {str(address): [str(each) for each in hashes] for address, hashes in raw["files"].items()}
        revisions = {str(address): str(mark) for address, mark in raw["revisions"].items()}
        sources = [str(each) for each in raw.get("sources", ())]
        return Record(files, revisions, sources, raw.get("for_gm") is True)
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return Record()


def read_record(folder: Path) -> Record:
    return _read(folder / RECORD)


def _spare_path(folder: Path) -> Path:
    return cache_folder() / "records" / digest(str(folder.resolve()))[:24]


def read_spare(folder: Path) -> Record:
    """The copy in the user's cache, which outlives damage to the folder's own and which no pack can forge."""
    return _read(_spare_path(folder))


def save_spare(folder: Path, record: Record) -> None:
    with suppress(OSError):
        _spare_path(folder).parent.mkdir(parents=True, exist_ok=True)
        write_whole(_spare_path(folder), record.encoded())
