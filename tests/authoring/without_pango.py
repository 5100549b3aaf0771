"""Runs critpress as on a machine that has no Pango."""

import cffi

from critpress.cli.main import main

_dlopen = cffi.FFI.dlopen


def _without_pango(ffi, name, *flags):
    if "pango" in name:
        raise OSError(f"cannot load library '{name}'")
    return _dlopen(ffi, name, *flags)


cffi.FFI.dlopen = _without_pango  # outside the guard below, so that spawned workers lack it too

if __name__ == "__main__":
    main()
