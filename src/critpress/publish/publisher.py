"""What the site and the printed pieces share while one project is being published."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup

from critpress.content import prose
from critpress.content.edition import Edition, Ruleset
from critpress.content.pages import Page
from critpress.content.project import Project
from critpress.problems import Problems, place_of
from critpress.publish import cache
from critpress.publish.ahead import Documents
from critpress.publish.images import Images
from critpress.publish.links import Links
from critpress.publish.templating import Templates
from critpress.publish.theme import read_theme
from critpress.publish.views.data import BlockView
from critpress.publish.views.memory import Memory
from critpress.rules.inputs import AC
from critpress.rules.scene import Scene

DEFAULT_ICON = "dice-twenty-faces-twenty"


@dataclass(frozen=True)
class Download:
    """A finished printed piece."""

    address: str  # such as print/margin-screen.pdf
    title: str
    kind: str  # screen, cards, deck, handout, booklet, calibration or service
    ruleset: str  # the id of the system or table that it is about, or nothing
    how_to_print: str
    pages: int
    revision: str
    data: bytes


class Publisher:
    def __init__(self, project: Project, problems: Problems) -> None:
        self.project, self.problems = project, problems
        self.images, self.documents = Images(project.folder), Documents()
        self.links = Links(project, self.images, problems)
        self.templates = Templates(project.folder)
        self.theme = read_theme(project.settings.theme, project.folder, problems)
        self.site_url = self._site_url()
        self.language = self._language()
        self.views: dict[object, list[BlockView]] = {}
        self.memories: dict[str, Memory] = {}

    def inline(self, text: str) -> Markup:
        """Inline Markdown as safe HTML. Give a `Text`, so that a broken link in it can be placed."""
        return Markup(self.links.resolve(prose.inline(text), [text]))

    def document(self, lines: Sequence[str], page: Page | None = None) -> Markup:
        return Markup(
            self.links.resolve(self.documents.html("\n".join(lines)), lines, page.id if page else None)
        )

    def describe(self, scene: Scene, names: Iterable[str]) -> str:
        """Inputs in words. Where grids print descending AC, a bare "AC 15" would mislead."""
        ascending = self.project.settings.armor_class.show == "ascending"
        return scene.describe(names, {} if ascending else {AC: "ascending AC"})

    def icon(self, name: str, default: str = DEFAULT_ICON) -> Markup:
        with self.problems.at(place_of(name)):
            return self.images.icon(name or default)
        return self.images.icon(default)

    def editions(self, ruleset: Ruleset) -> list[Edition]:
        """Those that can be run; the first is the one in play. Empty if that one has faults."""
        editions = ruleset.editions() if ruleset.id in self.sound else []
        return [edition for edition in editions if edition.system in self.project.runnable]

    @cached_property
    def sound(self) -> set[str]:
        """The rulesets with no fault in their files, whose figures can therefore be worked out."""
        faulty = {problem.place.file for problem in self.problems if problem.severity == "error"}
        sound = set()
        for ruleset in self.project.rulesets.values():
            with self.problems.at(place_of(ruleset.id)):
                if ruleset.edition().system in self.project.runnable and not self._has_flaws(ruleset, faulty):
                    sound.add(ruleset.id)
        return sound

    def _has_flaws(self, ruleset: Ruleset, faulty: set[str]) -> bool:
        if ruleset.file not in faulty:
            return False
        with Problems().at(place_of(ruleset.id)):
            return ruleset.edition().scene().mean_damage is None
        return True

    def system_key(self, ruleset: Ruleset) -> str:
        """Changes whenever this ruleset could give another figure for the same inputs."""
        return cache.digest(ruleset.id, ruleset.file, *self.project.written_in(ruleset))

    def rules_key(self, ruleset: Ruleset) -> str:
        """As `system_key`, and also when a weapon, a party member or a foe changes."""
        return cache.digest(
            self.system_key(ruleset), *(self.project.catalogue_texts if ruleset.kind == "system" else ())
        )

    def memory(self, name: str) -> Memory | None:
        """Only a system's blocks take longer to work out than to read back."""
        ruleset = self.project.rulesets[name]
        if ruleset.kind == "system" and name not in self.memories:
            self.memories[name] = Memory(self.system_key(ruleset))
        return self.memories.get(name)

    def _site_url(self) -> str:
        """With a closing slash, or empty."""
        url = self.project.settings.site_url
        if url and not re.fullmatch(r"https?://[^\s\"'<>\\#?]{1,500}", url):
            self.problems.error(
                url.place, "site_url must be a web address, such as https://example.org/crits/"
            )
            return ""
        return url.rstrip("/") + "/" if url else ""

    def _language(self) -> str:
        language = self.project.settings.language
        if re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*", language):
            return language.replace("_", "-")
        self.problems.error(language.place, "language must be a code such as en, de or pt-BR")
        return "en"
