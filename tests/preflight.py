"""Checks a PDF/X file as a print shop would."""

import io
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import pikepdf
from PIL import Image, ImageSequence

LIMIT = 2.4 * 255


def ghostscript(data, device, dpi=72):
    command = ["gs", "-q", "-dSAFER", "-dPDFSTOPONERROR", "-dPDFSTOPONWARNING", f"-sDEVICE={device}"]
    with TemporaryDirectory() as folder:
        out = Path(folder, "pages.tif")
        done = subprocess.run([*command, f"-r{dpi}", "-o", out, "-"], input=data, capture_output=True)
        assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
        return [page.copy() for page in ImageSequence.Iterator(Image.open(io.BytesIO(out.read_bytes())))]


def most_ink(plates):
    data = plates.tobytes()
    return max(map(sum, set(zip(data[::4], data[1::4], data[2::4], data[3::4], strict=True))))


def dictionaries(item):
    if isinstance(item, pikepdf.Dictionary | pikepdf.Stream):
        yield item
    if isinstance(item, pikepdf.Dictionary | pikepdf.Stream | pikepdf.Array):
        for inner in item if isinstance(item, pikepdf.Array) else dict(item.items()).values():
            if not getattr(inner, "is_indirect", False):
                yield from dictionaries(inner)


def check_standard(data):
    assert data.startswith(b"%PDF-1.4\n") and b"/ObjStm" not in data and b"/XRef" not in data
    with pikepdf.open(io.BytesIO(data)) as pdf:
        info, (intent,) = pdf.docinfo, pdf.Root.OutputIntents
        assert (info.GTS_PDFXVersion, info.Trapped) == ("PDF/X-1a:2003", "/False")
        assert all(str(info[key]) for key in ("/Title", "/CreationDate", "/ModDate")) and pdf.trailer.ID
        assert intent.S == "/GTS_PDFX" and str(intent.OutputConditionIdentifier).startswith("CGATS TR")
        profile = intent.DestOutputProfile.read_bytes()
        assert (profile[8], profile[12:20]) == (2, b"prtrCMYK")
        for each in (found for item in pdf.objects for found in dictionaries(item)):
            assert not {"/SMask", "/Group", "/ca", "/CA", "/BM", "/TR", "/Annots"} & set(each.keys())
            assert each.get("/ColorSpace", "/DeviceCMYK") == "/DeviceCMYK"
            assert each.get("/Subtype") != "/OpenType"
            if each.get("/Type") == "/FontDescriptor":
                assert "/FontFile2" in each or "/FontFile3" in each
            if "/Resources" in each:
                for operands, operator in pikepdf.parse_content_stream(each):
                    assert str(operator) not in ("rg", "RG", "gs", "BI")
                    assert str(operator) not in ("cs", "CS") or operands[0] == "/Pattern"
    assert all(most_ink(plates) <= LIMIT for plates in ghostscript(data, "tiff32nc"))
