"""Runs under Pyodide, and compiles /staged/files for the browser's own Python."""

import py_compile
import re
from pathlib import Path

FILES = Path("/staged/files")
# These never read their own docstrings.
TERSE = re.compile(
    r"lib/[^/]+/(?!site-packages/)|.*/site-packages/(chardet|jinja2|markdown|pydantic|typing_|yaml)"
)
for source in list(FILES.rglob("*.py")):
    name, mode = source.relative_to(FILES), py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(str(source), f"{source}c", f"/{name}", True, 2 if TERSE.match(str(name)) else 0, mode)
