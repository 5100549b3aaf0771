"""The measurements that Python and the style sheet must agree on, in ems of the running type."""

from __future__ import annotations

from dataclasses import dataclass, replace

from critpress.views.theme import Theme

LINE = 1.22
ROW_PAD = 0.14  # above and below a grid's row
CELL_PAD = 0.35  # on each side of a cell
GRID_SPACE = 0.2  # above and below a grid
BAR = 0.3  # what a bar under a figure adds to its row
ROW_ICON = 2.2  # its width and height
HEADING_ICON = 1.2
ICON_GAP = 0.3
PIPS = 0.6  # the height of the marks of a row's severity
DISC = 1.5  # round a step's number
LARGE_FIGURE = 1.3  # a roll beside an icon, or damage at the head of a card's column
SECTION_GAP = 0.85
COLUMN_GAP = 1.5
LIST_INDENT = 1.25


@dataclass(frozen=True)
class Style:
    scale: float = 1  # below 1, it never takes type under the piece's minimum
    above: float = 0
    below: float = 0.25
    indent: float = 0
    title_font: bool = False
    keeps_with_next: bool = False
    font: str = ""  # name or label, for a title font that the theme may set apart
    line: float = LINE


STYLES = {
    "title": Style(1.2, below=0.25, title_font=True, keeps_with_next=True),
    "caption": Style(1.05, below=0.1, keeps_with_next=True),
    "heading": Style(1.35, above=0.6, below=0.2, title_font=True, keeps_with_next=True),
    "heading-minor": Style(1.12, above=0.4, below=0.1, title_font=True, keeps_with_next=True),
    "intro": Style(keeps_with_next=True),
    "body": Style(below=0.35),
    "step": Style(indent=LIST_INDENT),
    "numbered": Style(above=0.22, below=0.28, indent=DISC + 0.5),
    "item": Style(indent=LIST_INDENT * 0.8),
    "trace": Style(below=0.2, indent=0.7),
    "quote": Style(below=0.35, indent=0.7),
    "note": Style(0.86, above=0.1, below=0.1),
    "flavour": Style(0.95),
    "result-roll": Style(1.5, below=0.25, title_font=True, keeps_with_next=True),
    "result-name": Style(1.35, below=0.3, title_font=True, keeps_with_next=True),
    "result-label": Style(0.72, above=0.5, below=0, keeps_with_next=True),
    "result": Style(),
    "card-name": Style(below=0, title_font=True, line=1.05),
    "row-name": Style(below=0.04, title_font=True, keeps_with_next=True, font="name", line=1.05),
    "label": Style(below=0, title_font=True, keeps_with_next=True, font="label", line=1.12),
    "row-text": Style(below=0.1, line=1.16),
    "fact": Style(below=0, line=1.16),
}


def styles_of(theme: Theme) -> dict[str, Style]:
    own = theme.design.heading
    title = replace(STYLES["title"], scale=own.scale, above=own.above, below=own.below, indent=own.indent)
    return STYLES | {"title": title}
