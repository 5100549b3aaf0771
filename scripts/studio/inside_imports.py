"""Runs under Pyodide, and lists which of /staged/files the statements in /staged/imports.txt read."""

import io
import sys
from contextlib import suppress
from pathlib import Path

STAGED = Path("/staged")
FILES = STAGED / "files"
STANDARD = f"lib/python{sys.version_info.major}.{sys.version_info.minor}"


def use_what_is_imported_by_name() -> None:
    import markdown
    from fontTools.ttLib import TTFont

    markdown.markdown("a", extensions=["tables", "sane_lists", "toc"])
    font = TTFont(io.BytesIO((STAGED / "font.ttf").read_bytes()), lazy=True)
    font["head"], font["hmtx"], font.getBestCmap()
    b"a".decode("cp437")


def list_files_read() -> None:
    sys.dont_write_bytecode = True
    sys.path.append(str(FILES / STANDARD / "site-packages"))
    read = set()
    sys.addaudithook(lambda event, details: read.add(str(details[0])) if event == "open" else None)
    for statement in (STAGED / "imports.txt").read_text().splitlines():
        with suppress(ImportError):
            exec(statement, {})
    use_what_is_imported_by_name()
    read |= {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
    zipped = f"/{STANDARD.replace('.', '')}.zip"
    names = (name.removeprefix(f"{FILES}/").replace(zipped, STANDARD) for name in read)
    (STAGED / "read.txt").write_text("\n".join(name + "c" * name.endswith(".py") for name in names))


list_files_read()
