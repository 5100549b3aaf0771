"""Screen colours as the four inks of a SWOP press, at most 240% in all."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache, reduce
from pathlib import Path

from PIL import Image, ImageChops, ImageCms

# The limit on ink is built into this profile. The file beside it says how it was made.
PROFILE = Path(__file__).with_name("swop-240.icc")
_RICH_BLACK = (153, 102, 102, 255)
_BLACK, _NOT_BLACK = 20, 36  # a colour's brightest channel; between these, rich black fades out
_DARK, _TINGE = 56, 32  # text this dark, and with no more colour than this, is meant as black
_GREY_TINGE = 16


@cache
def _transform() -> ImageCms.ImageCmsTransform:
    return ImageCms.buildTransform(
        ImageCms.createProfile("sRGB"),
        str(PROFILE),
        "RGB",
        "CMYK",
        ImageCms.Intent.RELATIVE_COLORIMETRIC,
        ImageCms.Flags.BLACKPOINTCOMPENSATION | ImageCms.Flags.HIGHRESPRECALC,
    )


def separated(picture: Image.Image) -> Image.Image:
    picture = picture.convert("RGB")
    brightest = reduce(ImageChops.lighter, picture.split())
    blackness = brightest.point(lambda level: 255 * (_NOT_BLACK - level) // (_NOT_BLACK - _BLACK))
    inks = _transform().apply(picture)
    inks.paste(_RICH_BLACK, mask=blackness)
    return inks


def inks_of(colours: Sequence[Sequence[float]]) -> bytes:
    """Takes channels from 0 to 1, and gives four bytes for each colour."""
    levels = bytes(round(min(max(channel, 0), 1) * 255) for colour in colours for channel in colour)
    return separated(Image.frombytes("RGB", (len(colours), 1), levels)).tobytes()


@lru_cache(maxsize=1024)
def flat_inks(colour: tuple[float, ...]) -> bytes:
    """A deck has a few colours, and names them many thousands of times."""
    return inks_of([colour])


def text_inks(colour: tuple[float, ...]) -> bytes:
    """Black and grey text takes black ink alone, since small type blurs if the plates are out of line."""
    lightest, tinge = max(colour) * 255, (max(colour) - min(colour)) * 255
    if lightest <= _DARK and tinge <= _TINGE:
        return bytes([0, 0, 0, 255])
    if tinge <= _GREY_TINGE and lightest < 224:  # paler text is paper showing through a dark ground
        # A press darkens a tint, so a grey takes less ink than it would on a screen.
        return bytes([0, 0, 0, round(255 * min(1.12 * (1 - sum(colour) / 3), 1))])
    return flat_inks(colour)
