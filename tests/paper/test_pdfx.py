"""PDF/X-1a, judged by Ghostscript and by reading every object in the file."""

import base64
import io
import itertools

import pikepdf
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from PIL import Image, ImageChops, ImageStat
from preflight import LIMIT, check_standard, ghostscript, most_ink
from printed import pages, text_in

from critpress.content.files import SHIPPED_ROOT
from critpress.paper.pdf.pdfx.conversion import as_pdfx
from critpress.paper.pdf.pdfx.inks import separated
from critpress.paper.pdf.typeset import weasyprint


def set_page(html):
    style = "@page {size: 144pt 144pt; margin: 0} body, p {margin: 0} div, svg, img {display: block; "
    style += "position: absolute; top: 0; left: 0; width: 144pt; height: 144pt}"
    font = (SHIPPED_ROOT / "templates/fonts/SourceSans3-Bold.ttf").as_uri()
    style += f"@font-face {{font-family: own; src: url({font})}} p {{font: 60pt own; position: relative}}"
    data = weasyprint().HTML(string=f"<title>Trial</title><style>{style}</style>{html}").write_pdf()
    with pikepdf.open(io.BytesIO(data)) as pdf:
        pdf.Root.ViewerPreferences = {}
        pdf.save(written := io.BytesIO(), deterministic_id=True)
    return written.getvalue()


def picture(mode, colour, kind="PNG"):
    image = Image.new(mode, (40, 40), colour)
    image.paste(Image.new(mode, (20, 20)))
    image.save(written := io.BytesIO(), kind)
    return f'<img src="data:image/{kind.lower()};base64,{base64.b64encode(written.getvalue()).decode()}">'


def svg(inside):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{inside}</svg>'


GROUND = '<div style="background: #d4a94f"></div>'
VECTORS = {
    "solid": '<div style="background: #3d0a0e; border: 20pt solid #1b3355; box-sizing: border-box"></div>',
    "gradient": '<div style="background: linear-gradient(#1b3355, #8a1c1c 30%, #d4a94f)"></div>',
    "radial": '<div style="background: radial-gradient(#fbf4e2, #3d0a0e, #000)"></div>',
    "pattern": svg(
        '<pattern id="p" width="50" height="50" patternUnits="userSpaceOnUse">'
        '<rect width="25" height="50" fill="#8a1c1c"/></pattern>'
        '<rect width="100" height="100" fill="url(#p)"/>'
    ),
    "clip": svg(
        '<linearGradient id="g"><stop stop-color="#0a1a2f"/><stop offset="1" stop-color="#d4a94f"/>'
        '</linearGradient><clipPath id="c"><circle cx="50" cy="50" r="40"/></clipPath>'
        '<rect width="100" height="100" fill="url(#g)" clip-path="url(#c)"/>'
    ),
}
OTHERS = {
    "photo": picture("RGB", "#8a1c1c", "JPEG"),
    "grey": picture("L", 128),
    "palette": picture("P", (27, 51, 85)),
    "alpha": GROUND + picture("RGBA", (27, 51, 85, 128)),
    "opacity": GROUND + '<div style="background: #1b3355; opacity: 0.5"></div>',
    "fade": GROUND + '<div style="background: linear-gradient(#1b3355, transparent)"></div>',
    "lab": '<div style="background: lab(30 40 30)"></div>',
    "faint text": GROUND + '<p style="color: #0004">MMM</p>',
    "covered text": "<p>MMM</p>" + picture("RGBA", (251, 244, 226, 250)),
}


@pytest.mark.parametrize("name", VECTORS | OTHERS)
def test_art_meets_the_standard_and_keeps_its_look(name):
    source = set_page((VECTORS | OTHERS)[name])
    data = as_pdfx(source)
    check_standard(data)
    assert data == as_pdfx(source)
    assert not (name in VECTORS and pages(data)[0].images)
    # Ghostscript proofs the inks with a SWOP profile of its own, in which the blackest black is a dark grey.
    (before,), (after,) = (ghostscript(each, "tiff24nc") for each in (source, data))
    gap = ImageChops.difference(before, after).reduce(18)
    assert max(ImageStat.Stat(gap).mean) < 16 and max(high for _, high in gap.getextrema()) < 36


def test_no_colour_takes_too_much_ink():
    levels = [*range(48), *range(48, 256, 9)]
    colours = bytes(itertools.chain(*itertools.product(levels, repeat=3)))
    assert most_ink(separated(Image.frombytes("RGB", (len(levels), len(levels) ** 2), colours))) <= LIMIT


@pytest.mark.parametrize("under", ["", '<div style="background: #fff8"></div>'])
@pytest.mark.parametrize("colour", ["#000", "#171412"])
def test_black_text_is_black_ink_alone_and_stays_text(colour, under):
    data = as_pdfx(set_page(f'{under}<p style="color: {colour}">Hit</p>'))
    (plates,) = ghostscript(data, "tiff32nc")
    assert plates.getextrema() == ((0, 0), (0, 0), (0, 0), (0, 255))
    assert text_in(pages(data)[0]) == "Hit"


def test_a_black_ground_is_rich_and_white_text_has_no_ink():
    data = as_pdfx(set_page('<div style="background: #000"></div><p style="color: #fff">Hit</p>'))
    (plates,) = ghostscript(data, "tiff32nc")
    shares = {tuple(round(ink / 2.55) for ink in inks) for _, inks in plates.getcolors()}
    assert shares == {(60, 40, 40, 100), (0, 0, 0, 0)}


def test_a_font_with_postscript_outlines_still_prints(tmp_path):
    pen, font = T2CharStringPen(1000, None), FontBuilder(1000, isTTF=False)
    pen.moveTo((0, 0))
    for corner in ((500, 0), (500, 500), (0, 500)):
        pen.lineTo(corner)
    pen.closePath()
    shapes = {".notdef": T2CharStringPen(1000, None).getCharString(), "A": pen.getCharString()}
    font.setupGlyphOrder(list(shapes))
    font.setupCharacterMap({65: "A"})
    font.setupCFF("Square", {}, shapes, {})
    font.setupHorizontalMetrics(dict.fromkeys(shapes, (1000, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Square", "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    font.save(path := tmp_path / "square.otf")
    face = f"<style>@font-face {{font-family: square; src: url({path.as_uri()})}}</style>"
    data = as_pdfx(set_page(f'{face}<p style="font-family: square">A</p>'))
    check_standard(data)
    left, top, right, bottom = ghostscript(data, "tiff32nc")[0].getbbox()
    assert (right - left, bottom - top) == pytest.approx((30, 30), abs=1)
