"""A PNG, JPEG, GIF or WebP is published with nothing left in it but the picture.

The compressed pixels are copied, so no quality or frame is lost. Only the parts known to be needed are
kept: pixels, timing, colour profile, and which way is up. A very large picture is first scaled down.
Only that, and a check of the pixels, needs Pillow. The studio has none, and leaves both to the browser.
"""

from __future__ import annotations

import io
import re
import struct
import zlib
from collections.abc import Iterator
from importlib.util import find_spec
from typing import TYPE_CHECKING

from critpress import limits
from critpress.problems import Fault
from critpress.views.pictures import raster_formats as formats
from critpress.views.pictures.raster_formats import EXIF, Header, header

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_PIXELS = 10_000_000  # a full page with bleed, at 300 to the inch
_PNG_KEPT = re.compile(b"IHDR|PLTE|IDAT|tRNS|gAMA|cHRM|sRGB|iCCP|cICP|sBIT|acTL|fcTL|fdAT")
_WEBP_KEPT = (b"VP8X", b"VP8 ", b"VP8L", b"ALPH", b"ICCP", b"ANIM", b"ANMF")
_WEBP_HAS_EXIF, _WEBP_HAS_XMP = 8, 4
# The heading, a frame, its timing, how often they loop, or a colour profile.
_GIF_KEPT = (b"GIF", b",", b"!\xf9", b"!\xff\x0bNETSCAPE2.0", b"!\xff\x0bICCRGBG1012")


def bare_raster(data: bytes, name: str) -> tuple[bytes, str]:
    """The file to publish comes with its suffix."""
    try:
        picture = header(data)
        if picture.width * picture.height > limits.IMAGE_PIXELS:
            raise Fault(
                f"'{name}' is past the limit of {limits.IMAGE_PIXELS // 10**6} million pixels; scale it down"
            )
        if find_spec("PIL"):
            data = _decoded(data, picture)
        elif size_to_redraw(picture):
            raise Fault(
                f"'{name}' must be redrawn before the studio can use it; drop it into the studio again"
            )
        suffix, exif = header(data).suffix, _way_up(picture)
        parts = {"png": _png, "jpg": _jpeg, "gif": _gif, "webp": _webp}[suffix](data, exif)
        return b"".join(parts), suffix
    except (OSError, ValueError, SyntaxError, IndexError):
        raise Fault(f"'{name}' cannot be read as an image; save it as PNG, JPEG, GIF, WebP or SVG") from None


def size_to_redraw(picture: Header) -> tuple[int, int] | None:
    """None for a picture whose pixels can be published as they are."""
    if picture.width * picture.height <= MOST_PIXELS or picture.is_animated:
        return (picture.width, picture.height) if picture.is_deep_grey else None
    scale = (MOST_PIXELS / (picture.width * picture.height)) ** 0.5
    width = max(int(picture.width * scale), 1)
    return min(width, MOST_PIXELS), min(max(int(picture.height * scale), 1), MOST_PIXELS // width or 1)


def _decoded(data: bytes, picture: Header) -> bytes:
    """Damaged pixels raise an error here, which is better than in the middle of a PDF."""
    from PIL import Image

    Image.MAX_IMAGE_PIXELS = None  # the size is already checked
    with Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "WEBP"]) as image:
        if (size := size_to_redraw(picture)) and size != image.size:
            return _scaled_down(image, size, _way_up(picture))
        image.load()
        return _eight_bit(image) if picture.is_deep_grey else data


def _scaled_down(image: Image, size: tuple[int, int], way_up: bytes) -> bytes:
    import PIL.Image

    kind = {"MPO": "JPEG", "GIF": "PNG"}.get(str(image.format), image.format)
    image.draft(None, size)  # a JPEG is then decoded small, in a fraction of the time and memory
    profile = image.info.get("icc_profile")
    if image.mode[0] == "I":
        image = PIL.Image.open(io.BytesIO(_eight_bit(image)))
    if image.mode in ("1", "P") or "transparency" in image.info:
        is_grey = image.mode in ("1", "L")
        image = image.convert(("L" if is_grey else "RGB") + "A" * image.has_transparency_data)
    written = io.BytesIO()
    image.resize(size).save(written, kind, quality=92, icc_profile=profile, exif=way_up and EXIF + way_up)
    return written.getvalue()


def _way_up(picture: Header) -> bytes:
    """The EXIF holds only the orientation, and is empty if the pixels are already upright."""
    if picture.orientation == 1:
        return b""
    return b"MM\0*" + struct.pack(">IHHHIH6x", 8, 1, formats.ORIENTATION, 3, 1, picture.orientation)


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
    for kind, whole in formats.png_chunks(data):
        if _PNG_KEPT.fullmatch(kind):
            yield whole
        if kind == b"IHDR" and exif:
            yield chunk(b"eXIf" + exif)
    yield chunk(b"IEND")


def _jpeg(data: bytes, exif: bytes) -> Iterator[bytes]:
    def segment(kind: int, body: bytes) -> bytes:
        return bytes([0xFF, kind]) + (len(body) + 2).to_bytes(2) + body

    yield data[:2]
    for kind, body, pixels in formats.jpeg_segments(data):
        if kind == 0xE0 and body.startswith(b"JFIF\0"):
            yield segment(kind, body[:12] + b"\0\0")  # without its thumbnail
        elif kind == 0xEE and body.startswith(b"Adobe"):
            yield segment(kind, body[:12])  # says how the colours are coded
        elif kind < 0xE0 or (kind == 0xE2 and body.startswith(b"ICC_PROFILE\0")):
            if exif:
                yield segment(0xE1, EXIF + exif)
                exif = b""
            yield segment(kind, body) + pixels
    yield b"\xff\xd9"


def _gif(data: bytes, exif: bytes) -> Iterator[bytes]:
    yield from (block for block in formats.gif_blocks(data) if block.startswith(_GIF_KEPT))
    yield b";"


def _webp(data: bytes, exif: bytes) -> Iterator[bytes]:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return kind + len(body).to_bytes(4, "little") + body + b"\0" * (len(body) % 2)

    def kept(chunks: bytes, kinds: tuple[bytes, ...]) -> Iterator[bytes]:
        for kind, body in formats.webp_chunks(chunks):
            if kind not in kinds:
                continue
            if kind == b"VP8X":
                flags = body[0] & ~(_WEBP_HAS_EXIF | _WEBP_HAS_XMP) | _WEBP_HAS_EXIF * bool(exif)
                body = bytes([flags]) + body[1:]
            elif kind == b"ANMF":
                body = b"".join([body[:16], *kept(body[16:], (b"ALPH", b"VP8 ", b"VP8L"))])
            yield chunk(kind, body)

    chunks = kept(formats.webp_body(data), _WEBP_KEPT)
    yield chunk(b"RIFF", b"".join([b"WEBP", *chunks, chunk(b"EXIF", exif) if exif else b""]))
