"""The project's settings, as the look and print views show and change them."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from critpress.authoring.editing.edits import edited, removed
from critpress.authoring.studio.keys import as_typed, typed_key, usual_key
from critpress.content.library import Library
from critpress.content.phrases import built_in_languages
from critpress.content.schema.base import Model
from critpress.content.schema.settings import DeckSpec, OwnScreenSpec, SettingsSpec, ThemeSpec
from critpress.paper.setup import read_setup
from critpress.paper.sizes import CARDS, PAPERS
from critpress.problems import Problems
from critpress.views.theme import read_theme, theme_names

FILE = "content/settings.yaml"
_NAMED = {"decks": DeckSpec, "screens": OwnScreenSpec}


def title(root: Path) -> str:
    return str(Library(root, Problems()).settings.title)


def read(root: Path) -> dict[str, Any]:
    """Sizes are in points. A faulty setting shows as its default, and the list of faults names it."""
    library = Library(root, problems := Problems())
    settings, setup = library.settings, read_setup(library.settings.print, problems)
    size = next((name for name, each in CARDS.items() if each == setup.card), str(settings.print.cards.size))
    theme = read_theme(settings.theme, library.folder, problems)
    return {
        "theme": theme.name,
        "themes": theme_names(library.folder),
        "accent": theme.accent if settings.theme.accent else "",
        "themeAccent": read_theme(ThemeSpec.of(name=settings.theme.name), library.folder, problems).accent,
        "inkSaver": settings.theme.ink_saver,
        "language": str(settings.language),
        "languages": list(dict.fromkeys([*built_in_languages(), str(settings.language)])),
        "paper": settings.print.paper,
        "papers": {name: list(each) for name, each in PAPERS.items()},
        "size": size,
        "sizes": {name: list(each) for name, each in (CARDS | {size: setup.card}).items()},
        "sheets": settings.print.cards.sheets,
        "perSheet": setup.card_sheet.count,
    }


def change(root: Path, path: list[str], value: Any) -> dict[str, Any]:
    """Sets one setting. An empty value takes it out, so that its default applies."""
    file, text = source(root)
    return {"files": {file: with_setting(text, path, value)}}


def source(root: Path) -> tuple[str, str]:
    """Gives the name and the text of the settings, though the file may not exist yet."""
    files = Library(root, Problems()).files[""]
    file = files["settings"][1] if "settings" in files else FILE
    return file, (root / file).read_text("utf-8") if (root / file).exists() else ""


def with_setting(text: str, path: list[str], value: Any) -> str:
    """A bare value, as in `theme: grim`, is spelled out only when it must make room for another key."""
    node, trail = as_typed(text), list[str]()
    model: Any = SettingsSpec
    for name in path:
        shorthand = getattr(model, "shorthand", None)
        if shorthand and node and not isinstance(node, dict):
            if name == shorthand:
                break
            if value in ("", None):
                return text
            text, node = edited(text, trail, {shorthand: node}), {}
        trail.append(key := typed_key(node, name))
        node = node.get(key) if isinstance(node, dict) else None
        field = isinstance(model, type) and issubclass(model, Model) and model.fields().get(name)
        model = field.annotation if field else model[0] if isinstance(model, list) else None
        if entries := _NAMED.get(name) if field else None:
            model = [entries]  # the next key is any name
    return _without(text, trail) if value in ("", None) else edited(text, trail, value)


def _without(text: str, trail: list[str]) -> str:
    """A group that this leaves empty goes too, but not a deck or a screen, which is more than its keys."""
    node, groups = as_typed(text), list[Any]()
    for key in trail:
        groups.append(node)
        node = node.get(key) if isinstance(node, dict) else None
    text, may_go = removed(text, trail), node is not None and usual_key(trail[0]) not in _NAMED
    while may_go and len(trail) > 1 and len(groups.pop()) == 1:
        text = removed(text, trail := trail[:-1])
    return text
