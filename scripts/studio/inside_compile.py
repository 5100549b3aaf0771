"""Runs under Pyodide, and compiles /work/files for the browser's own Python."""

import py_compile
from pathlib import Path

FILES = Path("/work/files")
for source in list(FILES.rglob("*.py")):
    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(str(source), f"{source}c", f"/{source.relative_to(FILES)}", True, 0, mode)
