"""The pictures and the author's line that the settings give every printed piece."""

from __future__ import annotations

from dataclasses import dataclass

from markupsafe import Markup

from critpress.problems import Text
from critpress.views.pictures.images import picture_as_icon
from critpress.views.renderer import Renderer


@dataclass(frozen=True)
class OwnArt:
    """Each picture is an address among the project's images, or is empty."""

    back: str
    background: str
    cover: str
    logo: str
    author: Markup

    @property
    def logo_icon(self) -> Markup:
        return picture_as_icon(self.logo) if self.logo else Markup()


def read_own_art(renderer: Renderer) -> OwnArt:
    settings = renderer.project.settings
    art = settings.art
    back, background, cover = (
        ground_picture(renderer, name) for name in (art.back, art.background, art.cover)
    )
    return OwnArt(back, background, cover, _address(renderer, art.logo), renderer.inline(settings.author))


def ground_picture(renderer: Renderer, name: Text) -> str:
    """A picture that fills a face is left out to save ink, though its faults are still reported."""
    address = _address(renderer, name)
    return "" if renderer.project.settings.theme.ink_saver else address


def _address(renderer: Renderer, name: Text) -> str:
    with renderer.problems.at(name.place):
        return renderer.images.address(name.removeprefix("content/"), "") if name else ""
    return ""
