"""A renderer turns the text of one project into safe HTML, and records the faults that it meets."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property

from markupsafe import Markup

from critpress.content import prose
from critpress.content.edition import Edition, Ruleset
from critpress.content.pages import Page
from critpress.content.project import Project
from critpress.problems import Problems, place_of
from critpress.views.data import BlockView
from critpress.views.links import Links
from critpress.views.pictures.images import Images
from critpress.work import Work

NEUTRAL_ICON = "polar-star"  # it suits any game, whatever its dice


class Renderer:
    def __init__(
        self, project: Project, problems: Problems, images: Images | None = None, work: Work | None = None
    ) -> None:
        """`work` is given only if it keeps results."""
        self.project, self.problems, self.work = project, problems, work
        self.images = images or Images(project.folder)
        self.links = Links(project, self.images, problems)
        self.views: dict[object, list[BlockView]] = {}  # the site and paper show many of the same blocks

    def inline(self, text: str) -> Markup:
        """Inline Markdown becomes safe HTML. Give a `Text`, so that a broken link in it can be placed."""
        return Markup(self.images.with_icons(self.links.resolve(prose.inline(text), [text])))

    def document(self, lines: Sequence[str], page: Page | None = None) -> Markup:
        markup = self.links.resolve(prose.document("\n".join(lines)), lines, page.id if page else None)
        return Markup(self.images.with_icons(markup))

    def icon(self, name: str) -> Markup:
        """With no name, it is the project's own."""
        with self.problems.at(place_of(name)):
            return self.images.icon(name or self.usual_icon)
        return self.images.icon(NEUTRAL_ICON)

    @cached_property
    def usual_icon(self) -> str:
        """A project has its systems' icon, if they agree on one."""
        icons = []
        for system in self.project.systems:
            with Problems().at(place_of(system.id)):  # its faults are reported elsewhere
                icon = system.edition().icon
                icons += [icon] if icon and self.images.icon(icon) else []
        return icons[0] if len(set(icons)) == 1 else NEUTRAL_ICON

    def editions(self, ruleset: Ruleset) -> list[Edition]:
        """The first is the one in play. There are none if it has faults, and each can be run."""
        editions = ruleset.editions() if ruleset.id in self.sound else []
        return [edition for edition in editions if edition.runnable]

    def in_play(self, rulesets: Iterable[Ruleset]) -> list[Edition]:
        """Those that have faults are left out."""
        return [edition for ruleset in rulesets for edition in self.editions(ruleset)[:1]]

    @cached_property
    def sound(self) -> set[str]:
        """These rulesets have no fault in their files, so their figures can be worked out."""
        faulty = {problem.place.file for problem in self.problems if problem.severity == "error"}
        sound = set()
        for ruleset in self.project.rulesets.values():
            with self.problems.at(place_of(ruleset.id)):
                if ruleset.edition().runnable and not self._has_flaws(ruleset, faulty):
                    sound.add(ruleset.id)
        return sound

    def _has_flaws(self, ruleset: Ruleset, faulty: set[str]) -> bool:
        if ruleset.file not in faulty:
            return False
        with Problems().at(place_of(ruleset.id)):
            return ruleset.edition().scene().mean_damage is None
        return True
