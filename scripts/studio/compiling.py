"""Runs the browser's own Python under Node, since no other can compile for it."""

from __future__ import annotations

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from critpress.content.files import write_whole
from scripts.studio.packs import Files
from scripts.studio.supplies import CACHE, NODE_MODULES, PYTHON, name_for

STANDARD = f"lib/python{PYTHON}"
PACKAGES = f"{STANDARD}/site-packages"
_HERE = Path(__file__).parent


def runtime_stamp() -> bytes:
    compiler = NODE_MODULES / "pyodide/package.json", _HERE / "in_pyodide.js", _HERE / "inside_compile.py"
    return name_for(*map(Path.read_bytes, compiler)).encode()


def compiled(files: Files) -> Files:
    """Each module is replaced by its bytecode."""
    runtime = runtime_stamp()
    kept = {
        name: CACHE / f"{name_for(runtime, name.encode(), data)}.pyc"
        for name, data in files.items()
        if name.endswith(".py")
    }
    if new := {name: files[name] for name, path in kept.items() if not path.exists()}:
        with in_pyodide("inside_compile.py", new, {}) as work:
            for name in new:
                write_whole(kept[name], (work / f"files/{name}c").read_bytes())
    shipped = dict(files)
    for name, path in kept.items():
        if "/content/schema/" in name:  # its source holds the words that explain each key
            folder, _, module = name.removesuffix(".py").rpartition("/")
            shipped[f"{folder}/__pycache__/{module}.cpython-{PYTHON.replace('.', '')}.pyc"] = (
                path.read_bytes()
            )
        else:
            del shipped[name]
            shipped[f"{name}c"] = path.read_bytes()
    return shipped


@contextmanager
def in_pyodide(script: str, files: Files, beside: Files) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        for name, data in (beside | {f"files/{name}": data for name, data in files.items()}).items():
            (work / name).parent.mkdir(parents=True, exist_ok=True)
            (work / name).write_bytes(data)
        subprocess.run(["node", _HERE / "in_pyodide.js", _HERE / script, work], check=True)
        yield work
