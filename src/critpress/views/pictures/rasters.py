"""A PNG, JPEG, GIF or WebP is published with nothing left in it but the picture.

The compressed pixels are copied, so no quality or frame is lost. Only the parts known to be needed are
kept: pixels, timing, colour profile, and which way is up. A very large picture is first scaled down.
"""

from __future__ import annotations

import io
import re
import zlib
from collections.abc import Iterator
from typing import TYPE_CHECKING

from critpress import limits
from critpress.problems import Fault

if TYPE_CHECKING:
    from PIL.Image import Image

_MOST_PIXELS = 10_000_000  # a full page with bleed, at 300 to the inch
_ORIENTATION = 0x0112
_EXIF = b"Exif\0\0"
_PNG_KEPT = re.compile(b"IHDR|PLTE|IDAT|tRNS|gAMA|cHRM|sRGB|iCCP|cICP|sBIT|acTL|fcTL|fdAT")
_WEBP_KEPT = (b"VP8X", b"VP8 ", b"VP8L", b"ALPH", b"ICCP", b"ANIM", b"ANMF")
_WEBP_HAS_EXIF, _WEBP_HAS_XMP = 8, 4
_JPEG_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd8\xff]")
_JPEG_SCAN, _JPEG_END = 0xDA, 0xD9


def bare_raster(data: bytes, name: str) -> tuple[bytes, str]:
    """The file to publish comes with its suffix."""
    from PIL import Image

    Image.MAX_IMAGE_PIXELS = None  # the size is checked here, before anything is decoded
    try:
        with Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "WEBP"]) as image:
            if image.width * image.height > limits.IMAGE_PIXELS:
                raise Fault(
                    f"'{name}' is past the limit of {limits.IMAGE_PIXELS // 10**6} million pixels; "
                    "scale it down"
                )
            is_still = image.format == "MPO" or not getattr(image, "is_animated", False)
            if image.width * image.height > _MOST_PIXELS and is_still:
                return bare_raster(_scaled_down(image), name)
            image.load()
            exif = _way_up(image)
            if image.format == "PNG":
                return b"".join(_png(_eight_bit(image) if image.mode[0] == "I" else data, exif)), "png"
            if image.format == "GIF":
                return b"".join(_gif(data)), "gif"
            if image.format == "WEBP":
                return _webp(data, exif), "webp"
            return b"".join(_jpeg(data, exif)), "jpg"
    except (OSError, ValueError, SyntaxError, IndexError):
        raise Fault(f"'{name}' cannot be read as an image; save it as PNG, JPEG, GIF, WebP or SVG") from None


