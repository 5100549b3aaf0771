"""The standard library and the wheels, in packs by when their files are needed."""

from __future__ import annotations

import ast
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from scripts.studio.compiling import PACKAGES, STANDARD, compiled, in_pyodide, runtime_stamp
from scripts.studio.packs import AT_START, WHEN_NEEDED, Files, Pack, cached_packs, packed
from scripts.studio.supplies import NODE_MODULES, PINS, ROOT, name_for, wheels

_NOT_FOR_THE_FIRST_CARD = re.compile(
    r"\b(babel|chardet|mammoth|numpy|pydantic|pyphen|python_calamine|segno)\b"
)
_UNUSED = re.compile(
    r"\.dist-info/(?!METADATA|entry_points)|\.data/|-linux-gnu\.so$|\.(pyi|[ach]|pyx|pxd)$"
    r"|^pydantic/v1/|^numpy/(f2py|testing|(.*/)?tests)/"
    r"|^fontTools/(feaLib|varLib/(instancer|interpolatable|avar)|voltLib|mtiLib|ufoLib|merge|subset|svgLib)"
)
_OF_A_LANGUAGE = re.compile(r"(?:babel/locale-data/|pyphen/dictionaries/hyph_)([a-z]+)")


def library_packs(modules: Iterable[str]) -> list[Pack]:
    """The files that the import statements in those modules read are fetched at the start."""
    imports = "\n".join(sorted(_outside_imports("\n".join(modules)))).encode()
    languages = sorted({"root", "en", *(path.stem for path in (ROOT / "locales").glob("*.po"))})
    scripts = [Path(__file__).with_name(name) for name in ("libraries.py", "packs.py", "inside_imports.py")]
    key = name_for(
        runtime_stamp(), imports, " ".join(languages).encode(), *map(Path.read_bytes, [PINS, *scripts])
    )
    return cached_packs(key, lambda: _packs(imports, languages))


def _packs(imports: bytes, languages: list[str]) -> list[Pack]:
    standard = {
        f"{STANDARD}/{name}": data for name, data in _unzipped(NODE_MODULES / "pyodide/python_stdlib.zip")
    }
    installed = {
        f"{PACKAGES}/{name}": data
        for wheel in wheels()
        for name, data in _unzipped(wheel)
        if not _UNUSED.search(name)
    }
    files = compiled(standard | installed)
    tried = {
        name: data
        for name, data in files.items()
        if name.startswith(PACKAGES) and not _OF_A_LANGUAGE.search(name)
    }
    font = (ROOT / "templates/fonts/Alegreya-Bold.ttf").read_bytes()
    with in_pyodide("inside_imports.py", tried, {"imports.txt": imports, "font.ttf": font}) as work:
        read = set((work / "read.txt").read_text().splitlines())
    groups: dict[str, Files] = defaultdict(dict)
    for name, data in files.items():
        if language := _OF_A_LANGUAGE.search(name):
            groups["languages" if language[1] in languages else WHEN_NEEDED][name] = data
        else:
            groups[AT_START if name in read else "libraries"][name] = data
    return [packed(group, files) for group, files in sorted(groups.items())]


def _outside_imports(text: str) -> set[str]:
    typed = re.findall(r"^ *((?:from [\w.]+ )?import (?:\([^)]*\)|[\w., ]+))(?:  #.*)?$", text, re.MULTILINE)
    statements = (ast.unparse(ast.parse(each)) for each in set(typed) if "critpress" not in each)
    # Of the standard library only the module counts, so that few edits have the libraries packed again.
    return {f"import {each.split()[1]}" for each in statements if not _NOT_FOR_THE_FIRST_CARD.search(each)}


def _unzipped(path: Path) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(path) as archive:
        yield from ((each.filename, archive.read(each)) for each in archive.infolist() if not each.is_dir())
