"""The part of `critpress import` that adds party members, foes and weapons."""

from __future__ import annotations

from pathlib import Path

from critpress.authoring.rosters import with_rosters
from critpress.cli.report import echo, print_json, print_problems
from critpress.content.files import Folder
from critpress.exchange.files import write_files
from critpress.exchange.rosters.importing import find_entries
from critpress.problems import Problems


def import_rosters(name: str, data: bytes, kind: str, as_json: bool, force: bool, root: Path) -> bool:
    """Says whether the file held any."""
    remarks = Problems()
    found = find_entries(name, data, kind, remarks)
    print_problems(list(remarks))
    if not found:
        return False
    added = with_rosters(root, found, force or as_json)
    print_problems(list(added.problems))
    if as_json:
        print_json({"tables": [], **{each.kind: each.entries for each in added.rosters.values()}})
        return True
    for file, roster in added.rosters.items():
        path = Folder(root).path(file)
        write_files(path.parent, {path.name: added.files[file]}, (root / file).parent, force=True)
        echo(f"Added to {root / file}: {', '.join(each['name'] for each in roster.entries.values())}")
        for heading, became in roster.used.items():
            echo(f"  {heading} became {became}")
        if roster.kind != "foes" and "text" in roster.used.values():
            echo("  Players can read that text; put anything secret between <!-- and -->.")
        if roster.left:
            echo(f"  Left out, as no system here has such an input: {', '.join(roster.left)}")
        if roster.kind == "foes" and not kind:
            fix = f"delete them from {root / file}, and import them again with --as party"
            echo(f"These were taken for foes. If they are your party, {fix}.", err=True)
    for advice in added.advice:
        echo(advice, err=True)
    echo("Next, run 'critpress build'.", err=True)
    return True
