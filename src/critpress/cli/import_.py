"""`critpress import`."""

from __future__ import annotations

import re
import sys
import unicodedata
from pathlib import Path

import click

from critpress import limits
from critpress.cli.options import project_option
from critpress.cli.report import counted, echo, harmless, print_json, print_problems
from critpress.cli.rosters import import_rosters
from critpress.content.files import Folder, read_bytes
from critpress.exchange.faults import describe_faults
from critpress.exchange.files import write_files
from critpress.exchange.importing import PASTED, Imported, import_tables
from critpress.exchange.odds import odds_of
from critpress.exchange.rosters.importing import KINDS
from critpress.exchange.table import LooseTable
from critpress.problems import Fault, Problems

_TABLES = "content/tables"
# Fonts are slow to read, so letters that they surely have, or that take no room, are not looked up.
_UNUSUAL = re.compile(r"[^\x00-\u017f\u2013\u2014\u2018-\u201e\u2026\u2212\ufe00-\ufe0f]")


def _dice(_: click.Context, __: click.Parameter, roll: str) -> str:
    try:
        if roll:
            odds_of(roll)
    except Fault as fault:
        raise click.BadParameter(harmless(fault.message)) from None
    return roll


@click.command()
@click.argument("file")
@click.option(
    "--roll",
    default="",
    callback=_dice,
    metavar="DICE",
    help="The die for tables that name none, or in place of the file's if all name one.",
)
@click.option(
    "--table",
    "wanted",
    multiple=True,
    metavar="NAME",
    help="Only this table, by title or position. May be repeated.",
)
@click.option(
    "--as",
    "kind",
    type=click.Choice(["tables", *KINDS], case_sensitive=False),
    help="What FILE holds, if that is taken wrongly.",
)
@click.option("--json", "as_json", is_flag=True, help="Write nothing; print the tables as JSON.")
@click.option("--force", is_flag=True, help="Replace files or entries that exist.")
@project_option
def command(
    file: str, roll: str, wanted: tuple[str, ...], kind: str | None, as_json: bool, force: bool, root: Path
) -> None:
    """Write the roll tables in FILE to content/tables. A FILE of - reads pasted text.

    FILE may be Markdown, text, CSV, a workbook, Word, a web page, JSON, or from Foundry, 5etools or Roll20.
    A sheet of party members, foes or weapons, or a stat block, is added to those of the project.

    \b
    Examples:
      critpress import wounds.xlsx
      critpress import fumbles.json --roll 1d100
      critpress import notes.md --table "Deep wounds"
      critpress import heroes.csv --as party
      critpress import -
    """
    name, data = (PASTED, _pasted()) if file == "-" else (file, read_bytes(Path(file), file))
    if (
        kind != "tables"
        and (kind or not (roll or wanted))
        and import_rosters(name, data, kind or "", as_json, force, root)
    ):
        return
    imported = import_tables(name, data, roll, wanted)
    print_problems(imported.problems)
    if as_json:
        print_json(imported.as_json())
    else:
        _warn_of_letters(imported.tables, root)
        _write(imported, root, force)


def _warn_of_letters(tables: list[LooseTable], root: Path) -> None:
    texts = [(table.place, " ".join([table.title, table.note, *table.columns])) for table in tables]
    texts += [(row.place, row.text) for table in tables for row in table.rows]
    unusual = [(place, letters) for place, text in texts if (letters := _UNUSUAL.findall(text))]
    if not unusual:
        return
    from critpress.content.schema.settings import ThemeSpec
    from critpress.paper.text.ruler import Ruler
    from critpress.views.theme import TEXT, read_theme

    problems = Problems()
    ruler = Ruler(read_theme(ThemeSpec.of(), Folder(root), Problems()), TEXT)
    for place, letters in unusual:
        visible = [each for each in dict.fromkeys(letters) if unicodedata.category(each) not in ("Cf", "Zs")]
        if named := ", ".join([f"'{each}'" for each in visible if not ruler.has(each)][:5]):
            fix = "retype it in the new file, or name a font that has it under theme: more_fonts"
            problems.warn(place, f"the built-in fonts cannot print {named}; {fix}")
    print_problems(list(problems))


def _pasted() -> bytes:
    if sys.stdin.isatty():
        end = "Ctrl+Z and Enter" if sys.platform == "win32" else "Ctrl+D"
        echo(f"Paste the table, then press {end} on a new line.", err=True)
    return sys.stdin.buffer.read(limits.FILE_BYTES + 1)


def _write(imported: Imported, root: Path, force: bool) -> None:
    from critpress.content.schema.files import write_schemas

    tables, texts = imported.tables, imported.files()
    write_files(Folder(root).path(_TABLES), texts, root / _TABLES, force)
    try:
        write_schemas(root)
    except OSError as error:
        echo(f"warning: editors get no hints, as {error.filename} cannot be written", err=True, fg="yellow")
    faults = [len(describe_faults(table)) for table in tables]
    for name, table, count in zip(texts, tables, faults, strict=True):
        dice = "a deck" if table.kind == "deck" else table.roll or "no dice"
        facts = [dice, counted(len(table.rows), "row"), *([counted(count, "fault")] if count else [])]
        echo(f"Wrote {root / _TABLES / name}: {table.title} ({', '.join(facts)})")
    step = "mend the faults, which 'critpress check' points to, then run" if any(faults) else "run"
    echo(f"Next, {step} 'critpress build'.", err=True)
