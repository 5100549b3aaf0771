"""The GM's screens, as the screen view lists and arranges them. Arranging one lists it under `screens`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from critpress.authoring.studio import settings
from critpress.authoring.studio.printing import plan
from critpress.content.files import slug
from critpress.content.library import Library
from critpress.content.project import Project, load_project
from critpress.content.prose import plain, text_of
from critpress.content.schema.settings import EntrySpec, OwnScreenSpec
from critpress.paper.pieces.chosen import Entry, Usual, block_name, entries
from critpress.paper.pieces.topics import topics
from critpress.problems import Problems, Text
from critpress.rules import as_label
from critpress.views.pages import headings_of
from critpress.views.renderer import Renderer
from critpress.words import speaking

Listed = list[dict[str, Any]]  # each has a `name`, and perhaps the `panel` that it is pinned to
_SIDES: dict[str, Usual] = {
    "contents": lambda layout: layout.screen,
    "players": lambda layout: layout.players,
}


def read(root: Path) -> dict[str, Any]:
    """An entry that has nothing to print as things stand has no title."""
    planned, renderer = plan(root, "screen")
    own, spec, screens = renderer.project.settings.screens, renderer.project.settings.print.screen, []
    with speaking(renderer.project.language):
        for name, screen in (_usual(renderer) if own is None else own).items():
            usual = f"{slug(name)}-screen"
            if piece := next((each for each in (f"gm/{usual}", usual) if each in planned), None):
                sides = {
                    side: list(_listed(renderer, getattr(screen, side), blocks))
                    for side, blocks in _SIDES.items()
                }
                heading = {"title": screen.title, "label": planned[piece].piece.title}
                screens.append({"name": name, "piece": piece, "isPublic": usual in planned} | heading | sides)
    return {
        "screens": screens,
        "isArranged": own is not None,
        "panels": spec.panels,
        "orientation": spec.orientation,
        "playersSide": spec.players_side,
    }


def offered(root: Path) -> Listed:
    """Gives all that a screen could hold: tables, each system's blocks, and pages with their sections."""
    project = plan(root, "screen").renderer.project
    renderer, names = Renderer(project, Problems()), [str(each.id) for each in project.tables]
    for edition in renderer.in_play(project.systems):
        layout = edition.layout
        blocks = (*(each.block for each in (*layout.screen, *layout.players)), *layout.page, *layout.handout)
        names += dict.fromkeys(block_name(edition, block.id) for block in blocks)
    with speaking(project.language):
        for name, page in project.pages.items():
            names.append(f"{name}.md" if name in project.rulesets else str(name))
            headings = headings_of(renderer, page)
            names += dict.fromkeys(
                f"{name}#{each}" for each in headings if each not in ("", plain(page.title))
            )
        return [each for each in _listed(renderer, _specs(names), _SIDES["contents"]) if each["title"]]


def arrange(root: Path, screen: str, changes: dict[str, Any]) -> dict[str, Any]:
    """`changes` has any of a screen's `contents`, `players` and `title`."""
    file, text = settings.source(root)
    chosen = Library(root, Problems()).settings
    if chosen.screens is None:  # listing one would drop the others
        usual = {name: _plain(each) for name, each in _usual(_renderer(root)).items()}
        text = settings.with_setting(text, ["screens"], usual)
    for key, value in changes.items():
        text = settings.with_setting(
            text,
            ["screens", screen, key],
            _typed(value, chosen.print.screen.panels) if key in _SIDES else value,
        )
    return {"files": {file: text}}


def set_panels(root: Path, count: int | None) -> dict[str, Any]:
    """What is pinned to a panel that goes is moved to the last that stays."""
    file, text = settings.source(root)
    for name, screen in (Library(root, Problems()).settings.screens or {}).items():
        for side, listed in _sides(screen).items():
            if count and any((each["panel"] or 0) > count for each in listed):
                text = settings.with_setting(text, ["screens", name, side], _typed(listed, count))
    return {"files": {file: settings.with_setting(text, ["print", "screen", "panels"], count)}}


