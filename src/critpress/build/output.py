"""Writes a finished build. It replaces or deletes only files that an earlier build wrote.

Everything is first written to a staging folder and only then moved into place, so a failure
leaves the last good output as it was.
"""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath

from critpress.build.record import RECORD, Record, content_hash, read_record, read_spare, save_spare
from critpress.problems import ContentError, Fault, Place, Problem
from critpress.views.addresses import SERVICE_WORKER

_STAGING = ".critpress-staging"
_UNUSABLE_NAME = re.compile(r"|\.|\.\.|\.git.*|\.critpress.*|.*[\\:\x00].*", re.IGNORECASE | re.DOTALL)
# A record may have come with someone's pack, so alone it is believed only about the likes of these.
_LIKE_OURS = re.compile(
    r"(?!(content|templates)/|\.|.*/\.).*\.(html?|css|js|json|xml|webmanifest|pdf|zip|png|jpe?g|gif|webp|svg|woff2|[ot]tf)",
    re.IGNORECASE,
)


class Output:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._staging = folder / _STAGING

    def _path(self, address: str) -> Path | None:
        """None if the address, or a link on the way to it, leads anywhere but straight into the folder."""
        path = self.folder
        for name in address.split("/"):
            if _UNUSABLE_NAME.fullmatch(name) or os.path.islink(path := path / name):  # noqa: PTH114 (never raises)
                return None
        return path

    def _current(self, address: str) -> str | None:
        path = self._path(address)
        try:
            return content_hash(path.read_bytes()) if path and path.is_file() else None
        except OSError:
            return None

    def is_intact(self, record: Record) -> bool:
        return (
            bool(record.files)
            and not os.path.lexists(self._staging)
            and all([self._current(address)] == hashes for address, hashes in record.files.items())
        )

    def strangers(self, record: Record) -> list[str]:
        """The web files here that are not critpress's, and that would be published all the same."""
        found = []
        for folder, below, names in os.walk(self.folder):
            below[:] = [name for name in below if not name.startswith(".")]
            found += [Path(folder, name).relative_to(self.folder).as_posix() for name in names]
        return sorted(name for name in found if _LIKE_OURS.fullmatch(name) and name not in record.files)

    def write(
        self,
        files: Mapping[str, bytes],
        notes: Record,
        keep: Callable[[str], bool] = lambda address: False,
    ) -> Record:
        """`notes` is all of the record but its files. `keep` picks the earlier builds' files that stay."""
        from critpress.build.locking import turn_to_write

        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with turn_to_write(self.folder):
                try:
                    return self._write(files, notes, keep)
                finally:
                    self._clear_staging()
        except OSError as error:
            fix = "close any program that has it open" if error.filename2 else "check the disk and the folder"
            raise Fault(
                f"cannot write {error.filename2 or self.folder}: {error.strerror}; {fix}, then build again"
            ) from None

    def _write(self, files: Mapping[str, bytes], notes: Record, keep: Callable[[str], bool]) -> Record:
        wanted = {address: content_hash(data) for address, data in files.items()}
        old, spare = read_record(self.folder), read_spare(self.folder)
        current = {address: self._current(address) for address in {*wanted, *old.files, *spare.files}}
        ours = {
            address: found
            for address, found in current.items()
            if found in spare.files.get(address, ())
            or (found in old.files.get(address, ()) and (address in wanted or _LIKE_OURS.fullmatch(address)))
            if found
        }
        if problems := list(self._in_the_way(wanted, current, ours, old)):
            raise ContentError(problems)
        changed = [address for address in wanted if current[address] != wanted[address]]
        final = {address: each for address, each in ours.items() if keep(address)} | wanted
        marks = {address: mark for address, mark in old.revisions.items() if address in final.keys() - wanted}
        hashes = {address: [final[address]] for address in sorted(final)}
        after = replace(notes, files=hashes, revisions=marks | notes.revisions)
        # Until every file is in place, each may hold its old content or its new.
        during = Record({address: [each] for address, each in ours.items()}, old.revisions)
        during.for_gm = old.for_gm or notes.for_gm
        for address in changed:
            during.files.setdefault(address, []).append(wanted[address])

        # New files go in before any that could lead to them, and the service worker, which lists all, last.
        changed.sort(key=lambda at: (at == SERVICE_WORKER, current[at] is not None, at.endswith(".html")))
        moves = [(RECORD, during.encoded()), *((address, files[address]) for address in changed)]
        # All that takes room on the disk comes first.
        self._clear_staging()
        self._staging.mkdir()
        for number, (_, data) in enumerate(moves):
            (self._staging / str(number)).write_bytes(data)
        (self._staging / RECORD).write_bytes(after.encoded())
        for folder in {(self.folder / address).parent for address in changed}:
            folder.mkdir(parents=True, exist_ok=True)

        save_spare(self.folder, during)
        for number, (address, _) in enumerate(moves):
            (self._staging / str(number)).replace(self.folder / address)
        folded = {address.casefold(): self.folder / address for address in final}
        for address in sorted(ours.keys() - final.keys(), key=lambda at: not at.endswith(".html")):
            self._remove(address, folded.get(address.casefold()))
        (self._staging / RECORD).replace(self.folder / RECORD)
        save_spare(self.folder, after)
        return after

    def _in_the_way(
        self,
        wanted: Mapping[str, str],
        current: Mapping[str, str | None],
        ours: Mapping[str, str],
        old: Record,
    ) -> Iterator[Problem]:
        def problem(address: str | PurePosixPath, cause: str) -> Problem:
            place = Place((self.folder / address).as_posix())
            return Problem(place, f"{cause}; move it away, or build elsewhere with -o")

        folded: dict[str, str] = {}
        for address, new in wanted.items():
            path = self._path(address)
            if (twin := folded.setdefault(address.casefold(), address)) != address:
                place = Place((self.folder / address).as_posix())
                yield Problem(place, f"this and {twin} are one file on some disks; rename either")
            elif path is None:
                yield problem(address, "a link is in the way of this file")
            elif path.exists() and current[address] != new and address not in ours:
                cause = "was changed by hand" if address in old.files else "was not written by critpress"
                yield problem(address, f"this file {cause}, so it is not replaced")
        for parent in {parent for address in wanted for parent in PurePosixPath(address).parents}:
            if (self.folder / parent).is_file():
                yield problem(parent, "this file is where a folder must go")

    def _clear_staging(self) -> None:
        if self._staging.is_symlink():
            self._staging.unlink()
        shutil.rmtree(self._staging, ignore_errors=True)

    def _remove(self, address: str, twin: Path | None) -> None:
        """On a case-blind disk, the stale file and its `twin` from this build are one."""
        path = self.folder / address
        if not path.exists() or (twin and twin.samefile(path)):
            return
        path.unlink()
        with suppress(OSError):
            for parent in PurePosixPath(address).parents[:-1]:
                (self.folder / parent).rmdir()
