"""Lays out each chart. Widths are percentages and heights are pixels, so text never scales."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from critpress.analysis.lethality.findings import Figure, Stretch
from critpress.words import number, percentage

_PLOT, _BELOW = 180, 44  # the height of the plot, and of the labels under it
_INDENT, _SCALE = 14, 14
_BAR_ROW, _HEAT_ROW, _HEAT_TOP = 38, 34, 42
_LONGEST_LABEL = 48  # characters that fit on a phone, name and figure together
_PALEST, _DARKEST = 0.04, 0.46  # ink stays readable on this much of any accent


class Shape(NamedTuple):
    """A shape is a label or a box. `x` and `width` are percentages."""

    x: float
    y: float
    text: str = ""
    width: float = 0
    height: float = 0
    shade: float = 0


class Bar(NamedTuple):
    name: str
    text: str  # its figure in words
    size: float
    plain: float  # its size with no crits
    margin: float = 0
    is_variant: bool = False  # of the last bar above it that is not one


@dataclass(frozen=True)
class Chart:
    kind: Literal["columns", "bars", "heat"]
    height: int
    x_title: str = ""
    y_title: str = ""
    x_ticks: list[Shape] = field(default_factory=list)
    y_ticks: list[Shape] = field(default_factory=list)
    boxes: list[Shape] = field(default_factory=list)
    plain_boxes: list[Shape] = field(default_factory=list)
    labels: list[Shape] = field(default_factory=list)
    margins: list[Shape] = field(default_factory=list)
    plain_line: str = ""  # the points of a polyline
    plot: int = _PLOT


def _size(figure: Figure | None) -> float:
    return figure.size if figure else 0.0


def _round_step(span: float, most: int) -> float:
    """The step is the least of 1, 2 and 5 times a power of ten that covers the span."""
    power = 10.0 ** math.floor(math.log10(span / most))
    return next(power * each for each in (1, 2, 5, 10) if power * each * most >= span * 0.999999)


def _whole_ticks(low: int, high: int) -> list[int]:
    step = max(1, round(_round_step(high, 7)))
    return sorted({low, *(tick for tick in range(step, high + 1, step) if tick - low >= step / 2)})


def _points(points: Sequence[tuple[float, float]]) -> str:
    return " ".join(f"{x:.2f},{y:.1f}" for x, y in points)


def columns(stretches: Sequence[Stretch], x_title: str) -> Chart:
    """Every stretch must be closed, and of one width."""
    tallest = max(1e-6, *(_size(each) for one in stretches for each in (one.chance.crits, one.chance.plain)))
    step = _round_step(tallest, 4)
    steps = math.ceil(tallest / step - 1e-9)
    width, last = 100 / len(stretches), stretches[-1].high or 1

    def height(figure: Figure | None) -> float:
        return round(max(_size(figure) / (step * steps) * _PLOT, 1), 1) if _size(figure) else 0

    boxes = [
        Shape(round((at + 0.1) * width, 2), round(_PLOT - tall, 1), "", round(width * 0.8, 2), tall)
        for at, each in enumerate(stretches)
        if (tall := height(each.chance.crits))
    ]
    # The outline ends with its last amount: along the axis it would hide the rare bars.
    plain = [height(each.chance.plain) for each in stretches]
    plain = plain[: max((at + 1 for at, tall in enumerate(plain) if tall), default=0)]
    outline = [((at + side) * width, _PLOT - tall) for at, tall in enumerate(plain) for side in (0, 1)]
    outline += [(len(plain) * width, _PLOT)] if plain else []
    return Chart(
        "columns",
        _PLOT + _BELOW,
        x_title,
        x_ticks=[Shape(round((tick - 0.5) / last * 100, 2), 0, str(tick)) for tick in _whole_ticks(1, last)],
        y_ticks=[
            Shape(0, round(_PLOT * (1 - at / steps)), percentage(number(f"{at * step * 100:g}")))
            for at in range(steps + 1)
        ],
        boxes=boxes,
        plain_line=_points(outline),
    )


def bars(rows: Sequence[Bar]) -> Chart:
    """Bars with margins are chances, and get a scale."""
    longest = max(max(each.size + each.margin, each.plain) for each in rows) or 1
    ticks = []
    if any(each.margin for each in rows):
        longest = next((top for top in (0.1, 0.2, 0.5) if longest <= top), 1)
        ticks = [Shape(at, 0, percentage(number(round(at * longest)))) for at in (0, 50, 100)]

    def box(start: float, size: float, y: int, height: int) -> list[Shape]:
        x, width = round(max(start, 0) / longest * 100, 2), round(max(size / longest * 100, 0.4), 2)
        return [Shape(x, y, "", min(width, 100 - x), height)] if size > 0 else []

    chart = Chart("bars", len(rows) * _BAR_ROW + _SCALE * bool(ticks), x_ticks=ticks)
    for at, (name, text, size, plain, margin, is_variant) in enumerate(rows):
        top, room = at * _BAR_ROW, _LONGEST_LABEL - len(text) - 2 * is_variant
        name = name if len(name) <= room else name[: room - 1].rstrip() + "…"
        chart.y_ticks.append(Shape(_INDENT * is_variant, top + 14, name))
        chart.labels.append(Shape(100, top + 14, text))
        chart.boxes.extend(box(0, size, top + 19, 8))
        chart.plain_boxes.extend(box(0, plain, top + 28, 3))
        chart.margins.extend(box(size - margin, margin + min(margin, size), top + 18, 10))
    return chart


def heat(
    rows: Sequence[str],
    across: Sequence[str],
    cells: Sequence[Sequence[tuple[str, float]]],
    titles: tuple[str, str],
) -> Chart:
    """Each cell is its text and its size. `titles` are for the rows, then the columns."""
    width = 100 / len(across)
    sizes = [max(size, 0) for row in cells for _, size in row]
    least, span = min(sizes) / 2, max(sizes) - min(sizes) / 2
    chart = Chart("heat", _HEAT_TOP + len(rows) * _HEAT_ROW, titles[1], titles[0])
    chart.x_ticks.extend(
        Shape(round((at + 0.5) * width, 2), _HEAT_TOP - 8, text) for at, text in enumerate(across)
    )
    for down, (label, row) in enumerate(zip(rows, cells, strict=True)):
        top = _HEAT_TOP + down * _HEAT_ROW
        chart.y_ticks.append(Shape(0, top + 22, label))
        for at, (text, size) in enumerate(row):
            shade = round((size - least) / span * (_DARKEST - _PALEST) + _PALEST, 2) if size > 0 else _PALEST
            chart.boxes.append(Shape(round(at * width, 2), top, "", round(width, 2), _HEAT_ROW, shade))
            chart.labels.append(Shape(round((at + 0.5) * width, 2), top + 22, text))
    return chart
