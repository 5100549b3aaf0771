"""A block that follows from a system's rules alone is kept between builds, so a weapon's edit redoes few.

It is worked out with no project at hand. One that reaches for a link, a picture or the party is not kept.
"""

from __future__ import annotations

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import is_dataclass
from typing import Any, NoReturn

from markupsafe import Markup

from critpress.content.edition import Edition
from critpress.problems import Fault, Problems
from critpress.views import data
from critpress.views.blocks.context import Context
from critpress.views.blocks.subject import Subject
from critpress.views.data import BlockView
from critpress.views.pictures.images import NO_ICON, Images
from critpress.views.renderer import Renderer

Viewing = Callable[[Context], list[BlockView]]
_KINDS = {name: each for name, each in vars(data).items() if is_dataclass(each) and isinstance(each, type)}


class _NeedsProject(Exception):
    pass


class _Absent:
    def __getattr__(self, name: str) -> NoReturn:
        raise _NeedsProject


def kept_views(viewing: Viewing, context: Context) -> list[BlockView]:
    """`viewing` is called only if the answer is not in the cache."""
    edition, block, work = context.edition, context.block, context.renderer.work
    is_declared = edition.ruleset.kind == "system" and edition.blocks.get(block.id) is block
    if is_declared and work and (stored := work.result(_alone, viewing, edition, block.id, context.subject)):
        return list(_loaded(json.loads(stored)))
    return viewing(context)


def _alone(viewing: Viewing, edition: Edition, block: str, subject: Subject) -> bytes:
    absent: Any = _Absent()
    renderer = Renderer(absent, problems := Problems(), Images(absent, authors=absent))
    with suppress(_NeedsProject, Fault):
        views = viewing(Context(renderer, edition, subject, edition.blocks[block], subject.modes[0][1]))
        if not any(problems):
            return json.dumps(_plain(tuple(views))).encode()
    return b""


def _plain(value: Any) -> Any:
    """Nearly all text is markup, so it is the rest that is tagged. Each list starts with its kind."""
    if value is NO_ICON:  # it is known by its identity
        raise _NeedsProject
    if isinstance(value, Markup) or value is None or isinstance(value, int):
        return value
    if isinstance(value, str):
        return ["str", value]
    if isinstance(value, tuple):
        return ["", *map(_plain, value)]
    return [type(value).__name__, *(_plain(getattr(value, name)) for name in value.__slots__)]


def _loaded(value: Any) -> Any:
    if type(value) is not list:
        return (Markup(value) if value else data.EMPTY) if type(value) is str else value
    kind, *parts = value
    if kind == "str":
        return parts[0]
    return _KINDS[kind](*map(_loaded, parts)) if kind else tuple(map(_loaded, parts))
