"""What every kind of page is made with."""

from __future__ import annotations

from functools import cached_property

from markupsafe import Markup

from critpress.content.edition import Edition, Ruleset
from critpress.problems import Text
from critpress.rules.language.wording import Wording
from critpress.rules.queries import Figures
from critpress.rules.scene import Scene
from critpress.site.composer import Composer
from critpress.site.terms import Glossary
from critpress.views.data import EMPTY
from critpress.views.renderer import Renderer
from critpress.views.templating import Templates
from critpress.work import Work


class Workshop:
    def __init__(self, renderer: Renderer, templates: Templates, work: Work) -> None:
        self.templates, self.work = templates, work
        self.renderer, self.project, self.problems = renderer, renderer.project, renderer.problems
        self.glossary = Glossary(renderer)

    def composer(self) -> Composer:
        return Composer(self.glossary)

    def in_play(self, ruleset: Ruleset) -> Edition | None:
        """None if it cannot be run."""
        return next(iter(self.editions(ruleset)), None)

    def editions(self, ruleset: Ruleset) -> list[Edition]:
        with self.problems.at(self.project.settings.place):
            return self.renderer.editions(ruleset)
        return []

    @cached_property
    def systems(self) -> list[tuple[Ruleset, Edition]]:
        """Each system that can be run, with its edition in play."""
        return [(ruleset, edition) for ruleset in self.project.systems if (edition := self.in_play(ruleset))]

    def filled(self, wording: Wording | None, scene: Scene) -> Markup:
        if wording:
            with self.problems.at(wording.place):
                return self.renderer.inline(Text.at(wording.fill(Figures(scene)), wording.place))
        return EMPTY
