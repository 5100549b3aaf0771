"""A card tells of a weapon, or of someone who holds it. The site and paper both start here."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from critpress.analysis.defaults import is_made_up, never_crits
from critpress.content.blocks import CardLayout
from critpress.content.catalogue import Mode
from critpress.content.edition import Edition
from critpress.problems import Text
from critpress.rules import USUAL, Dice, Figures, Scene, show, signed
from critpress.views.blocks.by_kind import block_views
from critpress.views.blocks.subject import Subject, armed, made_up
from critpress.views.data import BlockView
from critpress.views.facts import fact
from critpress.views.renderer import Renderer
from critpress.words import say, say_html

Faces = list[list[BlockView]]  # none is empty


@dataclass(frozen=True)
class CardView:
    stats: list[Markup]  # only those that were given; where modes differ, each one's figure is there
    traits: Markup
    assumed: list[BlockView]  # to stand above figures that rest on a default
    triggers: Callable[[], list[Markup]]  # when it crits, unless a face says so
    faces: Faces
    leaner: list[Faces]  # to try in turn, where the faces would take more than one card


def card_view(renderer: Renderer, edition: Edition, modes: Sequence[Mode], wielded: bool) -> CardView:
    subject = armed(renderer.project, edition, modes, wielded)
    layout = edition.layout.character_card if wielded else edition.layout.weapon_card
    faces, *leaner = (_faces(renderer, edition, subject, each) for each in (layout, *layout.leaner))
    scenes = [scene for _, scene in subject.modes]
    # An input that runs along a grid is the reader's to bring.
    axes = [axis for each in layout.front + layout.back for axis in (each.each, each.down, each.across)]
    roles = edition.system.roles
    # A glance says what its figures are for. An author's own blocks may not.
    has_glance = any(each.kind == "glance" for each in layout.front + layout.back)
    brought = subject.open if has_glance else subject.open & {roles.skill, *roles.of_the_target}
    brought |= {axis.name for axis in axes if axis}
    assumed = [
        edition.describe(
            scene, [name for name in made_up(renderer.project, edition, scene) if name not in brought]
        )
        for scene in scenes
    ]
    notes = [
        say("This card assumes numbers that were not given: {inputs}.", inputs=f"**{each}**")
        for each in assumed
        if each
    ]
    damage = list(dict.fromkeys(filter(None, (_damage(edition, scene) for scene in scenes))))
    stats = [
        renderer.inline(_skill(edition, scenes) if wielded else ""),
        Markup(" / ").join(Markup("<strong>{}</strong>").format(renderer.inline(each)) for each in damage),
        *_other_inputs(renderer, edition, modes, scenes),
    ]
    is_said = any(view.kind in ("steps", "glance") for face in faces for view in face)
    return CardView(
        list(filter(None, stats)),
        renderer.inline(_traits(edition, scenes)),
        [BlockView("assumed", "text", intro=renderer.inline(note)) for note in dict.fromkeys(notes)],
        lambda: [] if is_said else _triggers(renderer, edition, subject),
        faces,
        [each for at, each in enumerate(leaner) if each not in (faces, *leaner[:at])],
    )


def _faces(renderer: Renderer, edition: Edition, subject: Subject, layout: CardLayout) -> Faces:
    front, back = (block_views(renderer, edition, side, subject) for side in (layout.front, layout.back))
    back = [view for view in back if view.kind != "unreached" or view not in front]
    return [face for face in (front, back) if face]


def _triggers(renderer: Renderer, edition: Edition, subject: Subject) -> list[Markup]:
    triggers = (
        say_html("This attack never crits under these rules.")
        if never_crits(edition, scene, subject.open)
        else renderer.inline(Text.at(edition.trigger.fill(Figures(scene)), edition.trigger.place))
        for _, scene in subject.modes
    )
    return list(dict.fromkeys(filter(None, triggers)))


def _skill(edition: Edition, scenes: Sequence[Scene]) -> str:
    """A skill that is added to the roll is "to hit". Any other, such as one to roll under, has its label."""
    given = edition.system.inputs.get(edition.system.roles.skill)
    if given is None:
        return ""
    is_added = given.signed or given.name == USUAL.skill
    values = (scene.starting[given.name] for scene in scenes if not is_made_up(edition, scene, given.name))
    figures = "/".join(
        dict.fromkeys(
            f"**{signed(value) if is_added and type(value) is int else show(value)}**"
            for value in values
            if type(value) is int or isinstance(value, Dice)
        )
    )
    if not figures:
        return ""
    if is_added:
        return say("{bonus} to hit", bonus=figures)
    return say("{input} {value}", input=given.label, value=figures)


def _other_inputs(
    renderer: Renderer, edition: Edition, modes: Sequence[Mode], scenes: Sequence[Scene]
) -> Iterator[Markup]:
    """With no `stats`, nothing else would say what the weapon or wielder gives and the rules read."""
    system, given = edition.system, {name for mode in modes for name in mode.inputs}
    for name in () if edition.stats else scenes[0].direct_inputs():
        if name in given and name not in system.roles:
            facts = [fact(renderer, system, name, scene.starting[name]) for scene in scenes]
            if values := "/".join(dict.fromkeys(each.value for each in facts)):
                yield say_html(
                    "{input} {value}",
                    input=facts[0].label,
                    value=Markup("<strong>{}</strong>").format(values),
                )


def _traits(edition: Edition, scenes: Sequence[Scene]) -> str:
    """These are the tags that every mode has and that this system's rules notice."""
    given = edition.system.inputs.get(edition.system.roles.weapon_tags)
    if given is None or given.kind != "tags":
        return ""
    noticed = edition.system.words_read.intersection(*(scene.starting[given.name] for scene in scenes))
    return ", ".join(tag for tag in given.words if tag in noticed)


def _damage(edition: Edition, scene: Scene) -> Text:
    stats, damage = edition.stats, edition.system.roles.damage
    if any(is_made_up(edition, scene, name) for name in (stats.names if stats else [damage])):
        return Text("")
    if stats:
        return Text.at(stats.fill(Figures(scene)), stats.place)
    if damage not in edition.system.inputs:
        return Text("")
    value = scene.starting[damage]
    if type(value) is int:  # a bare number would not say what it is
        return Text(say("{input} {value}", input=edition.system.label(damage), value=show(value)))
    return Text(show(value))
