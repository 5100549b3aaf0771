"""`import` of tables as people really keep them, and of rosters."""

from __future__ import annotations

import io
import json
import random
import zipfile
from collections.abc import Callable
from functools import partial

from benchmarks.content import sentence
from benchmarks.timing import BOTH_SIZES, CRITPRESS, Bench, Sample, both, timed

_WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def _rows(rng: random.Random, count: int, columns: int = 1) -> list[list[str]]:
    return [[str(at), *(sentence(rng, 4, 25) for _ in range(columns))] for at in range(1, count + 1)]


def _piped(rows: list[list[str]]) -> str:
    lines = [" | ".join(row) for row in (rows[0], ["---"] * len(rows[0]), *rows[1:])]
    return "".join(f"| {line} |\n" for line in lines)


def _notes(rng: random.Random, count: int) -> str:
    return "".join(
        f"## Table {at}\n\n{sentence(rng, 30, 60)}\n\n{_piped([['d10', 'Result'], *_rows(rng, 10)])}\n"
        for at in range(count // 10)
    )


def _sideways(rng: random.Random, count: int) -> str:
    lines = ([list(line) for line in zip(*_rows(rng, 20), strict=True)] for _ in range(count // 20))
    return "".join(f"## Table {at} (d20)\n\n{_piped(each)}\n" for at, each in enumerate(lines))


def _headings(rng: random.Random, count: int) -> str:
    rows = "".join(f"### {at} {sentence(rng, 1, 2).upper()}\n\n{text}\n\n" for at, text in _rows(rng, count))
    return f"## Hits (roll d{count})\n\n{rows}"


def _pasted(rng: random.Random, count: int) -> str:
    rows = "".join(f"{at} {text}\n{sentence(rng, 3, 9).lower()}\n" for at, text in _rows(rng, count))
    return f"Hits\nd{count} Result\n{rows}"


def _wide_grid(rng: random.Random, count: int) -> str:
    return "Start,End,A,B,C,D,E\n" + "".join(",".join([row[0], *row]) + "\n" for row in _rows(rng, count, 5))


def _web_page(rng: random.Random, count: int) -> str:
    rows = "".join(f"<tr><td>{at}</td><td><b>Hit.</b> {text}</td></tr>" for at, text in _rows(rng, count))
    return f"<h2>Hits</h2><table><tr><th>d{count}</th><th>Result</th></tr>{rows}</table>"


def _records(rng: random.Random, count: int) -> str:
    rows = _rows(rng, count, 2)
    return json.dumps([{"lower": at, "upper": at, "A": {"text": a}, "B": {"text": b}} for at, a, b in rows])


def _word(rng: random.Random, count: int) -> bytes:
    """Word gives most words a run of their own."""

    def cell(text: str) -> str:
        runs = (f'<w:r><w:t xml:space="preserve">{word} </w:t></w:r>' for word in text.split())
        return f"<w:tc><w:p>{''.join(runs)}</w:p></w:tc>"

    rows = (f"<w:tr>{''.join(map(cell, row))}</w:tr>" for row in [[f"d{count}", "Hit"], *_rows(rng, count)])
    body = f'<w:document xmlns:w="{_WORD}"><w:body><w:tbl>{"".join(rows)}</w:tbl></w:body></w:document>'
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", body)
    return data.getvalue()


def _foes(rng: random.Random, count: int) -> str:
    return "Name,AC,HP,Attack,Damage\n" + "".join(
        f"Foe {at},{rng.randint(10, 19)},{rng.randint(3, 90)},+{rng.randrange(9)},1d8+{rng.randint(1, 5)}\n"
        for at in range(count)
    )


def _stat_blocks(rng: random.Random, count: int) -> str:
    return "".join(
        f"Foe {at}\nLarge giant, neutral\n"
        f"Armor Class {rng.randint(10, 19)}\nHit Points {rng.randint(3, 90)}\n"
        f"Club. Melee Weapon Attack: +{rng.randrange(9)} to hit. Hit: 13 (2d8 + 4) bludgeoning damage.\n\n"
        for at in range(count)
    )


FILES: dict[str, tuple[str, Callable[[random.Random, int], str | bytes]]] = {
    "rows in tables of ten, among notes": ("notes.md", _notes),
    "rows that run sideways": ("sideways.md", _sideways),
    "rows as headings": ("headings.md", _headings),
    "wrapped rows, pasted from a PDF": ("pasted.txt", _pasted),
    "rows of five columns, in CSV": ("grid.csv", _wide_grid),
    "rows from a web page": ("hits.html", _web_page),
    "rows as JSON records": ("hits.json", _records),
    "rows from Word": ("hits.docx", _word),
    "foes in a sheet": ("foes.csv", _foes),
    "foes in stat blocks": ("foes.txt", _stat_blocks),
}


def imports(bench: Bench) -> None:
    def run(case: str, times: int) -> Sample:
        root, (name, make) = bench.scratch(), FILES[case]
        data = make(random.Random(bench.seed), 100 * times)
        (root / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        (root / "content").mkdir()
        (root / "content/settings.yaml").write_text("use: margin")
        die = ["--roll", f"d{100 * times}"] if make in (_wide_grid, _records) else []  # these name none
        return timed([*CRITPRESS, "import", name, *die], root)

    print(BOTH_SIZES)
    for case in FILES:
        both(bench, f"`import` of 100 {case}", partial(run, case))
