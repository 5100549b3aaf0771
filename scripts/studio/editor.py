"""What the studio's text editor loads: CodeMirror as one module, and the keys of each kind of file."""

from __future__ import annotations

import json
import shutil
import subprocess
from pathlib import Path

from critpress.content.pages import PageSpec
from critpress.content.schema.files import KINDS, json_schema, schema_of
from critpress.content.schema.theme import ThemeFile
from scripts.studio.packs import Files
from scripts.studio.supplies import NODE_MODULES


def editor_files() -> Files:
    esbuild = shutil.which("esbuild", path=NODE_MODULES / ".bin") or "esbuild"
    options = ["--bundle", "--minify", "--format=esm", "--log-level=warning"]
    entry = Path(__file__).with_name("codemirror.js")
    bundle = subprocess.run([esbuild, entry, *options], stdout=subprocess.PIPE, check=True).stdout
    schemas = {kind: json_schema(kind) for kind in KINDS}
    schemas |= {"page": schema_of(PageSpec), "theme": schema_of(ThemeFile)}
    module = f"export default {json.dumps(schemas, separators=(',', ':'))};\n"
    return {"vendor/codemirror.js": bundle, "editor/schemas.js": module.encode()}
