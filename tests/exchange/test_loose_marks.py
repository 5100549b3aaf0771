"""Stars and underscores that are not emphasis reach the page."""

import json

import pytest
from click.testing import CliRunner
from exchange.test_readers import read, saved

from critpress.cli.main import cli
from critpress.content.prose import inline

SOURCES = {
    "t.md": lambda text: f"| d2 | Hit |\n|-|-|\n| 1 | {text} |\n| 2 | Leg |",
    "t.txt": lambda text: f"d2 Hit\n1 {text}\n2 Leg",
    "t.csv": lambda text: f'd2,Hit\n1,"{text}"\n2,Leg',
    "t.html": lambda text: f"<table><tr><th>d2<th>Hit<tr><td>1<td>{text}<tr><td>2<td>Leg</table>",
    "t.xlsx": lambda text: saved(("Hits", [["d2", "Hit"], [1, text], [2, "Leg"]], [])),
    "foundry.json": lambda text: json.dumps({"formula": "1d2", "results": [{"range": [1, 2], "text": text}]}),
    "5etools.json": lambda text: json.dumps({"colLabels": ["d2", "Hit"], "rows": [["1-2", text]]}),
    "roll20.txt": lambda text: f"!import-table-item --Hits --{text} --1 --",
}
AS_TYPED = ["Stunned*, or prone*", "Arm*, leg**, eye***.", "Save (DC 12)*; fall*", "Tick (_) or (_)"]
MIXED = {
    "**Stunned***, or *prone*": "<strong>Stunned</strong>*, or <em>prone</em>",
    "**Cut (*deep*)**, 1d6*2*, or 1*": "<strong>Cut (<em>deep</em>)</strong>, 1d6*2*, or 1*",
    "<i>Dazed* now</i>, <b>prone*</b>": "<em>Dazed* now</em>, <strong>prone*</strong>",
}


@pytest.mark.parametrize("name", SOURCES)
@pytest.mark.parametrize(("text", "shown"), [*zip(AS_TYPED, AS_TYPED, strict=True), *MIXED.items()])
def test_every_reader_keeps_them(name, text, shown):
    assert inline(read(SOURCES[name](text), name).tables[0].rows[0].text) == shown


def test_they_reach_the_built_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pasted = "# Cuts*, burns* (d2)\n1. Stunned*, or prone*\n2. Leg\n"
    assert CliRunner().invoke(cli, ["import", "-"], input=pasted).exit_code == 0
    assert CliRunner().invoke(cli, ["build", "--only", "site"]).exit_code == 0
    pages = "".join(path.read_text() for path in (tmp_path / "output").rglob("*.html"))
    assert ">Stunned*, or prone*<" in pages and ">Cuts*, burns*<" in pages
    assert "<em>, " not in pages and "Cuts, burns" not in pages
