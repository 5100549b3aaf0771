"""Writes a finished build. It replaces or deletes only files that an earlier build wrote.

Everything is first written to a staging folder and only then moved into place, so a failure
leaves the last good output as it was. The record of written files holds each one's hash: a file
that someone has since changed is theirs, and a record that came with a project can claim nothing
whose content it does not already know.
"""

from __future__ import annotations

import hashlib
import json
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from filelock import FileLock

from critpress.problems import ContentError, Fault, Place, Problem
from critpress.publish.cache import cache_folder, digest

RECORD = ".critpress-files.json"
_STAGING = ".critpress-staging"


@dataclass
class Record:
    files: dict[str, list[str]] = field(
        default_factory=dict
    )  # each address, with the hashes that it may have
    revisions: dict[str, str] = field(default_factory=dict)  # of the printed pieces


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def read_record(folder: Path) -> Record:
    """A missing or damaged record claims nothing."""
    try:
        if (folder / RECORD).is_symlink():
            return Record()
        raw = json.loads((folder / RECORD).read_bytes())
        files = {str(address): [str(each) for each in hashes] for address, hashes in raw["files"].items()}
        return Record(files, {str(address): str(mark) for address, mark in raw["revisions"].items()})
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return Record()


class Output:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def lock(self) -> FileLock:
        """Held while reading or writing the output, so that two builds take turns."""
        locks = cache_folder() / "locks"
        try:
            locks.mkdir(parents=True, exist_ok=True)
        except OSError:
            locks = self.folder
            locks.mkdir(parents=True, exist_ok=True)
        return FileLock(locks / f".{digest(str(self.folder.resolve()))[:24]}.lock")

    def _path(self, address: str) -> Path | None:
        """None if the address, or a link on the way to it, leads anywhere but straight into the folder."""
        parts = PurePosixPath(address).parts
        if not parts or any(
            part in ("/", "..") or part.startswith(".git") or "\\" in part or ":" in part or "\0" in part
            for part in parts
        ):
            return None
        paths = [self.folder.joinpath(*parts[:end]) for end in range(1, len(parts) + 1)]
        return None if any(path.is_symlink() for path in paths) else paths[-1]

    def _current(self, address: str) -> str | None:
        path = self._path(address)
        return _hash(path.read_bytes()) if path and path.is_file() else None

    def is_intact(self, record: Record) -> bool:
        return bool(record.files) and all(
            [self._current(address)] == hashes for address, hashes in record.files.items()
        )

    def read(self, address: str, record: Record) -> bytes | None:
        path = self._path(address)
        return path.read_bytes() if path and self._current(address) in record.files.get(address, ()) else None

    def write(
        self, files: Mapping[str, bytes], revisions: Mapping[str, str], keep: tuple[str, ...] = ()
    ) -> None:
        """`keep` lists addresses from the last build that stay, though this one did not make them."""
        try:
            self._write(files, revisions, keep)
        except OSError as error:
            where = error.filename or self.folder
            raise Fault(
                f"cannot write {where}: {error.strerror}; "
                "the last good output is unchanged or will be mended by the next build"
            ) from None
        finally:
            shutil.rmtree(self.folder / _STAGING, ignore_errors=True)

    def _write(self, files: Mapping[str, bytes], revisions: Mapping[str, str], keep: tuple[str, ...]) -> None:
        old = read_record(self.folder)
        wanted = {address: _hash(data) for address, data in files.items()}
        current = {address: self._current(address) for address in {*wanted, *old.files}}
        self._refuse_others_files(wanted, current, old)
        changed = [address for address in wanted if current[address] != wanted[address]]

        staging = self.folder / _STAGING
        if staging.is_symlink():
            staging.unlink()
        shutil.rmtree(staging, ignore_errors=True)
        staging.mkdir(parents=True)
        for number, address in enumerate(changed):
            (staging / str(number)).write_bytes(files[address])
        # Until every file is in place, each may hold its old content or its new.
        either = {address: [*old.files.get(address, []), wanted[address]] for address in changed}
        self._save(Record(old.files | either, old.revisions))
        # Pages go last, so that none is ever ahead of what it links to.
        for number, address in sorted(enumerate(changed), key=lambda entry: entry[1].endswith(".html")):
            (self.folder / address).parent.mkdir(parents=True, exist_ok=True)
            (staging / str(number)).replace(self.folder / address)
        for address in old.files.keys() - wanted.keys() - set(keep):
            if current[address] in old.files[address] and _is_ours_to_delete(address):
                self._remove(address)
        kept = {address: old.files[address] for address in keep if address in old.files}
        marks = {address: mark for address, mark in old.revisions.items() if address in kept} | dict(
            revisions
        )
        self._save(Record(kept | {address: [each] for address, each in wanted.items()}, marks))

    def _refuse_others_files(
        self, wanted: Mapping[str, str], current: Mapping[str, str | None], old: Record
    ) -> None:
        problems = []
        folded: dict[str, str] = {}
        for address, new in wanted.items():
            path, place = self._path(address), Place((self.folder / address).as_posix())
            if folded.setdefault(address.casefold(), address) != address:
                problems.append(
                    Problem(
                        place,
                        f"this and {folded[address.casefold()]} are one file on some disks; rename either",
                    )
                )
            elif path is None:
                problems.append(
                    Problem(
                        place,
                        "a link in the output folder is in the way; remove it, or build elsewhere with -o",
                    )
                )
            elif path.exists() and current[address] not in (new, *old.files.get(address, ())):
                cause = "was changed by hand" if address in old.files else "was not written by critpress"
                problems.append(
                    Problem(
                        place,
                        f"this file {cause}, so it is not replaced; move it away, or build elsewhere with -o",
                    )
                )
        if problems:
            raise ContentError(problems)

    def _save(self, record: Record) -> None:
        text = json.dumps({"files": record.files, "revisions": record.revisions}, indent=0, sort_keys=True)
        (self.folder / _STAGING / RECORD).write_text(text, encoding="ascii")
        (self.folder / _STAGING / RECORD).replace(self.folder / RECORD)

    def _remove(self, address: str) -> None:
        (self.folder / address).unlink()
        with suppress(OSError):
            for parent in PurePosixPath(address).parents[:-1]:
                (self.folder / parent).rmdir()


def _is_ours_to_delete(address: str) -> bool:
    """No build writes these, so a record that lists one is not to be believed."""
    path = PurePosixPath(address)
    return path.suffix not in (".yaml", ".yml", ".md", "") and path.parts[0] not in ("content", "templates")
