"""`python -m scripts.studio [FOLDER]` writes the studio."""

from __future__ import annotations

import base64
import hashlib
import json
import shutil
import sys
from pathlib import Path

from filelock import FileLock

from critpress.authoring.studio import wording
from critpress.content.files import Folder
from scripts.studio.compiling import STANDARD
from scripts.studio.editor import editor_files
from scripts.studio.libraries import library_packs
from scripts.studio.licences import licences
from scripts.studio.own_files import own_packs, source
from scripts.studio.packs import Files, chunk
from scripts.studio.supplies import CACHE, NODE_MODULES, ROOT, install_packages, name_for

# Not every host knows that .mjs is script.
VENDORED = {
    "vendor/fflate.js": "fflate/esm/browser.js",
    "vendor/pyodide.js": "pyodide/pyodide.mjs",
    "vendor/pyodide.asm.js": "pyodide/pyodide.asm.mjs",
}
POLICY = (
    "default-src 'self' blob: data:; script-src 'self'; worker-src 'self'; "
    "style-src 'self' blob: 'unsafe-inline'; object-src 'none'; base-uri 'none'; form-action 'none'"
)
_CHARSET = b'<meta charset="utf-8">'
_SERVICE_WORKER, _INDEX = "service-worker.js", "python/index.json"


def page_files() -> Files:
    page = Folder(ROOT / "templates/studio")
    files = {name: page.path(name).read_bytes() for name in page.names(".")}
    files |= {f"fonts/{font.name}": font.read_bytes() for font in (ROOT / "templates/fonts").glob("*.woff2")}
    files |= {name: (NODE_MODULES / source).read_bytes() for name, source in VENDORED.items()}
    files |= wording.scripts() | editor_files() | licences()
    policy = f'\n<meta http-equiv="Content-Security-Policy" content="{POLICY}">'.encode()
    for name in [name for name in files if name.endswith(".html")]:
        before, after = files[name].split(_CHARSET)
        files[name] = before + _CHARSET + policy + after
    return files


def studio_files() -> Files:
    install_packages()
    modules = [data.decode() for name, data in source().items() if name.endswith(".py")]
    packs = [*library_packs(modules), *own_packs()]
    runtime = chunk((NODE_MODULES / "pyodide/pyodide.asm.wasm").read_bytes())
    lock = {
        "info": json.loads((NODE_MODULES / "pyodide/pyodide-lock.json").read_bytes())["info"],
        "packages": {},
    }
    files = page_files()
    files[_INDEX] = json.dumps(
        {"runtime": runtime, "lock": lock, "standardLibrary": f"/{STANDARD}", "packs": packs},
        separators=(",", ":"),
    ).encode()
    lazy = [(f"python/{name}", pack) for pack in packs if not pack["atStart"] for name, _ in pack["chunks"]]
    for name, _ in (runtime, *(each for pack in packs for each in pack["chunks"])):
        files[f"python/{name}"] = (CACHE / name).read_bytes()

    script = files.pop(_SERVICE_WORKER)
    hashes = {name: base64.b64encode(hashlib.sha256(files[name]).digest()).decode() for name in sorted(files)}
    studio = {
        "version": name_for(json.dumps(hashes).encode()),
        "hashes": hashes,
        "later": [name for name, pack in lazy if pack["savedAhead"]],
        "whenNeeded": [name for name, pack in lazy if not pack["savedAhead"]],
    }
    return files | {_SERVICE_WORKER: f"self.STUDIO = {json.dumps(studio)};\n".encode() + script}


def write(folder: Path) -> None:
    if folder.exists() and any(folder.iterdir()) and not (folder / _INDEX).is_file():
        sys.exit(f"{folder} holds something other than a studio; name another folder")
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / "lock"):
        files = studio_files()
    shutil.rmtree(folder, ignore_errors=True)
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


if __name__ == "__main__":
    write(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "studio")
