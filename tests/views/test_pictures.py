"""A picture is published without its metadata, and looks as it did."""

import base64
import io
import re

import pikepdf
import pytest
from PIL import Image, ImageCms, ImageOps, ImageSequence, PngImagePlugin

from critpress.build.pipeline import build
from critpress.views.pictures.drawings import bare_drawing
from critpress.views.pictures.raster_formats import header
from critpress.views.pictures.rasters import bare_raster

SECRET = b"TheLairIsHere"
PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def saved(image, kind, **options):
    image.save(written := io.BytesIO(), kind, **options)
    return written.getvalue()


def photo(kind, mode="RGB", frames=1, orientation=6, **options):
    """With the secret wherever the format has room for it."""
    first, *rest = [Image.new("RGB", (40, 20), (200, 90 * at, 0)) for at in range(frames)]
    first.paste("blue", (0, 0, 10, 10))
    exif = Image.Exif()
    exif.update({0x0112: orientation, 0x010E: SECRET.decode()})
    exif.get_ifd(0x8825).update({1: "N", 2: (51.0, 10.0, 44.0), 18: SECRET.decode()})
    texts = PngImagePlugin.PngInfo()
    texts.add_text("Comment", SECRET.decode())
    texts.add_itxt("XML:com.adobe.xmp", SECRET.decode())
    texts.add(b"prVt", SECRET)
    options |= {"exif": exif, "xmp": SECRET, "comment": SECRET, "pnginfo": texts, "icc_profile": PROFILE}
    if rest:
        options |= {"save_all": True, "append_images": rest, "duration": [50, 120, 300][:frames], "loop": 3}
    data = saved(first.convert(mode), kind, **options)
    if kind == "JPEG":
        iptc = b"Photoshop 3.0\x008BIM\x04\x04\0\0\0\0\0\x0d" + SECRET + b"\0"
        data = data[:2] + b"\xff\xed" + (len(iptc) + 2).to_bytes(2) + iptc + data[2:]
    return data + SECRET


def seen(data):
    image = Image.open(io.BytesIO(data))
    return [
        (
            upright.size,
            upright.convert("RGBA").tobytes(),
            *map(frame.info.get, ("duration", "loop", "icc_profile")),
        )
        for frame in ImageSequence.Iterator(image)
        for upright in [ImageOps.exif_transpose(frame)]
    ]


@pytest.mark.parametrize(
    "options",
    [
        *({"kind": kind, "orientation": turn} for kind in ("JPEG", "PNG", "WEBP") for turn in (1, 6)),
        *({"kind": kind, "frames": 3} for kind in ("GIF", "PNG", "WEBP")),
        {"kind": "JPEG", "progressive": True, "restart_marker_blocks": 1},
        {"kind": "JPEG", "mode": "CMYK"},
        {"kind": "PNG", "mode": "P", "transparency": 0},
        {"kind": "WEBP", "mode": "RGBA", "lossless": True},
    ],
    ids=str,
)
def test_only_the_picture_is_left(options, monkeypatch):
    data = photo(**options)
    bare, _ = bare_raster(data, "a")
    assert (header(data).upright_size, header(data).is_animated) == (seen(data)[0][0], "frames" in options)
    monkeypatch.setattr("critpress.views.pictures.rasters.find_spec", lambda name: None)
    assert bare_raster(data, "a")[0] == bare, "as in the studio, which has no Pillow"
    assert data.count(SECRET) > 1 and SECRET not in bare
    assert set(Image.open(io.BytesIO(bare)).getexif()) <= {0x0112}
    assert seen(bare) == seen(data) and len(seen(bare)) == options.get("frames", 1)


def test_a_phones_second_picture_is_dropped():
    bare, suffix = bare_raster(photo("MPO", frames=2), "a")
    assert (suffix, bare.count(b"\xff\xda"), SECRET in bare) == ("jpg", 1, False)


DRAWING = """<?xml version="1.0"?><!-- SECRET --><?editor SECRET?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:e="urn:SECRET"
  e:docname="SECRET.svg" data-name="SECRET" viewBox="0 0 40 20">
<title>SECRET</title><metadata><e:by>SECRET</e:by></metadata><e:view>SECRET</e:view>
<style>/* SECRET */ #box { fill: url(#fade) }</style><linearGradient id="fade"/>
<g id="SECRET" aria-label="SECRET"><rect id="box" width="9" height="9"/><use xlink:href="#box" x="9"/></g>
<text y="9">North<desc>SECRET</desc> gate</text>
<image width="9" height="9" xlink:href="data:image/jpeg;base64,PHOTO"/></svg>"""


def drawing():
    return (
        DRAWING.replace("SECRET", SECRET.decode())
        .replace("PHOTO", base64.encodebytes(photo("JPEG")).decode())
        .encode()
    )


def test_only_the_drawing_is_left():
    bare = bare_drawing(drawing(), "a")
    embedded = base64.b64decode(re.search(b'base64,([^"]*)', bare)[1])
    assert SECRET not in bare + embedded and seen(embedded) == seen(photo("JPEG"))
    for kept in (b'id="fade"', b'id="box"', b'xlink:href="#box"', b">North gate<", b'viewBox="0 0 40 20"'):
        assert kept in bare


def built(project, pictures):
    """Every file of the output, and the pictures in its booklet."""
    page = "# Home\n\n" + "\n\n".join(f"![]({name})" for name in pictures)
    root = project(
        {"content/pages/index.md": page, **{f"content/{name}": data for name, data in pictures.items()}}
    )
    build(root, root / "output")
    pdf = pikepdf.open(root / "output/print/booklet.pdf")
    images = [
        each for each in pdf.objects if isinstance(each, pikepdf.Stream) and each.get("/Subtype") == "/Image"
    ]
    files = [path.read_bytes() for path in (root / "output").rglob("*") if path.is_file()]
    return files, [pikepdf.PdfImage(image).as_pil_image().convert("RGB") for image in images]


def test_no_metadata_reaches_the_site_or_a_pdf(project):
    pictures = {"a.jpg": photo("JPEG", orientation=1), "b.png": photo("PNG"), "c.svg": drawing()}
    files, images = built(project, pictures)
    assert not any(SECRET in data for data in files)
    assert {image.size for image in images} == {(40, 20), (20, 40)}


@pytest.mark.parametrize("options", [{}, {"transparency": 0}])
def test_a_16_bit_scan_prints_in_its_own_grey(project, options):
    _, images = built(project, {"scan.png": saved(Image.new("I;16", (60, 40), 0x8080), "PNG", **options)})
    assert (128, 128, 128) in {image.getpixel((5, 5)) for image in images}


@pytest.mark.parametrize("lossless", [False, True])
def test_the_size_of_a_plain_webp_is_read(lossless):
    assert header(saved(Image.new("RGB", (301, 77)), "WEBP", lossless=lossless))[:3] == ("webp", 301, 77)
