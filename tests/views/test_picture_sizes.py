"""A picture that is too large is scaled down, and one that is too coarse is reported."""

import io

import pytest
from PIL import Image

from critpress.content.files import Folder
from critpress.paper.pdf.typeset import weasyprint
from critpress.problems import Problems
from critpress.views.pictures.images import Images
from critpress.views.pictures.rasters import bare_raster
from critpress.views.pictures.sharpness import warn_of_coarse_pictures
from critpress.work import Work


def saved(image, kind, **options):
    image.save(written := io.BytesIO(), kind, **options)
    return written.getvalue()


def test_a_phone_photo_is_scaled_down_and_stays_upright():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010E: "TheLairIsHere"})
    data, suffix = bare_raster(saved(Image.new("RGB", (8000, 6000), "red"), "JPEG", exif=exif), "a.jpg")
    image = Image.open(io.BytesIO(data))
    assert (suffix, image.size, dict(image.getexif())) == ("jpg", (3651, 2738), {0x0112: 6})


def test_a_large_picture_keeps_its_clear_parts():
    image = Image.new("P", (4000, 3000))
    image.putpalette([0, 0, 0, 255, 0, 0])
    image.paste(1, (0, 0, 2000, 3000))
    scaled = Image.open(io.BytesIO(bare_raster(saved(image, "PNG", transparency=0), "a.png")[0]))
    assert scaled.width == 3651
    assert scaled.getpixel((9, 9)) == (255, 0, 0, 255) and scaled.getpixel((3000, 9))[3] == 0


@pytest.mark.parametrize(
    ("html", "said"),
    [
        ('<img src="a.png" style="width:1in">', []),
        ('<img src="a.png" style="width:4in">', ["at 50 pixels to the inch; use one of about 1200 × 600"]),
        ('<p style="height:5in;background:url(a.png) 0 0/4in 2in">', ["at 50 pixels"]),
    ],
)
def test_a_coarse_picture_is_named(html, said, project):
    root = project({"content/a.png": saved(Image.new("RGB", (200, 100)), "PNG")})
    pdf = weasyprint().HTML(string=html, base_url=root / "content").write_pdf()
    images, problems = Images(Folder(root)), Problems()
    images.address("a.png", "")
    warn_of_coarse_pictures({"a.pdf": pdf}, images, problems, Work())
    for problem, words in zip(problems, said, strict=True):
        assert problem.place.file == "content/a.png" and words in problem.message
