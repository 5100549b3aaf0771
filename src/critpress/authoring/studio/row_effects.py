"""What each row of a plain table does in a fight, as a form over its `damage` and `effect` keys."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import Any

from critpress.authoring.studio.keys import with_usual_keys
from critpress.authoring.studio.table_file import TableFile, TableView
from critpress.content.compile.system import DEALT, MAXIMUM
from critpress.content.files import Folder
from critpress.content.prose import plain
from critpress.content.yaml_reader import read_yaml
from critpress.problems import Fault, Problems, Text
from critpress.rules import SWITCH_WORDS, parse, span
from critpress.rules.building import Constant, Scope, rollable

# A row's damage comes on top of the hit's own.
_HITS = {"triple": f"{DEALT} * 2", "maximum": f"{MAXIMUM} - {DEALT}", "double": DEALT}
_OTHER_RULES = ("steps", "roll_on", "again", "more")


def read(root: Path, file: str) -> list[dict[str, Any]] | None:
    """A row's `form` lacks the boxes that cannot show what it has. None is for a table that fits no form."""
    raw = read_yaml(Folder(root).text(file), file, problems := Problems())
    if problems.error_count or not isinstance(raw, dict) or not (view := TableView(raw)).is_plain():
        return None
    return [_row(view, at) for at in range(len(view.bodies))]


def _row(view: TableView, at: int) -> dict[str, Any]:
    fields = view.fields(at)
    damage, effect = _damage_boxes(fields.get("damage", "")), _effect_boxes(fields.get("effect", ""))
    return {
        "roll": fields.get("roll", ""),
        "words": " · ".join(plain(each) for each in (fields.get("name"), *view.cells(at)) if each),
        "form": damage | effect,
        "hasMore": not (damage and effect) or any(key in fields for key in _OTHER_RULES),
    }


def change(root: Path, file: str, row: int, box: str, value: str) -> dict[str, Any]:
    table = TableFile(Folder(root).text(file))
    form = _row(table.view, row)["form"]
    if box not in form:
        raise Fault("this row has rules that the form cannot show; edit it as text")
    form[box] = value.strip().removeprefix("+").strip()
    if box in ("hit", "extra"):
        table.set_field(row, "damage", _damage(form))
    else:
        table.set_field(row, "effect", _effect(form))
    return {"files": {file: table.text}}


def _is_amount(text: str) -> bool:
    with suppress(Fault):
        parsed = parse(Text(text), Scope())
        return isinstance(parsed, Constant) and span(rollable(parsed.value))[1] >= 0
    return False


def _damage(form: dict[str, str]) -> str:
    if form["extra"] and not _is_amount(form["extra"]):
        raise Fault("extra damage is dice or a number, such as 2d6 or 5")
    return " + ".join(filter(None, [_HITS.get(form["hit"]), form["extra"]]))


def _damage_boxes(typed: Any) -> dict[str, str]:
    if not isinstance(typed, str):
        return {}
    first, _, rest = typed.partition(" + ")
    hit = next((name for name, written in _HITS.items() if written == first), "")
    extra = rest if hit else typed
    return {"hit": hit, "extra": extra} if not extra or _is_amount(extra) else {}


def _effect(form: dict[str, str]) -> Any:
    bleed, rounds = _count(form["bleed"], "bleeding"), _count(form["stunned"], "the number of rounds")
    effects: list[dict[str, Any]] = [
        *[{"bleed": bleed}] * bool(bleed),
        *[{"stunned": True} | ({"rounds": rounds} if rounds > 1 else {})] * bool(rounds),
        *[{"down": True}] * bool(form["down"]),
    ]
    return effects[0] if len(effects) == 1 else effects


def _count(text: str, what: str) -> int:
    if text and not (text.isdecimal() and len(text) < 5):
        raise Fault(f"{what} is a whole number, such as 2; in place of dice, give their average")
    return int(text or 0)


def _effect_boxes(typed: Any) -> dict[str, str]:
    form = {"bleed": "", "stunned": "", "down": ""}
    for effect in typed if isinstance(typed, list) else [typed] if typed else []:
        if not isinstance(effect, dict):
            return {}
        keys = with_usual_keys(effect)
        rounds = keys.pop("rounds", "1") if "stunned" in keys and "bleed" not in keys else "1"
        for key, value in keys.items():
            shown = str({"bleed": value, "stunned": rounds}.get(key, "1"))
            is_on = key == "bleed" or SWITCH_WORDS.get(str(value).casefold())
            if form.get(key) != "" or not (is_on and shown.isdecimal()):
                return {}
            form[key] = shown
    return form
