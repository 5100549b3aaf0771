"""Builds a project's PDFs, and reads them back as a printer and a pair of scissors would."""

import io
import re
from itertools import pairwise
from typing import NamedTuple

import pdfplumber
import pikepdf

from critpress.build.cache import Cache
from critpress.build.stages import Stages
from critpress.content.files import SHIPPED
from critpress.content.project import load_project
from critpress.problems import Problems
from critpress.views.theme import theme_names

INCH, MM = 72, 72 / 25.4
THEMES = theme_names(SHIPPED)
_PATH = re.compile(rb"(?<!\S)((?:(?:[-\d.]+\s+){2,6}[mlc]\s+|h\s+)++)(S\s)?")
_WORTH_READING = re.compile(rb"\b(?:BT|Do|S)\b")


def printed(root, only="", problems=None, for_gm=False):
    """Each file by its name in the print folder. `only` keeps the pieces with that in their name."""
    problems = problems or Problems()
    stages = Stages(load_project(root, problems), for_gm, problems, Cache())
    downloads = stages.printed([piece for piece in stages.planned_pieces() if only in piece.name])
    problems.raise_errors()
    return {download.address.removeprefix("print/"): download.data for download in downloads}


def pages(data, art=False):
    """Without `art`, only words, pictures and straight lines are left, since art takes most of the time."""
    return pdfplumber.open(io.BytesIO(data if art else _without_art(data))).pages


def _without_art(data):
    def kept(path):
        return path[0] if path[2] and b"c" not in path[1] else b"n " * bool(path[2])

    with pikepdf.open(io.BytesIO(data)) as pdf:
        for page in pdf.pages:
            page.contents_coalesce()
        streams = (each for each in pdf.objects if isinstance(each, pikepdf.Stream))
        forms = [each for each in streams if each.get("/Subtype") == "/Form"]
        for stream in (*forms, *(page.Contents for page in pdf.pages)):
            thinned = _PATH.sub(kept, stream.read_bytes())
            stream.write(thinned if _WORTH_READING.search(thinned) else b"")
        pdf.save(saved := io.BytesIO(), compress_streams=False)
    return saved.getvalue()


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def inset(self, by):
        return Rect(self.left + by, self.top + by, self.right - by, self.bottom - by)

    def holds(self, char, slack=0.3):
        """Judged by the baseline and a generous letter height, since a glyph's box includes leading."""
        middle, reach = (char["top"] + char["bottom"]) / 2, (char["bottom"] - char["top"]) * 0.3
        across = self.left - slack <= char["x0"] and char["x1"] <= self.right + slack
        return across and self.top - slack <= middle - reach and middle + reach <= self.bottom + slack


def whole(page):
    return Rect(0, 0, float(page.width), float(page.height))


def inked(page):
    return [char for char in page.chars if char["text"].strip()]


def text_in(page, rect=None):
    """In the order drawn, with all spacing taken out, so that a word cut over two lines is whole."""
    return "".join(char["text"] for char in inked(page) if rect is None or rect.holds(char))


def squeezed(text):
    return re.sub(r"\s", "", text)


def type_size(char):
    a, b = char["matrix"][:2]
    return char["size"] if abs(a) > abs(b) else char["x1"] - char["x0"]


def crosses(page):
    """Where a short level line and a short upright one meet at their middles."""
    middles = {True: set(), False: set()}
    for line in page.lines:
        if 5 < line["width"] + line["height"] < 10:
            middle = (line["x0"] + line["x1"]) / 2, (line["top"] + line["bottom"]) / 2
            middles[line["width"] > line["height"]].add(tuple(round(each, 1) for each in middle))
    return middles[True] & middles[False]


def cut_out(page, width, height):
    """The rectangles of that size whose four corners are all marked, in reading order."""
    marks = crosses(page)
    xs, ys = sorted({x for x, _ in marks}), sorted({y for _, y in marks})
    return [
        Rect(left, top, right, bottom)
        for top, bottom in pairwise(ys)
        for left, right in pairwise(xs)
        if abs(right - left - width) < 0.3
        and abs(bottom - top - height) < 0.3
        and {(left, top), (right, top), (left, bottom), (right, bottom)} <= marks
    ]


def through_the_paper(rect, page, edge):
    """Turn the sheet over about one of its edges, and say where that spot now is."""
    width, height = float(page.width), float(page.height)
    axis_is_upright = (height > width) == (edge == "long")
    if axis_is_upright:
        return Rect(width - rect.right, rect.top, width - rect.left, rect.bottom), axis_is_upright
    return Rect(rect.left, height - rect.bottom, rect.right, height - rect.top), axis_is_upright


def words(prefix, count):
    """Words that occur nowhere else, of varied length."""
    return [f"{prefix}{'mnoei'[: at % 6]}{at}z" for at in range(count)]
