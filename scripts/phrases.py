"""Gathers the phrases of the source, templates and scripts, and brings each catalogue in line with them."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from pathlib import Path

import jinja2
from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
_CALLS = ("say", "say_html")


def _said_in(path: Path) -> Iterator[list[object]]:
    """The arguments of each call. Any that is not written out as text is None."""
    source = path.read_text("utf-8")
    if path.suffix == ".py":
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in _CALLS:
                yield [getattr(each, "value", None) for each in node.args]
    elif path.suffix == ".js":
        for _, forms, *_ in extract_from_file("javascript", path, {"say": (1,), "sayCount": (1, 2)}):
            yield [forms] if isinstance(forms, str) else list(forms)
    else:
        for call in jinja2.Environment().parse(source).find_all(jinja2.nodes.Call):
            if getattr(call.node, "name", "") in _CALLS:
                yield [getattr(each, "value", None) for each in call.args]


def template() -> Catalog:
    catalogue = Catalog(project="critpress", header_comment="# Written by: make phrases", fuzzy=False)
    files = [*ROOT.glob("src/**/*.py"), *ROOT.glob("templates/site/**/*.*"), *ROOT.glob("templates/print/*")]
    files += ROOT.glob("templates/studio/**/*.js")
    for path in sorted(files):
        if path.suffix in (".py", ".js", ".html", ".css") and path.parent.name != "vendor":
            for forms in _said_in(path):
                if not all(isinstance(form, str) for form in forms):
                    raise SystemExit(f"{path}: a phrase must be written out where it is said")
                phrase = tuple(forms) if len(forms) > 1 else forms[0]
                catalogue.add(phrase, locations=[(path.relative_to(ROOT).as_posix(), None)])
    return catalogue


def _write(path: Path, catalogue: Catalog) -> None:
    for message in catalogue:
        message.flags.clear()  # Babel takes a percent sign for a format
    with path.open("wb") as file:
        write_po(
            file,
            catalogue,
            width=0,
            sort_by_file=True,
            ignore_obsolete=True,
            omit_header=not catalogue.locale,
        )


def main() -> None:
    for path in ROOT.glob("locales/*.po"):
        with path.open("rb") as file:
            catalogue = read_po(file)
        catalogue.update(template(), no_fuzzy_matching=True, update_creation_date=False)
        _write(path, catalogue)
    _write(ROOT / "locales/critpress.pot", template())


if __name__ == "__main__":
    main()