def reset(root: Path, screen: str = "") -> dict[str, Any]:
    """Puts that screen back as it would be unarranged, or with no name, all of them."""
    (file, text), renderer = settings.source(root), _renderer(root)
    usual = {name: _plain(each) for name, each in _usual(renderer).items()}
    others = {
        name: each for name, each in (renderer.project.settings.screens or {}).items() if name != screen
    }
    if screen and any(_plain(each) != usual.get(name) for name, each in others.items()):
        return {"files": {file: settings.with_setting(text, ["screens", screen], usual.get(Text(screen)))}}
    text = settings.with_setting(text, ["screens"], None)
    return {"files": {file: settings.with_setting(text, ["print", "screen", "panels"], None)}}


def without(root: Path, source: str) -> dict[str, str]:
    """Gives the settings with that table or system on no screen. A screen with nothing left goes too."""
    file, text = settings.source(root)
    before, screens = text, dict(Library(root, Problems()).settings.screens or {})
    for name, screen in list(screens.items()):
        for side, listed in _sides(screen).items():
            specs = zip(listed, getattr(screen, side), strict=True)
            kept = [each for each, spec in specs if spec.is_page([source]) or slug(spec.source) != source]
            if side == "contents" and listed and not kept:
                del screens[name]
                text = settings.with_setting(text, ["screens", name] if screens else ["screens"], None)
                break
            if kept != listed:
                text = settings.with_setting(text, ["screens", name, side], _typed(kept))
    return {file: text} if text != before else {}


def _renderer(root: Path) -> Renderer:
    return Renderer(load_project(root, problems := Problems()), problems)


def _specs(names: Sequence[str]) -> list[EntrySpec]:
    return [EntrySpec.of(block=Text(name)) for name in names]


def _usual(renderer: Renderer) -> dict[Text, OwnScreenSpec]:
    """Gives the screens that a project has when it lists none, as it would list them."""
    return {
        Text(topic.name): OwnScreenSpec.of(
            **{
                side: _specs([each.ruleset.id for each in topic.editions if blocks(each.layout)])
                for side, blocks in _SIDES.items()
            }
        )
        for topic in topics(renderer)
        if any(each.layout.screen for each in topic.editions)
    }


def _sides(screen: OwnScreenSpec) -> dict[str, Listed]:
    return {
        side: [{"name": str(each.block), "panel": each.panel} for each in getattr(screen, side)]
        for side in _SIDES
    }


def _typed(listed: Listed, panels: int | None = None) -> list[Any] | None:
    """A screen may run on past its number of `panels`, but nothing may be pinned there."""
    pins = ((each["name"], each["panel"]) for each in listed)
    return [{"block": name, "panel": min(pin, panels or pin)} if pin else name for name, pin in pins] or None


def _plain(screen: OwnScreenSpec) -> dict[str, Any]:
    """Names go on one line with no brackets, which a list that replaces them would keep."""
    words = {key: given for key in screen.fields() if (given := getattr(screen, key))}
    for side, listed in _sides(screen).items():
        if typed := _typed(listed):
            words[side] = ", ".join(typed) if all(isinstance(each, str) for each in typed) else typed
    return words


def _listed(renderer: Renderer, specs: Sequence[EntrySpec], usual: Usual) -> Iterator[dict[str, Any]]:
    """A whole system stands for its blocks, so that each can be moved."""
    named = {spec.block for spec in specs}
    for entry in entries(renderer, specs, usual):
        if not (entry.system and entry.is_whole):
            spec = next(each for each in specs if each.block is entry.name)
            yield _shown(renderer.project, entry, entry.name, spec.panel)
            continue
        pins = {view.id: panel for view, panel in entry.views}
        for block in (each.block for each in usual(entry.system.layout)):
            name = block_name(entry.system, block.id)
            if block.id in pins or not (name in named or block.kind == "table"):  # or it is listed apart
                yield _shown(renderer.project, entry, name, pins.get(block.id))


def _shown(project: Project, entry: Entry, name: str, panel: int | None) -> dict[str, Any]:
    (spec,) = _specs([name])
    view = next((view for view, _ in entry.views if entry.name_of(view) == name), None)
    is_page = spec.is_page(project.rulesets)
    source = project.pages[slug(spec.source)] if is_page else project.ruleset(spec.source)
    title = text_of(view.title if view and (spec.part or not is_page) else entry.source)
    return {
        "name": name,
        "panel": panel,
        "title": view and (title or as_label(spec.part or spec.source)),
        "source": text_of(entry.source) if spec.part else "",
        "isPage": is_page,
        "isSecret": source.file in project.secret_files,
    }
