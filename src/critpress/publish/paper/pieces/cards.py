"""Weapon cards, and a personal card for each party member's weapon."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from markupsafe import Markup

from critpress import limits
from critpress.content.blocks import CardLayout
from critpress.content.catalogue import Combatant, Weapon, Wielded
from critpress.content.edition import Edition
from critpress.content.prose import plain, text_of
from critpress.problems import Fault, Place
from critpress.publish.paper.layout.atoms import Atom, height_of
from critpress.publish.paper.layout.faces import Face, Flow, with_bands
from critpress.publish.paper.layout.filling import fill
from critpress.publish.paper.layout.frames import Frame, Heading, card_frame, card_scale
from critpress.publish.paper.layout.type import ladder
from critpress.publish.paper.pieces.card_files import card_files, label_flow, plain_back
from critpress.publish.paper.pieces.piece import Making, Piece, Shop, revision_of, said_in
from critpress.publish.paper.sizes import SMALLEST_CARD_TYPE
from critpress.publish.paper.text.rich import ITALIC, rich
from critpress.publish.paper.text.sections import Paragraph, Section, section_of
from critpress.publish.views.blocks import block_views
from critpress.publish.views.data import EMPTY, BlockView
from critpress.publish.views.subject import Subject, armed
from critpress.rules.figures import signed
from critpress.rules.inputs import BONUS, DAMAGE, WEAPON_TAGS
from critpress.rules.language.values import show
from critpress.rules.queries import Figures

_LARGEST_TYPE = 9.5  # on a poker card


@dataclass(frozen=True)
class CardContent:
    place: Place
    heading: Heading
    rules: Markup
    front: list[BlockView]
    back: list[BlockView]
    flavour: Markup

    @cached_property
    def text(self) -> str:
        heading = self.heading
        return said_in(
            heading.title, heading.above, heading.below, self.rules, self.front, "|", self.back, self.flavour
        )


def card_pieces(shop: Shop, edition: Edition) -> Iterator[Piece]:
    project, system = shop.publisher.project, edition.system
    if not any(
        name in system.inputs
        for weapon in project.weapons.values()
        for mode in weapon.modes
        for name in mode.inputs
    ):
        return  # nothing about a weapon matters to this system
    catalogue = [_content(shop, edition, weapon, None, None) for weapon in project.weapons.values()]
    personal = [
        _content(shop, edition, held.weapon, member, held)
        for member in project.party.values()
        for held in member.weapons
    ]
    for name, cards in (("weapon cards", catalogue), ("party cards", personal)):
        if len(cards) > limits.CARDS:
            raise Fault(
                f"these are more than the limit of {limits.CARDS:,} cards; split the project", cards[-1].place
            )
        if cards:
            text, icons = said_in(card.text for card in cards), said_in(card.heading.icon for card in cards)
            title = f"{plain(system.title)}: {name}"
            yield Piece(
                f"{system.id}-{name.replace(' ', '-')}",
                title,
                "cards",
                system.id,
                system.place,
                text,
                partial(_make, shop, cards),
                icons,
            )


def _content(
    shop: Shop, edition: Edition, weapon: Weapon | None, member: Combatant | None, held: Wielded | None
) -> CardContent:
    publisher = shop.publisher
    named = held or weapon
    owner = member or weapon
    assert named and owner
    subject = armed(edition, named.modes, wielded=member is not None)
    layout: CardLayout = edition.layout.character_card if member else edition.layout.weapon_card
    heading = Heading(
        publisher.inline(named.name),
        above=Markup(" · ").join(map(publisher.inline, filter(None, (member.name, member.text))))
        if member
        else EMPTY,
        below=publisher.inline(_stats(edition, subject, member is not None)),
        icon=publisher.icon((weapon and weapon.icon) or owner.icon, "crossed-swords"),
    )
    front, back = (block_views(publisher, edition, blocks, subject) for blocks in (layout.front, layout.back))
    flavour = publisher.inline(weapon.text) if weapon and not member else EMPTY
    return CardContent(
        owner.place, heading, shop.full_title_of(edition), front or back, back if front else [], flavour
    )


def _stats(edition: Edition, subject: Subject, wielded: bool) -> str:
    """Such as `+7 to hit · 1d8+1 · sword`. Where modes differ, each one's figure is given."""
    inputs, scenes = edition.system.inputs, [scene for _, scene in subject.modes]
    parts = []
    if wielded and BONUS in inputs:
        parts.append(
            "/".join(dict.fromkeys(f"**{signed(scene.starting[BONUS])}**" for scene in scenes)) + " to hit"
        )
    if edition.stats or DAMAGE in inputs:
        damages = (
            edition.stats.fill(Figures(scene)) if edition.stats else show(scene.starting[DAMAGE])
            for scene in scenes
        )
        parts.append(" / ".join(f"**{text}**" for text in dict.fromkeys(damages)))
    if WEAPON_TAGS in scenes[0].program.read_inputs:
        shared = frozenset.intersection(*(scene.starting[WEAPON_TAGS] for scene in scenes))
        # Only the tags that this system's rules notice.
        telling = [tag for tag in inputs[WEAPON_TAGS].words if tag in shared & edition.system.words_read]
        parts.append(", ".join(telling))
    return " · ".join(filter(None, parts))


