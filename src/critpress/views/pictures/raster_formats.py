"""The parts of a PNG, JPEG, GIF or WebP file, and what they say of the picture. No pixel is decoded."""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

EXIF = b"Exif\0\0"
ORIENTATION = 0x0112
_JPEG_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd8\xff]")
_JPEG_SCAN, _JPEG_END = 0xDA, 0xD9
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_XMP_ORIENTATION = re.compile(rb'tiff:Orientation(?:="|>)([1-8])')


class Header(NamedTuple):
    suffix: str
    width: int
    height: int
    orientation: int = 1  # as EXIF numbers them
    is_animated: bool = False
    is_deep_grey: bool = False  # 16 bits

    @property
    def upright_size(self) -> tuple[int, int]:
        return (self.height, self.width) if self.orientation > 4 else (self.width, self.height)


def header(data: bytes) -> Header:
    """Raises `ValueError` for any other kind of file, or a damaged one."""
    with suppress(LookupError, StopIteration, struct.error):
        found = _header(data)
        if found and found.width and found.height:
            return found
    raise ValueError("not a picture")


def _header(data: bytes) -> Header | None:
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        chunks = {kind: whole[8:-4] for kind, whole in png_chunks(data)}
        width, height, depth, colours = struct.unpack_from(">IIBB", chunks[b"IHDR"])
        way_up = _orientation(chunks.get(b"eXIf", b""), data)
        frames = int.from_bytes(chunks.get(b"acTL", b"")[:4])
        return Header("png", width, height, way_up, frames > 1, (depth, colours) == (16, 0))
    if data.startswith(b"\xff\xd8\xff"):
        segments = [(kind, body) for kind, body, _ in jpeg_segments(data)]
        height, width = struct.unpack_from(
            ">xHH", next(body for kind, body in segments if kind in _JPEG_FRAMES)
        )
        exif = next((body for kind, body in segments if kind == 0xE1 and body.startswith(EXIF)), b"")
        return Header("jpg", width, height, _orientation(exif, data))
    if data.startswith((b"GIF87a", b"GIF89a")):
        boxes = [struct.unpack_from("<x4H", block) for block in gif_blocks(data) if block.startswith(b",")]
        left, top, across, down = boxes[0]
        width, height = struct.unpack_from("<6xHH", data)
        return Header("gif", max(width, left + across), max(height, top + down), is_animated=len(boxes) > 1)
    if data.startswith(b"RIFF") and data.startswith(b"WEBP", 8):
        parts = list(webp_chunks(webp_body(data)))
        is_animated = sum(kind == b"ANMF" for kind, _ in parts) > 1
        return Header(
            "webp", *_webp_size(*parts[0]), _orientation(dict(parts).get(b"EXIF", b""), data), is_animated
        )
    return None


def _webp_size(kind: bytes, body: bytes) -> tuple[int, int]:
    start, bits, step, least = {b"VP8X": (4, 24, 24, 1), b"VP8L": (1, 14, 14, 1), b"VP8 ": (6, 14, 16, 0)}[
        kind
    ]
    both = int.from_bytes(body[start : start + 6], "little")
    return both % 2**bits + least, (both >> step) % 2**bits + least


def _orientation(exif: bytes, data: bytes) -> int:
    tiff = exif.removeprefix(EXIF)
    order = "<" if tiff.startswith(b"II") else ">"
    with suppress(struct.error):
        (start,) = struct.unpack_from(f"{order}4xI", tiff)
        for at in range(*struct.unpack_from(f"{order}H", tiff, start)):
            tag, kind, value = struct.unpack_from(f"{order}HH4x4s", tiff, start + 2 + 12 * at)
            if tag == ORIENTATION:
                (way_up,) = struct.unpack_from(order + {1: "B", 4: "I"}.get(kind, "H"), value)
                return int(way_up) if way_up in range(1, 9) else 1
    return int(noted[1]) if (noted := _XMP_ORIENTATION.search(data)) else 1


def png_chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Each kind comes with its whole chunk."""
    at = 8
    while (kind := data[at + 4 : at + 8]) not in (b"IEND", b""):
        start, at = at, at + 12 + int.from_bytes(data[at : at + 4])
        yield kind, data[start:at]


def jpeg_segments(data: bytes) -> Iterator[tuple[int, bytes, bytes]]:
    """Each kind comes with its body, and with any compressed pixels that follow."""
    marker = _JPEG_MARKER.search(data, 2)
    while marker and (kind := marker[0][1]) != _JPEG_END:
        end = marker.end() + int.from_bytes(data[marker.end() : marker.end() + 2])
        body, marker = data[marker.end() + 2 : end], _JPEG_MARKER.search(data, end)
        yield kind, body, data[end : marker.start() if marker else None] if kind == _JPEG_SCAN else b""


def gif_blocks(data: bytes) -> Iterator[bytes]:
    """The first is the file's heading, with its palette."""

    def palette(flags: int) -> int:
        return 3 * 2 ** (flags % 8 + 1) if flags & 0x80 else 0

    at = 13 + palette(data[10])
    yield data[:at]
    while (kind := data[at : at + 1]) not in (b";", b""):
        start = at
        if kind not in b",!":
            at += 1
            continue
        at += 11 + palette(data[at + 9]) if kind == b"," else 2
        while at < len(data) and data[at]:
            at += data[at] + 1
        at += 1
        yield data[start:at]


def webp_body(data: bytes) -> bytes:
    return data[12 : 8 + int.from_bytes(data[4:8], "little")]


def webp_chunks(chunks: bytes) -> Iterator[tuple[bytes, bytes]]:
    at = 0
    while at < len(chunks):
        size = int.from_bytes(chunks[at + 4 : at + 8], "little")
        yield chunks[at : at + 4], chunks[at + 8 : at + 8 + size]
        at += 8 + size + size % 2
