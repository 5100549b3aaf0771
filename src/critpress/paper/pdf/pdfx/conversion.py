"""Makes PDF/X-1a:2003 of a finished PDF whose pages have a TrimBox."""

from __future__ import annotations

import io
from contextlib import suppress
from functools import reduce

import pikepdf
import pypdfium2
from fontTools.ttLib import TTFont
from pikepdf import Dictionary, Name
from PIL import Image, ImageChops

from critpress.paper.pdf.pdfx.inks import PROFILE
from critpress.paper.pdf.pdfx.redrawing import NeedsFlattening, Redrawer, inked_picture
from critpress.paper.sizes import INCH
from critpress.work import digest

Drawing = tuple[bytes, pikepdf.Object]  # a page's content and resources
_DPI = 300
_DATE = "D:20000101000000Z"  # the standard demands one, and today's would change the file with every build


def as_pdfx(data: bytes) -> bytes:
    with pikepdf.open(io.BytesIO(data)) as pdf:
        redraw, flatten = Redrawer(pdf, "all"), _Flattener(pdf)
        done: dict[bytes, Drawing] = {}  # a document names each layer once, so like content is a like page
        for page in pdf.pages:
            content = page.Contents.read_bytes()
            if content not in done:
                with suppress(NeedsFlattening):
                    done[content] = redraw.page(page)
            if content not in done:
                done[content] = flatten.page(page)
            page.Contents, page.Resources = pdf.make_stream(done[content][0]), done[content][1]
        _unwrap_fonts(pdf)
        _identify(pdf)
        written = io.BytesIO()
        pdf.save(
            written,
            deterministic_id=True,
            force_version="1.4",
            object_stream_mode=pikepdf.ObjectStreamMode.disable,
        )
    return written.getvalue()


class _Flattener:
    """A page's art becomes one picture, and its text stays as sharp type on top."""

    def __init__(self, pdf: pikepdf.Pdf) -> None:
        self.pdf, self.art, self.text = pdf, Redrawer(pdf, "art"), Redrawer(pdf, "text")
        self.pictures: dict[str, pikepdf.Object] = {}

    def page(self, page: pikepdf.Page) -> Drawing:
        whole = self._rendered(page, (page.Contents.read_bytes(), page.Resources))
        art, (text, resources) = self.art.page(page), self.text.page(page)
        picture = self._rendered(page, art)
        lettering, lettered = self._rendered(page, (text, resources), opacity=0), picture.copy()
        lettered.paste(lettering, mask=lettering)
        if _differ(whole, lettered):  # some art lies over the text
            picture, text, resources = whole, b"", Dictionary()
        if (key := digest(picture.tobytes())) not in self.pictures:
            self.pictures[key] = inked_picture(self.pdf, picture)
        resources.XObject = Dictionary({**resources.get("/XObject", {}), "/Art": self.pictures[key]})
        _, _, width, height = page.mediabox
        return f"q {width} 0 0 {height} 0 0 cm /Art Do Q\n".encode() + text, resources

    def _rendered(self, page: pikepdf.Page, drawing: Drawing, opacity: int = 255) -> Image.Image:
        """`opacity` is that of the paper."""
        with pikepdf.new() as alone:
            blank = alone.add_blank_page()
            blank.MediaBox = box = list(page.mediabox)
            form = self.pdf.make_stream(drawing[0], Subtype=Name.Form, BBox=box, Resources=drawing[1])
            name = blank.add_resource(alone.copy_foreign(form), Name.XObject)
            blank.contents_add(f" {name} Do ".encode())
            alone.save(written := io.BytesIO(), compress_streams=False)
        with pypdfium2.PdfDocument(written.getvalue()) as document:
            # A hair under, or a side of a whole number of pixels would be rounded up by one.
            drawn = document[0].render(scale=_DPI / INCH - 1e-6, fill_color=(255, 255, 255, opacity))
            picture: Image.Image = drawn.to_pil().convert("RGB" if opacity else "RGBA")
        return picture


def _differ(one: Image.Image, other: Image.Image) -> bool:
    """Text in inks is a slightly different colour, so only a strong difference counts."""
    gap = reduce(ImageChops.lighter, ImageChops.difference(one, other).split())
    return gap.point(lambda level: level > 96).getbbox() is not None


def _unwrap_fonts(pdf: pikepdf.Pdf) -> None:
    """PDF 1.4 takes PostScript outlines bare, and not inside an OpenType file."""
    for each in pdf.objects:
        if isinstance(each, pikepdf.Stream) and each.get("/Subtype") == Name.OpenType:
            each.write(TTFont(io.BytesIO(each.read_bytes())).getTableData("CFF "))
            each.Subtype = Name.CIDFontType0C


def _identify(pdf: pikepdf.Pdf) -> None:
    pdf.docinfo[Name.GTS_PDFXVersion] = "PDF/X-1a:2003"
    pdf.docinfo[Name.Trapped] = Name("/False")
    pdf.docinfo[Name.CreationDate] = pdf.docinfo[Name.ModDate] = _DATE
    del pdf.Root.ViewerPreferences  # some of them are newer than PDF 1.4
    intent = Dictionary(
        Type=Name.OutputIntent,
        S=Name.GTS_PDFX,
        OutputConditionIdentifier="CGATS TR 005",
        RegistryName="http://www.color.org",
        Info="SWOP web offset on coated paper, at most 240% ink",
        DestOutputProfile=pdf.make_stream(PROFILE.read_bytes(), N=4),
    )
    pdf.Root.OutputIntents = [intent]
