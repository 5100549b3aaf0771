"""A card tells of a weapon, or of someone who holds it. The site and paper both start here."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from critpress.analysis.defaults import is_made_up
from critpress.content.catalogue import Mode
from critpress.content.edition import Edition
from critpress.problems import Text
from critpress.rules import Dice, Figures, Scene, show, signed
from critpress.views.blocks import block_views
from critpress.views.data import BlockView
from critpress.views.renderer import Renderer
from critpress.views.subject import Subject, armed
from critpress.words import say


@dataclass(frozen=True)
class CardView:
    """The stats are only those that were given. Where modes differ, each one's figure is there."""

    subject: Subject
    to_hit: list[str]
    damage: list[Text]
    assumed: list[BlockView]  # to stand above figures that rest on a default
    faces: list[list[BlockView]]  # none is empty


def card_view(renderer: Renderer, edition: Edition, modes: Sequence[Mode], wielded: bool) -> CardView:
    subject = armed(edition, modes, wielded)
    layout = edition.layout.character_card if wielded else edition.layout.weapon_card
    front, back = (block_views(renderer, edition, side, subject) for side in (layout.front, layout.back))
    back = [view for view in back if view.kind != "unreached" or view not in front]
    scenes = [scene for _, scene in subject.modes]
    # An input that runs along a grid is the reader's to bring.
    axes = [axis for each in layout.front + layout.back for axis in (each.each, each.down, each.across)]
    brought = subject.open | {axis.name for axis in axes if axis}
    own = [name for name in scenes[0].direct_inputs() if name not in brought]
    assumed = [
        edition.describe(scene, [name for name in own if is_made_up(edition, scene, name)])
        for scene in scenes
    ]
    notes = [
        say("This card assumes numbers that were not given: {inputs}.", inputs=f"**{each}**")
        for each in assumed
        if each
    ]
    return CardView(
        subject,
        list(dict.fromkeys(filter(None, (_to_hit(edition, scene) for scene in scenes if wielded)))),
        list(dict.fromkeys(filter(None, (_damage(edition, scene) for scene in scenes)))),
        [BlockView("assumed", "text", intro=renderer.inline(note)) for note in dict.fromkeys(notes)],
        [face for face in (front, back) if face],
    )


def _to_hit(edition: Edition, scene: Scene) -> str:
    skill = edition.system.roles.skill
    if skill not in edition.system.inputs or is_made_up(edition, scene, skill):
        return ""
    bonus = scene.starting[skill]
    return signed(bonus) if type(bonus) is int else show(bonus) if isinstance(bonus, Dice) else ""


def _damage(edition: Edition, scene: Scene) -> Text:
    stats, damage = edition.stats, edition.system.roles.damage
    if any(is_made_up(edition, scene, name) for name in (stats.names if stats else [damage])):
        return Text("")
    if stats:
        return Text.at(stats.fill(Figures(scene)), stats.place)
    return Text(show(scene.starting[damage]) if damage in edition.system.inputs else "")
