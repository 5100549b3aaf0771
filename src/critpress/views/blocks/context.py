"""While it is worked out, every kind of block needs its scene, its axes and safe text."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from markupsafe import Markup

from critpress.content.blocks import MODES, Axis, Block
from critpress.content.edition import Edition
from critpress.problems import Place, Text
from critpress.rules import Figures, Scene, Value, Wording, show
from critpress.views.blocks.subject import Subject
from critpress.views.data import EMPTY
from critpress.views.renderer import Renderer
from critpress.words import say_html


@dataclass(frozen=True)
class Point:
    """A point is one line or column of a grid."""

    label: Markup
    sub: Markup  # the descending AC, where the project shows both
    scene: Scene

    @property
    def one_line(self) -> Markup:
        return Markup("{} ({})").format(self.label, self.sub) if self.sub else self.label


@dataclass(frozen=True)
class Context:
    renderer: Renderer
    edition: Edition
    subject: Subject
    block: Block
    scene: Scene

    def at(self, scene: Scene) -> Context:
        return replace(self, scene=scene)

    def inline(self, text: str, place: Place | None = None) -> Markup:
        return self.renderer.inline(
            text if isinstance(text, Text) else Text.at(text, place or self.block.place)
        )

    def filled(self, wording: Wording) -> Markup:
        return self.inline(wording.fill(Figures(self.scene)), wording.place) if wording else EMPTY

    def heading(self, axis: Axis, in_sentence: bool = False) -> Markup:
        if self.block.key and (in_sentence or axis is self.block.down):
            return self.inline(self.block.key)
        if axis.name == MODES:
            return say_html("in a sentence|mode") if in_sentence else say_html("weapon|Mode")
        system, shown = self.edition.system, self.edition.armor_class.show
        label = self.inline(system.in_sentence(axis.name) if in_sentence else system.label(axis.name))
        if shown == "ascending" or not system.roles.is_armor_class(axis.name):
            return label
        if shown == "both":
            return say_html("{label} (desc.)", label=label)
        return say_html("{label} (descending)", label=label)

    def points(self, axis: Axis | None) -> Iterator[Point]:
        if axis is None:
            yield Point(EMPTY, EMPTY, self.scene)
        elif axis.name == MODES:
            first = self.subject.modes[0][1].given
            # Whatever the block or an outer axis has set still holds in every mode.
            since = {name: value for name, value in self.scene.given.items() if first.get(name) != value}
            for name, scene in self.subject.modes:
                yield Point(self.inline(name), EMPTY, scene.but(since).typed(self.block.given))
        else:
            for label, value in axis.points(self.scene):
                labels = (self.inline(label), EMPTY) if label else self._labels(axis.name, value)
                yield Point(*labels, self.scene.but({axis.name: value}))

    def _labels(self, name: str, value: Value) -> tuple[Markup, Markup]:
        given = self.edition.system.inputs.get(name)
        if given and given.kind == "option":
            return self.inline(given.words[value] or value), EMPTY
        if self.edition.system.roles.is_armor_class(name):
            first, *second = map(self.inline, self.edition.armor_class.numbers(value))
            return first, second[0] if second else EMPTY
        return self.inline(given.show(value) if given else show(value)), EMPTY
