"""A plain table's file as rows and cells, and each change that the grid can make to it."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from critpress.authoring.editing.edits import edited, inserted, moved, removed, renamed
from critpress.authoring.studio.keys import as_typed, typed_key, with_usual_keys

HEAD_KEYS = ("title", "roll", "look_up", "note", "modifier", "icon", "secret")
ROW_KEYS = ("roll", "name", "copies", "severity", "icon")


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value == "" else [value]


def _words(item: Any, key: str) -> Any:
    """A cell or heading is its words, or a mapping that has them under this key."""
    return item.get(key) if isinstance(item, dict) else item


def free_key(wanted: str, taken: Collection[str]) -> str:
    """Two rows may have one range while it is being typed, and YAML would drop the second."""
    while wanted in taken:
        wanted += " "
    return wanted


class TableView:
    """Reads a table's YAML as it was typed, before any of it is checked."""

    def __init__(self, raw: dict[Any, Any]) -> None:
        self.raw = raw
        self.head = with_usual_keys(raw)
        self.is_deck = "cards" in self.head
        self.rows_key = typed_key(raw, "cards" if self.is_deck else "rows")
        self.keyed_by = "name" if self.is_deck else "roll"
        self.typed_rows = raw.get(self.rows_key) or {}
        self.is_keyed = isinstance(self.typed_rows, dict)
        self.bodies = list(self.typed_rows.values() if self.is_keyed else self.typed_rows)
        self.keys = list(self.typed_rows) if self.is_keyed else []

    def fields(self, row: int) -> dict[str, Any]:
        body = self.bodies[row]
        own = with_usual_keys(body) if isinstance(body, dict) else {"text": body}
        return {self.keyed_by: self.keys[row], **own} if self.is_keyed else own

    def cells(self, row: int) -> list[Any]:
        return [_words(cell, "text") for cell in _listed(self.fields(row).get("text", ""))]

    @property
    def headings(self) -> list[Any]:
        return [_words(each, "name") for each in _listed(self.head.get("columns", ""))]

    @property
    def column_icons(self) -> list[Any]:
        columns = _listed(self.head.get("columns", ""))
        own = [with_usual_keys(each).get("icon", "") if isinstance(each, dict) else "" for each in columns]
        return own + [""] * (self.width - len(own))

    @property
    def icons(self) -> list[Any]:
        """These are the table's, its columns' and its rows'."""
        rows = (self.fields(row).get("icon", "") for row in range(len(self.bodies)))
        return [self.head.get("icon", ""), *self.column_icons, *rows]

    @property
    def width(self) -> int:
        return max(1, len(self.headings), *(len(self.cells(row)) for row in range(len(self.bodies))))

    def is_plain(self) -> bool:
        """Whether every word that it has for a reader fits a box of the grid."""
        rows = [self.fields(row) for row in range(len(self.bodies))]
        shown = [
            *self.headings,
            *self.column_icons,
            *(self.head.get(key, "") for key in HEAD_KEYS),
            *(fields.get(key, "") for fields in rows for key in ROW_KEYS),
            *(cell for row in range(len(rows)) for cell in self.cells(row)),
        ]
        return (
            all(isinstance(each, str) for each in shown)
            and not isinstance(self.typed_rows, str)
            and not (self.is_deck and "rows" in self.head)
            and not any("reword" in fields for fields in rows)
        )


