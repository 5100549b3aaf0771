"""Which files of a zip or a folder make a project. Nothing is unpacked until it is known to be safe."""

from __future__ import annotations

import io
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from critpress import limits
from critpress.problems import Fault

# What a build, an editor or the computer left there.
_LITTER = re.compile(
    r"(?:output|output-gm)/.*|(?:.*/)?(?:(?:__MACOSX|node_modules|\.(?!github/)[^/]+)/.*"
    r"|\.DS_Store|\._[^/]*|Thumbs\.db|desktop\.ini)",
    re.DOTALL,
)
_UNSAFE = re.compile(r"^/|^[A-Za-z]:|//|(?:^|/)\.\.?(?:/|$)|[\x00-\x1f]|[^/]{256}")
_MOST_ENTRIES = 20 * limits.STUDIO_FILES  # litter included
_ENTRY = b"PK\x01\x02"
_MEGABYTE = 10**6


def chosen(root: Path, entries: Sequence[tuple[str, int]]) -> list[tuple[int, str]]:
    """Of these names and sizes, the position of each that belongs, with its path in the project."""
    names = [_tidy(name) for name, _ in entries]
    for name in names:
        if _UNSAFE.search(name) or name.count("/") > limits.NESTING:
            raise Fault(f"{name[:100]!r} cannot be the name of a file in a project; rename or remove it")
    if len(tops := _tops(names)) != 1:
        raise Fault(
            f"there are {len(tops)} projects here; open one at a time"
            if tops
            else "this is not a project; open the folder that holds the content folder, or a zip of it"
        )
    inside = [(at, name.removeprefix(tops[0])) for at, name in enumerate(names) if name.startswith(tops[0])]
    kept = [(at, path) for at, path in inside if not _LITTER.fullmatch(path)]
    _check_limits([(path, entries[at][1]) for at, path in kept])
    return kept


def unzipped(root: Path, data: bytes) -> list[tuple[str, bytes]]:
    try:
        with _opened(data) as archive:
            members = [each for each in archive.infolist() if not _tidy(each.filename).endswith("/")]
            kept = chosen(root, [(each.filename, each.file_size) for each in members])
            return [(path, _read(archive, members[at])) for at, path in kept]
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError):
        raise Fault("this cannot be read as a zip; download it again, or open its folder") from None


def is_project(root: Path, data: bytes) -> bool:
    """A workbook or a Word file is a zip too."""
    try:
        with _opened(data) as archive:
            return bool(_tops([_tidy(name) for name in archive.namelist()]))
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return False


def _opened(data: bytes) -> zipfile.ZipFile:
    if len(data) > limits.STUDIO_BYTES or data.count(_ENTRY) > _MOST_ENTRIES:
        raise Fault("this zip is too large for the studio; zip only the content and templates folders")
    try:  # macOS writes names in UTF-8 and does not say so
        return zipfile.ZipFile(io.BytesIO(data), metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return zipfile.ZipFile(io.BytesIO(data))


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if stat.S_ISLNK(member.external_attr >> 16):
        raise Fault(f"{member.filename!r} is a link; put the file itself in the zip")
    if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Fault("this zip has a password or an unusual compression; unzip it, and open the folder")
    with archive.open(member) as file:
        return file.read(member.file_size + 1)  # with no size, a false one would be found out too late


def _tidy(name: str) -> str:
    return unicodedata.normalize("NFC", name).replace("\\", "/").removeprefix("./")


def _tops(names: list[str]) -> list[str]:
    """The outermost folders that hold a content folder."""
    found = {
        name[: f"/{name}".index("/content/")]
        for name in names
        if "/content/" in f"/{name}" and not name.startswith("__MACOSX/")
    }
    depth = min((top.count("/") for top in found), default=0)
    return [top for top in found if top.count("/") == depth]


def _check_limits(files: list[tuple[str, int]]) -> None:
    if len(files) > limits.STUDIO_FILES or sum(size for _, size in files) > limits.STUDIO_BYTES:
        raise Fault(
            f"this project is past the studio's limit of {limits.STUDIO_FILES:,} files and "
            f"{limits.STUDIO_BYTES // _MEGABYTE} MB; build it with the command line"
        )
    taken = {str(folder).casefold() for path, _ in files for folder in PurePosixPath(path).parents}
    for path, size in files:
        if size > limits.IMAGE_BYTES:
            raise Fault(
                f"{path!r} is past the limit of {limits.IMAGE_BYTES // _MEGABYTE} MB; make it smaller"
            )
        if path.casefold() in taken:
            raise Fault(f"two things here are named {path!r}, capitals aside; rename one")
        taken.add(path.casefold())