def _make(shop: Shop, cards: Sequence[CardContent], piece: Piece) -> Making:
    flows = [
        Flow(f"the card for {text_of(card.heading.title)}", card.place, partial(_faces, shop, card))
        for card in cards
    ]
    *sides, label = yield [*flows, label_flow(shop, piece)]
    return card_files(shop, piece, [side for faces in sides for side in faces], label[0])


def _faces(shop: Shop, card: CardContent, share: float) -> list[Face]:
    """Front and back, at the largest type that fits; then further cards, always in pairs."""
    front, back = ([section_of(view) for view in views] for views in (card.front, card.back))
    if card.flavour:
        back.append(Section((), (Paragraph("flavour", rich(card.flavour, ITALIC)),)))
    mark = Markup(revision_of(card.text))

    def frame(heading: Heading, note: str = "") -> Frame:
        return card_frame(
            shop.setter,
            shop.setup.card,
            heading,
            (
                card.rules,
                Markup(" · ").join(filter(None, [Markup("<b>{}</b>").format(note) if note else "", mark])),
            ),
        )

    main = frame(card.heading)
    first = _one_face(shop, main, front, share)
    second = _one_face(shop, main, back, share) if card.back else None
    if first and (second or not back):
        return [first, second or plain_back(shop, card.heading.title, card.heading.icon, share)]
    if first and not card.back and (together := _one_face(shop, main, front + back, share)):
        return [together, plain_back(shop, card.heading.title, card.heading.icon, share)]

    face = shop.setter.type(SMALLEST_CARD_TYPE, SMALLEST_CARD_TYPE)
    continued = Heading(card.heading.title, above=card.heading.above, below=Markup("<em>continued</em>"))
    rooms = [frame(heading, "continues").room * share for heading in (card.heading, continued)]
    atoms = shop.setter.stack(back if first else front + back, face, main.width)
    poured: list[list[Atom]] = fill(atoms, lambda at: rooms[min(at, 1)])
    faces = [first] if first else []
    for at, column in enumerate(poured):
        here = frame(continued if at else card.heading, "continues" if at < len(poured) - 1 else "")
        faces.append(with_bands(here.blank, [[column]], face, here.room * share))
    if len(faces) > 2:
        count = (len(faces) + 1) // 2
        faces = [
            replace(each, footer=(Markup("Card {} of {}").format(at // 2 + 1, count), each.footer[1]))
            if at
            else each
            for at, each in enumerate(faces)
        ]
    return faces + [plain_back(shop, card.heading.title, card.heading.icon, share)] * (len(faces) % 2)


def _one_face(shop: Shop, frame: Frame, sections: Sequence[Section], share: float) -> Face | None:
    setter = shop.setter
    for size in ladder(_LARGEST_TYPE * card_scale(shop.setup.card), SMALLEST_CARD_TYPE):
        face = setter.type(size, SMALLEST_CARD_TYPE)
        if size > SMALLEST_CARD_TYPE and any(
            setter.is_too_wide(section, face, frame.width) for section in sections
        ):
            continue
        atoms = setter.stack(sections, face, frame.width)
        if height_of(atoms) <= frame.room * share:
            return with_bands(frame.blank, [[atoms]], face, frame.room * share)
    return None