class TableFile:
    def __init__(self, text: str) -> None:
        self.text = text

    @property
    def view(self) -> TableView:
        return TableView(as_typed(self.text))

    def _set(self, path: list[str | int], value: Any) -> None:
        self.text = edited(self.text, path, value) if value else removed(self.text, path)

    def set_head(self, key: str, value: str | bool) -> None:
        view = self.view
        if key == "roll" and "look_up" in view.head:  # with dice, it is no longer looked up
            self.text = removed(self.text, [typed_key(view.raw, "look_up")])
            view = self.view
        if key not in view.head and value and view.rows_key in view.raw:  # above the rows, where it is seen
            self.text = inserted(self.text, [], list(view.raw).index(view.rows_key), {key: value})
        elif key in ("title", "roll", "look_up") and key in view.head:  # these keep their place while empty
            self.text = edited(self.text, [typed_key(view.raw, key)], value)
        else:
            self._set([typed_key(view.raw, key)], value)

    def set_field(self, row: int, key: str, value: Any) -> None:
        view = self.view
        path: list[str | int] = [view.rows_key, row]
        body = view.bodies[row]
        if view.is_keyed and key == view.keyed_by:
            free = free_key(str(value), view.keys[:row] + view.keys[row + 1 :])
            self.text = renamed(self.text, path, free)
            if view.is_deck and free != value:  # a name is printed, so it cannot carry the added space
                named = body if isinstance(body, dict) else {"text": body}
                self.text = edited(self.text, path, named | {typed_key(body, key): value})
                return
            value = ""
        if isinstance(body, dict):
            self._set([*path, typed_key(body, key)], value)
        elif value:
            self.text = edited(self.text, path, {key: value, "text": body})

    def set_cell(self, row: int, column: int, value: str) -> None:
        view = self.view
        body = view.bodies[row]
        path: list[str | int] = [view.rows_key, row]
        if isinstance(body, dict):
            path.append(key := typed_key(body, "text"))
            body = body.get(key, "")
        self._set_item(path, body, column, "text", value, view.width)

    def set_heading(self, column: int, value: str) -> None:
        view = self.view
        if "columns" not in view.head:
            self.set_head("columns", " ")
        key = typed_key(view.raw, "columns")
        self._set_item([key], view.raw.get(key, ""), column, "name", value, view.width)

    def set_column_icon(self, column: int, icon: str) -> None:
        if column >= len(self.view.headings):
            self.set_heading(column, "")
        key = typed_key(self.view.raw, "columns")
        items = _listed(self.view.raw.get(key, "")) or [""]
        own = items[column] if isinstance(items[column], dict) else {"name": items[column]}
        own = own | {typed_key(own, "icon"): icon}
        own = {name: value for name, value in own.items() if value or name == "name"}
        items[column] = own["name"] if len(own) == 1 else own
        self.text = edited(self.text, [key], items)

    def _set_item(self, path: list[str | int], old: Any, at: int, key: str, value: str, width: int) -> None:
        """A list is filled out to the table's width, since a short one may be read as a slip."""
        items = _listed(old) + [""] * (max(width, at + 1) - len(_listed(old)))
        items[at] = items[at] | {key: value} if isinstance(items[at], dict) else value
        is_bare = len(items) == 1 and isinstance(items[0], str)
        self.text = edited(self.text, path, items[0] if is_bare else items)

    def remove_column(self, column: int) -> None:
        view = self.view
        key = typed_key(view.raw, "columns")
        lists: list[tuple[list[str | int], Any]] = [([key], view.raw.get(key, ""))]
        for row, body in enumerate(view.bodies):
            own = [typed_key(body, "text")] if isinstance(body, dict) else []
            lists.append(([view.rows_key, row, *own], view.fields(row).get("text", "")))
        for path, old in lists:
            if column < len(items := _listed(old)):
                left = items[:column] + items[column + 1 :] or [""]
                is_bare = len(left) == 1 and isinstance(left[0], str)
                self.text = edited(self.text, path, left[0] if is_bare else left)

    def insert_rows(self, row: int, rows: list[dict[str, Any]]) -> None:
        """Each has the keys of a row, with its cells as a list under `text`."""
        view, keyed = self.view, dict[str, Any]()
        for at, fields in enumerate(rows):
            cells = fields.get("text", []) + [""] * (view.width - len(fields.get("text", [])))
            body = {key: value for key, value in fields.items() if value and key != "text"}
            if view.is_keyed:
                wanted = body.pop(view.keyed_by, "")
                key = free_key(wanted, {*view.keys, *keyed})
                body |= {"name": wanted} if view.is_deck and key != wanted else {}
            text = cells if len(cells) > 1 else cells[0]
            if view.is_keyed:
                keyed[key] = body | {"text": text} if body else text
            else:
                self.text = inserted(self.text, [view.rows_key], row + at, body | {"text": text})
        if keyed and view.bodies:
            self.text = inserted(self.text, [view.rows_key], row, keyed)
        elif keyed:
            self.text = edited(self.text, [view.rows_key], keyed)

    def remove_row(self, row: int) -> None:
        self.text = removed(self.text, [self.view.rows_key, row])

    def move_row(self, row: int, to: int) -> None:
        self.text = moved(self.text, [self.view.rows_key], row, to)
