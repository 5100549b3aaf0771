"""Packs the running critpress as a wheel, with no build tools and no network."""

from __future__ import annotations

import base64
import hashlib
import io
import zipfile
from importlib import metadata
from pathlib import Path

from critpress.content.files import SHIPPED, Folder
from critpress.problems import Fault

_PACKAGE = Folder(Path(__file__).resolve().parent.parent)
_WHEEL = b"Wheel-Version: 1.0\nGenerator: critpress\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def own_wheel() -> tuple[str, bytes]:
    """Its file name and its bytes."""
    try:
        installed = metadata.distribution("critpress")
    except metadata.PackageNotFoundError:
        raise Fault("critpress is not installed in this Python; see docs/install.md") from None
    stem = f"critpress-{installed.version}"
    code = [name for name in _PACKAGE.names(".") if "__pycache__" not in name]
    shipped = [name for top in ("content", "examples", "locales", "templates") for name in SHIPPED.names(top)]
    files = {f"critpress/{name}": _PACKAGE.path(name).read_bytes() for name in code}
    files |= {f"critpress/shipped/{name}": SHIPPED.path(name).read_bytes() for name in shipped}
    for name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        files[f"{stem}.dist-info/{name}"] = (installed.read_text(name) or "").encode()
    files[f"{stem}.dist-info/WHEEL"] = _WHEEL
    record = f"{stem}.dist-info/RECORD"
    files[record] = "".join([*(_listed(*file) for file in files.items()), f"{record},,\n"]).encode()

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return f"{stem}-py3-none-any.whl", packed.getvalue()


def _listed(name: str, data: bytes) -> str:
    checksum = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
    return f"{name},sha256={checksum},{len(data)}\n"
