"""Names and writes the files of an import or an export."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from critpress.content.files import write_whole
from critpress.problems import ContentError, Fault, Place, Problem


def distinct(names: Iterable[str], taken: Sequence[str] = ()) -> list[str]:
    """A name that repeats, or is taken, gets a number."""
    uses: Counter[str] = Counter()
    given: dict[str, None] = {}
    for name in [*taken, *names]:
        candidate = name
        while candidate in given:
            uses[name] += 1
            candidate = f"{name}-{uses[name] + 1}"
        given[candidate] = None
    return list(given)[len(taken) :]


def write_files(folder: Path, texts: Mapping[str, str], shown: Path, force: bool) -> None:
    """Writes nothing if that would replace a different file unasked. `shown` is the folder, for messages."""
    contents = {name: text.encode() for name, text in texts.items()}
    try:
        present = {path.name.casefold(): path for path in folder.iterdir()} if folder.is_dir() else {}
        paths = {name: present.get(name.casefold(), folder / name) for name in contents}
        clashes = [
            Problem(
                Place(str(shown / path.name)), "this file exists; rename it, or give --force to replace it"
            )
            for name, path in paths.items()
            if name.casefold() in present
            and not force
            and (path.is_symlink() or path.read_bytes() != contents[name])
        ]
        if clashes:
            raise ContentError(clashes)
        folder.mkdir(parents=True, exist_ok=True)
        for name, path in paths.items():
            write_whole(path, contents[name])
    except OSError as error:
        raise Fault(
            f"cannot write to {shown}: {error.strerror}; check that it is a folder you may write to"
        ) from None
