"""Reading files, without ever leaving the folder that they belong to."""

from __future__ import annotations

import hashlib
import os
import re
import shutil
import unicodedata
from codecs import BOM_UTF8
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import filterfalse
from pathlib import Path

from critpress import limits
from critpress.problems import Fault, Place, Problems

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries content/ and templates/ inside the package; a checkout has them at its top.
SHIPPED_ROOT = _PACKAGE.parent.parent if _PACKAGE.parent.name == "src" else _PACKAGE / "shipped"

# Starts every href and src that names something in the project, for the links to resolve.
LOCAL = "\ufdd0"

_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|com\d|lpt\d")
_READ = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
# On a short file a guess at one of these is too often wrong to print, but it is reason enough to refuse.
_REFUSED = (
    *(f"cp{page}" for page in (1250, 1251, *range(1253, 1258), 932, 949)),
    "gb18030",
    "big5",
    "mac-roman",
)
_CONTROL = re.compile(rb"[\x00-\x08]")  # as in UTF-16, or a file that is not text
_ACCENTED = re.compile(r"\S{0,20}[^\x00-\x7f]\S{0,20}")
_NEARLY_AS_LIKELY = 0.75


def text_and_encoding(data: bytes, name: str) -> tuple[str, str]:
    """From UTF-8, UTF-16 or Windows-1252. A file that looks like anything else is refused."""
    if not _CONTROL.search(data):
        with suppress(UnicodeDecodeError):  # little else is valid UTF-8, and guessing is slow
            encoding = "utf-8-sig" if data.startswith(BOM_UTF8) else "utf-8"
            return data.decode(encoding), encoding
    from chardet import detect_all

    guesses = detect_all(
        data,
        ignore_threshold=True,
        max_bytes=len(data) + 1,
        compat_names=False,
        include_encodings=_READ + _REFUSED,
        no_match_encoding=None,
    )
    for guess in guesses:
        encoding = str(guess["encoding"])
        if encoding in _READ and guess["confidence"] >= guesses[0]["confidence"] * _NEARLY_AS_LIKELY:
            with suppress(UnicodeDecodeError):  # the library allows a file that is cut short
                return data.decode(encoding), encoding
    lines = enumerate(data.decode(errors="replace").splitlines(), 1)
    number, line = next(((number, line) for number, line in lines if "\ufffd" in line), (1, ""))
    raise Fault(
        "the letters in this file cannot be read for certain; save it as UTF-8",
        Place(name, number, max(line.find("\ufffd"), 0) + 1, line),
    )


def decode(data: bytes, name: str, problems: Problems | None = None) -> str:
    """Text with plain line ends. A few letters cannot prove a file to be Windows-1252, so that is said."""
    text, encoding = text_and_encoding(data, name)
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if problems is not None and encoding == "cp1252" and (words := list(_ACCENTED.finditer(text))):
        number = text.count("\n", 0, words[0].start()) + 1
        shown = ", ".join(dict.fromkeys(f"'{word[0]}'" for word in words[:4]))
        problems.warn(
            Place(name, number, 1, text.split("\n")[number - 1]),
            f"this file is not UTF-8, so it is read as Windows-1252, with {shown}; save it as UTF-8",
        )
    return text


def read_bytes(path: Path, name: str, limit: int = limits.FILE_BYTES) -> bytes:
    """`name` is what messages call the file."""
    try:
        if not path.is_file():
            raise Fault("there is no such file; check its name", Place(name))
        if path.stat().st_size > limit:
            raise Fault(f"this file is past the limit of {limit // 10**6} MB; make it smaller", Place(name))
        return path.read_bytes()
    except OSError as error:
        raise Fault(f"this file cannot be read: {error.strerror}", Place(name)) from None


def write_whole(path: Path, data: bytes) -> None:
    """No reader, and no crash, ever sees half of the file. One that is replaced keeps its permissions."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("xb") as file:
            file.write(data)
        if path.is_file():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@lru_cache(maxsize=1024)
def slug(name: str) -> str:
    """A name that is safe as a file name on any disk, and in a link."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).casefold())
    text = "-".join(words)[:60].strip("-") or "untitled"
    return f"{text}-1" if _RESERVED_ON_WINDOWS.fullmatch(text) else text


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~", "#")) or name.endswith("~")


@dataclass(frozen=True)
class Folder:
    """A project's folder. Names are relative to it, with forward slashes."""

    root: Path
    prefix: str = ""  # put before names in messages

    @cached_property
    def _real_root(self) -> Path:
        return self.root.resolve()

    def path(self, name: str) -> Path:
        """The real path, which no `..` or symbolic link can take outside the folder."""
        try:
            path = (self.root / name).resolve()
        except (OSError, ValueError, RuntimeError):
            raise Fault(f"'{name}' is not a usable file name; rename it") from None
        if not path.is_relative_to(self._real_root):
            raise Fault(f"'{name}' leads outside the project; copy the file into the project's folder")
        return path

    def content_path(self, name: str) -> Path:
        """As `path`, for a file that the content names. It must be a visible file in the content folder."""
        path, top = self.path(name), self.path("content")
        if not path.is_relative_to(top) or any(map(_is_hidden, path.relative_to(top).parts)):
            raise Fault(f"'{path.name}' is hidden or outside the content folder; copy the file into content/")
        return path

    def text(self, name: str, problems: Problems | None = None) -> str:
        try:
            return decode(read_bytes(self.path(name), self.prefix + name), self.prefix + name, problems)
        except Fault as fault:
            fault.locate(Place(self.prefix + name))
            raise

    def digests(self, *folders: str) -> dict[str, str]:
        """A hash of each file in those folders."""
        found = {}
        for name in (name for folder in folders for name in self.names(folder)):
            # `names` follows no link to a folder, so only a file that is one can lead elsewhere.
            path = self.path(name) if (self.root / name).is_symlink() else self.root / name
            if path.is_file():
                with path.open("rb") as file:
                    found[name] = hashlib.file_digest(file, "sha256").hexdigest()
        return found

    def names(self, folder: str) -> list[str]:
        """The files in a folder and below it, in order, without hidden files or editors' backups."""
        if not (self.root / folder).is_dir():
            return []
        try:
            self.path(folder)
        except Fault as fault:
            fault.locate(Place(self.prefix + folder))
            raise
        found = []
        for top, below, names in os.walk(self.root / folder):
            below[:] = filterfalse(_is_hidden, below)
            inside = Path(top).relative_to(self.root)
            found += [(inside / name).as_posix() for name in filterfalse(_is_hidden, names)]
        return sorted(found)


SHIPPED = Folder(SHIPPED_ROOT, "(built in) ")
