"""What a table's row says, as Markdown."""

from __future__ import annotations

from critpress.rules import Row, Scene, Table, show
from critpress.rules.building import Damage, names_in
from critpress.words import say


def row_labels(table: Table, row: Row) -> list[str]:
    """A row has a label in each roll column, or a dash in one that lacks it."""
    return [
        each.by_id[row.id].label if row.id in each.by_id else "—" for each in table.roll_columns or [table]
    ]


def row_texts(scene: Scene, row: Row, settled: set[str], linked: bool = True) -> list[str]:
    """A row says which tables it leads to, and one that only acts gets words for what it does."""
    texts = row.texts(scene.starting, settled)
    if not any(texts) and row.again is not None:
        texts = [say("Roll again at {plus}.", plus=f"{row.again:+}") if row.again else say("Roll again.")]
    first = row.steps[0] if row.steps else None
    if not any(texts) and isinstance(first, Damage) and names_in(first.amount) <= settled:
        texts = [say("{amount} damage.", amount=show(first.amount.evaluate(scene.starting)))]
    last = max((at for at, text in enumerate(texts) if text), default=0)
    for at, names in (*enumerate(row.cells_lead_to), (last, row.leads_to)):
        for name in names:
            stop = "." if texts[at][-1:].isalnum() else ""
            texts[at] = f"{texts[at]}{stop} {_onward(scene.system.tables[name], linked)}".strip()
    return texts


def _onward(table: Table, linked: bool) -> str:
    """Only a plain table has a page of its own."""
    title = f"[{table.title}]({table.id}.yaml)" if linked and table.is_plain else table.title
    return say("Draw from {table}.", table=title) if table.is_deck else say("Roll on {table}.", table=title)
