"""Word files, whose automatic numbers may be the rolls."""

import io
import zipfile

import pytest
from exchange.test_readers import read, summary

from critpress.problems import Fault

SPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
NUMBERING = "".join(
    f'<w:abstractNum w:abstractNumId="{key}"><w:lvl w:ilvl="0"><w:start w:val="{start}"/>'
    f'<w:numFmt w:val="{kind}"/>{more}</w:lvl></w:abstractNum>'
    for key, start, kind, more in (
        (1, 1, "decimal", '<w:pStyle w:val="ListNumber"/>'),
        (2, 2, "decimal", ""),
        (3, 1, "bullet", ""),
    )
) + "".join(
    f'<w:num w:numId="{key}"><w:abstractNumId w:val="{kind}"/>{more}</w:num>'
    for key, kind, more in (
        (1, 1, ""),
        (2, 2, ""),
        (3, 3, ""),
        (4, 1, '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>'),
    )
)


def word_file(body):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", f"<w:document {SPACE}><w:body>{body}</w:body></w:document>")
        archive.writestr("word/numbering.xml", f"<w:numbering {SPACE}>{NUMBERING}</w:numbering>")
    return data.getvalue()


def line(text="", listed=None, style=""):
    marks = f'<w:pStyle w:val="{style}"/>' if style else ""
    marks += f'<w:numPr><w:ilvl w:val="0"/><w:numId w:val="{listed}"/></w:numPr>' if listed else ""
    return f"<w:p><w:pPr>{marks}</w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>"


def grid(*rows):
    cells = ("".join(f"<w:tc>{cell if '<' in cell else line(cell)}</w:tc>" for cell in row) for row in rows)
    return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>"


def items(listed, style=""):
    return line("Arm", listed, style) + line("Leg", listed, style)


NUMBERED_ROWS = grid(("2d2", "Hit"), *((line(listed=2), text) for text in ("Arm", "Leg", "Eye")))
HITS, CUTS = (line(f"{title} (d2)", style="Heading2") for title in ("Hits", "Cuts"))
TWO = ["1d2: 1=Arm; 2=Leg"]
BODIES = {
    "numbers in empty cells, from 2": (NUMBERED_ROWS, ["2d2: 2=Arm; 3=Leg; 4=Eye"]),
    "numbers before a cell's words": (
        grid(("d2", "Heals"), (line("Arm", 1), "Soon"), (line("Leg", 1), "Never")),
        ["1d2: 1=Arm Soon; 2=Leg Never"],
    ),
    "a list": (HITS + items(1), TWO),
    "a list by its style": (HITS + items(None, "ListNumber"), TWO),
    "a list that starts again": (HITS + items(1) + CUTS + items(4), TWO * 2),
    "a list under a plain line": (line("Hits (d2)") + items(1), TWO),
    "bullets": (HITS + items(3), TWO),
    "typed numbers": (HITS + line("1 – Arm") + line("2 – Leg"), TWO),
    "rows as headings": (
        HITS + "".join(line(head, style="Heading3") + line("Ow.") for head in ("1: Arm", "2: Leg")),
        ["1d2: 1=**Arm.** Ow.; 2=**Leg.** Ow."],
    ),
    "paragraphs and signs in a cell": (
        grid(("d2", "Hit"), ("1", line("Arm.") + line("a|b, AC &lt;10")), ("2", "Leg")),
        ["1d2: 1=Arm. a|b, AC <10; 2=Leg"],
    ),
}


@pytest.mark.parametrize(("body", "expected"), BODIES.values(), ids=BODIES)
def test_word_file(body, expected):
    assert summary(read(word_file(body), "t.docx")) == expected


@pytest.mark.parametrize(
    ("body", "words"),
    [("<w:p>", "not a Word file"), (None, "limit of 50,000,000 bytes")],
    ids=["cut", "vast"],
)
def test_refusal_names_the_cause(body, words):
    with pytest.raises(Fault, match=words):
        read(word_file(body or " " * 50_000_000), "t.docx")