def _scaled_down(image: Image) -> bytes:
    import PIL.Image

    scale = (_MOST_PIXELS / (image.width * image.height)) ** 0.5
    width = max(int(image.width * scale), 1)
    size = min(width, _MOST_PIXELS), min(max(int(image.height * scale), 1), _MOST_PIXELS // width or 1)
    kind = {"MPO": "JPEG", "GIF": "PNG"}.get(str(image.format), image.format)
    image.draft(None, size)  # a JPEG is then decoded small, in a fraction of the time and memory
    way_up, profile = _way_up(image), image.info.get("icc_profile")
    if image.mode[0] == "I":
        image = PIL.Image.open(io.BytesIO(_eight_bit(image)))
    if image.mode in ("1", "P") or "transparency" in image.info:
        is_grey = image.mode in ("1", "L")
        image = image.convert(("L" if is_grey else "RGB") + "A" * image.has_transparency_data)
    written = io.BytesIO()
    image.resize(size).save(written, kind, quality=92, icc_profile=profile, exif=way_up and _EXIF + way_up)
    return written.getvalue()


def _way_up(image: Image) -> bytes:
    """The EXIF holds only the orientation, and is empty if the pixels are already upright."""
    from PIL.Image import Exif

    if (orientation := image.getexif().get(_ORIENTATION, 1)) not in range(2, 9):
        return b""
    exif = Exif()
    exif[_ORIENTATION] = int(orientation)
    return exif.tobytes().removeprefix(_EXIF)


def _eight_bit(image: Image) -> bytes:
    """WeasyPrint cannot print 16-bit grey, and Pillow's own conversion turns nearly all of it white."""
    deep, levels = image.convert("I"), range(2**16)
    grey = deep.point([level >> 8 for level in levels], "L")
    if (clear := image.info.get("transparency")) is not None:
        grey.putalpha(deep.point([255 * (level != clear) for level in levels], "L"))
    written = io.BytesIO()
    grey.save(written, "PNG", transparency=None)
    return written.getvalue()


def _png(data: bytes, exif: bytes) -> Iterator[bytes]:
    def chunk(body: bytes) -> bytes:
        return (len(body) - 4).to_bytes(4) + body + zlib.crc32(body).to_bytes(4)

    yield data[:8]
    at = 8
    while (kind := data[at + 4 : at + 8]) not in (b"IEND", b""):
        end = at + 12 + int.from_bytes(data[at : at + 4])
        if _PNG_KEPT.fullmatch(kind):
            yield data[at:end]
        if kind == b"IHDR" and exif:
            yield chunk(b"eXIf" + exif)
        at = end
    yield chunk(b"IEND")


def _jpeg(data: bytes, exif: bytes) -> Iterator[bytes]:
    def segment(kind: int, body: bytes) -> bytes:
        return bytes([0xFF, kind]) + (len(body) + 2).to_bytes(2) + body

    yield data[:2]
    at, scanning = 2, False
    while True:
        marker = _JPEG_MARKER.search(data, at)
        if scanning:
            yield data[at : marker.start() if marker else None]
        if marker is None or (kind := marker[0][1]) == _JPEG_END:
            break
        at = marker.end() + int.from_bytes(data[marker.end() : marker.end() + 2])
        body, scanning = data[marker.end() + 2 : at], kind == _JPEG_SCAN
        if kind == 0xE0 and body.startswith(b"JFIF\0"):
            yield segment(kind, body[:12] + b"\0\0")  # without its thumbnail
        elif kind == 0xEE and body.startswith(b"Adobe"):
            yield segment(kind, body[:12])  # says how the colours are coded
        elif kind < 0xE0 or (kind == 0xE2 and body.startswith(b"ICC_PROFILE\0")):
            if exif:
                yield segment(0xE1, _EXIF + exif)
                exif = b""
            yield segment(kind, body)
    yield bytes([0xFF, _JPEG_END])


def _gif(data: bytes) -> Iterator[bytes]:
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
        # A frame, its timing, how often they loop, or a colour profile.
        if data.startswith((b",", b"!\xf9", b"!\xff\x0bNETSCAPE2.0", b"!\xff\x0bICCRGBG1012"), start):
            yield data[start:at]
    yield b";"


def _webp(data: bytes, exif: bytes) -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return kind + len(body).to_bytes(4, "little") + body + b"\0" * (len(body) % 2)

    def kept(chunks: bytes, kinds: tuple[bytes, ...]) -> Iterator[bytes]:
        at = 0
        while at < len(chunks):
            kind, size = chunks[at : at + 4], int.from_bytes(chunks[at + 4 : at + 8], "little")
            body = chunks[at + 8 : at + 8 + size]
            at += 8 + size + size % 2
            if kind not in kinds:
                continue
            if kind == b"VP8X":
                flags = body[0] & ~(_WEBP_HAS_EXIF | _WEBP_HAS_XMP) | _WEBP_HAS_EXIF * bool(exif)
                body = bytes([flags]) + body[1:]
            elif kind == b"ANMF":
                body = b"".join([body[:16], *kept(body[16:], (b"ALPH", b"VP8 ", b"VP8L"))])
            yield chunk(kind, body)

    chunks = kept(data[12 : 8 + int.from_bytes(data[4:8], "little")], _WEBP_KEPT)
    return chunk(b"RIFF", b"".join([b"WEBP", *chunks, chunk(b"EXIF", exif) if exif else b""]))
