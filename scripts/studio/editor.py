"""What the studio's text editor loads: CodeMirror as one module, and the keys of each kind of file."""

from __future__ import annotations

import json
import shutil
import subprocess
from pathlib import Path

from critpress.content.schema.files import KINDS, json_schema
from scripts.studio.packs import Files
from scripts.studio.supplies import NODE_MODULES


def editor_files() -> Files:
    esbuild = shutil.which("esbuild", path=NODE_MODULES / ".bin") or "esbuild"
    options = ["--bundle", "--minify", "--format=esm", "--log-level=warning"]
    entry = Path(__file__).with_name("codemirror.js")
    bundle = subprocess.run([esbuild, entry, *options], stdout=subprocess.PIPE, check=True).stdout
    schemas = json.dumps({kind: json_schema(kind) for kind in KINDS}, separators=(",", ":"))
    return {"vendor/codemirror.js": bundle, "editor/schemas.js": f"export default {schemas};\n".encode()}
