"""Weapon cards, and a personal card for each party member's weapon."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain
from typing import NamedTuple

from markupsafe import Markup

from critpress import limits
from critpress.content.catalogue import Combatant, Weapon, Wielded
from critpress.content.edition import Edition
from critpress.content.prose import plain, text_of
from critpress.paper.layout.atoms import Atom, height_of
from critpress.paper.layout.faces import Face, Flow, with_bands
from critpress.paper.layout.filling import fill
from critpress.paper.layout.frames import Frame, Heading, card_frame, card_scale
from critpress.paper.layout.grids.reshape import is_foldable
from critpress.paper.layout.type import TypeSize, ladder
from critpress.paper.pieces.card_files import card_files, label_flow
from critpress.paper.pieces.covers import plain_back
from critpress.paper.pieces.piece import Making, Piece, all_text, continued, revision_of
from critpress.paper.pieces.topics import variant_titles
from critpress.paper.press import Press
from critpress.paper.sizes import SMALLEST_CARD_TYPE
from critpress.paper.text.rich import ITALIC, markup, rich
from critpress.paper.text.sections import Paragraph, Section, section_of
from critpress.problems import Fault, Place
from critpress.views.cards import Faces, card_view
from critpress.views.data import EMPTY, BlockView, Grid
from critpress.views.icons import weapon_icon
from critpress.views.renderer import Renderer
from critpress.words import say, say_html

_HEADER_EMS = 17.5  # the room for a line under a poker card's title
_LONGEST_CODA = 30  # words
_LARGEST_TYPE = 10.0  # on a poker card
_FULL_ENOUGH = 0.6  # of a side; its rows spread over the rest


class _Fit(NamedTuple):
    blank: Face
    atoms: list[Atom]
    type: TypeSize
    room: float


@dataclass(frozen=True)
class CardContent:
    place: Place
    heading: Heading
    rules: Markup  # the system and its variants, so that a stray card says which it is for
    assumed: list[BlockView]
    choices: list[Faces]  # from the fullest to the leanest
    flavour: Markup
    owner: Markup
    largest: float  # of its type

    @property
    def text(self) -> str:
        heading = self.heading
        sides = (part for front, back in map(self.sides, self.choices) for part in (front, "|", back))
        return all_text(heading.title, heading.below, self.rules, *sides, self.flavour)

    @cached_property
    def revision(self) -> str:
        return revision_of(self.text)

    def sides(self, faces: Faces) -> tuple[list[BlockView], list[BlockView]]:
        front, *back = ([*self.assumed, *face] for face in faces or [[]])
        return front, back[0] if back else []


def card_pieces(renderer: Renderer, press: Press, edition: Edition) -> Iterator[Piece]:
    project, system = renderer.project, edition.system

    def matter(attacks: Iterable[Weapon | Wielded]) -> bool:
        names = (name for attack in attacks for mode in attack.modes for name in mode.inputs)
        return any(system.roles.own(name) in system.inputs for name in names)

    weapons = project.weapons.values() if matter(project.weapons.values()) else ()
    wielded = [(member, held) for member in project.party.values() for held in member.weapons]
    wielded = wielded if weapons or matter(held for _, held in wielded) else []
    for owners in (list(weapons), [member for member, _ in wielded]):
        if len(owners) > limits.CARDS:
            message = f"these are more than the limit of {limits.CARDS:,} cards; split the project"
            raise Fault(message, owners[-1].place)
    catalogue = [card_content(renderer, press, edition, weapon, None, None) for weapon in weapons]
    personal = [card_content(renderer, press, edition, held.weapon, member, held) for member, held in wielded]
    subject = plain(system.title)
    for name, cards, title, label in (
        ("weapon-cards", catalogue, say("{subject}: weapon cards", subject=subject), say("Weapon cards")),
        ("party-cards", personal, say("{subject}: party cards", subject=subject), say("Party cards")),
    ):
        if cards:
            text, make = all_text(card.text for card in cards), partial(_make, press, cards)
            yield Piece(f"{system.id}-{name}", title, "cards", system.id, system.place, text, make, label)


def card_content(
    renderer: Renderer,
    press: Press,
    edition: Edition,
    weapon: Weapon | None,
    member: Combatant | None,
    held: Wielded | None,
) -> CardContent:
    named = held or weapon
    owner = member or weapon
    assert named and owner
    card = card_view(renderer, edition, named.modes, wielded=member is not None)
    # Someone with no weapon heads the card alone.
    owned = renderer.inline(member.name) if member and weapon else EMPTY
    stats = [*([Markup("<strong>{}</strong>").format(owned)] if owned else []), *card.stats]
    tagged = Markup(" · ").join(filter(None, [*stats, card.traits]))
    # A personal card's numbers already allow for the tags, so they are not worth a second line.
    crowded = member and press.setter.text.width(rich(tagged)) > _HEADER_EMS
    heading = Heading(
        renderer.inline(named.name if weapon else owner.name),
        below=Markup(" · ").join(stats) if crowded else tagged,
        icon=weapon_icon(renderer, weapon, owner.icon, edition.icon),
    )
    flavour = renderer.inline(weapon.text) if weapon and not member else EMPTY
    return CardContent(
        owner.place,
        heading,
        Markup(" · ").join(map(renderer.inline, [edition.system.title, *variant_titles(edition)])),
        card.assumed,
        [card.faces, *card.leaner],
        flavour,
        owned,
        _LARGEST_TYPE * card_scale(press.setup.card),
    )


def card_flow(press: Press, card: CardContent) -> Flow:
    return Flow(f"the card for {text_of(card.heading.title)}", card.place, partial(_faces, press, card))


def _make(press: Press, cards: Sequence[CardContent], piece: Piece) -> Making:
    *sides, label = yield [*(card_flow(press, card) for card in cards), label_flow(press, piece)]
    return card_files(press, piece, [side for faces in sides for side in faces], label[0])


def _faces(press: Press, card: CardContent, share: float) -> list[Face]:
    """A back's type is never larger than its front's, and a run of cards has one size."""
    faces = _fullest(press, card, share)
    sizes = [face.size for face in faces if face.kind == faces[0].kind]
    even = min(sizes) if len(faces) > 2 else sizes[0]
    return _fullest(press, replace(card, largest=even), share) if max(sizes) > even else faces


def _fullest(press: Press, card: CardContent, share: float) -> list[Face]:
    """The fullest choice whose sides each fit a face is taken. The last with tables may run over its back."""
    *fuller, leanest = card.choices
    with_tables = [choice for choice in fuller if any(view.kind == "table" for view in chain(*choice))]
    for choice in fuller:
        if _evenness(press, card, choice, share):
            alike = [each for each in card.choices if set(chain(*each)) == set(chain(*choice))]
            return _set(press, card, max(alike, key=lambda each: _evenness(press, card, each, share)), share)
        if choice is (with_tables or fuller)[-1]:
            faces = _set(press, card, [list(chain(*choice))], share)
            if len(faces) <= 2:
                return faces
    return _set(press, card, leanest, share)


def _evenness(press: Press, card: CardContent, choice: Faces, share: float) -> tuple[float, ...]:
    """Ways to share out the same blocks rank by whole grids, their emptiest side, and then their type.

    It is empty if a side does not fit.
    """
    frame, fits = partial(_frame, press, card, 0, False), []
    for sections in _sections(card, choice):
        if (fit := _fit(press, card, frame, sections, share)) is None:
            return ()
        fits.append(fit)
    size = min(fit.type.size for fit in fits)
    # A back is set no larger than its front.
    filled = min(height_of(fit.atoms) * min(fits[0].type.size / fit.type.size, 1) / fit.room for fit in fits)
    return not any(fit.type.folds for fit in fits), min(filled, _FULL_ENOUGH), size


def _sections(card: CardContent, choice: Faces) -> list[list[Section]]:
    """With no blocks, the front still has the name and the numbers."""
    front, back = ([section_of(view) for view in views] for views in card.sides(choice))
    if card.flavour:
        (back or front).append(Section((), (Paragraph("flavour", rich(card.flavour, ITALIC)),)))
    return [front, back] if back else [front]


def _frame(press: Press, card: CardContent, at: int, goes_on: bool, coda: Markup = EMPTY) -> Frame:
    mark = Markup(card.revision)
    if goes_on:
        mark = Markup("<strong>{}</strong> · {}").format(say("on the next card|continues"), mark)
    later = replace(card.heading, below=Markup(" · ").join(filter(None, [card.owner, continued()])))
    return card_frame(press.setter, press.setup.card, later if at else card.heading, (card.rules, mark), coda)


def _set(press: Press, card: CardContent, choice: Faces, share: float) -> list[Face]:
    """Front and back take the largest type that fits. Further faces always come in pairs."""
    sides, frame = _sections(card, choice), partial(_frame, press, card)
    faces = [_one_face(press, card, partial(frame, 0, False), sections, share) for sections in sides]
    fitted = [face for face in faces if face]
    if len(fitted) < len(faces):
        fitted = fitted[:1] if faces[0] else []
        fitted += _run_on(press, card, list(chain(*sides[len(fitted) :])), frame, share, len(fitted))
    if len(fitted) > 2:
        for at, face in enumerate(fitted[1:], 1):
            which = say_html("Card {number} of {total}", number=at // 2 + 1, total=(len(fitted) + 1) // 2)
            fitted[at] = replace(face, footer=(which, face.footer[1]))
    return fitted + [plain_back(press, card.heading.title, card.heading.icon, share)] * (len(fitted) % 2)


def _coda_of(sections: list[Section]) -> tuple[list[Section], Markup]:
    """A short note that ends a face is taken out, to stand in the theme's foot."""
    *rest, last = sections[-1].parts if sections and sections[-1].parts else [None]
    if not (
        rest and isinstance(last, Paragraph) and last.style == "note" and len(last.text) <= _LONGEST_CODA
    ):
        return sections, EMPTY
    return [*sections[:-1], replace(sections[-1], parts=sections[-1].parts[:-1])], markup(last.text)


def _run_on(
    press: Press,
    card: CardContent,
    sections: list[Section],
    frame_at: Callable[..., Frame],
    share: float,
    before: int,
) -> list[Face]:
    """The text breaks between sections, unless breaking anywhere would take fewer cards."""
    small = press.setter.type(SMALLEST_CARD_TYPE, SMALLEST_CARD_TYPE)
    atoms = press.setter.stack(sections, small, frame_at(0, True).width)
    rooms = [frame_at(at, True).room * share for at in (0, 1)]
    columns = fill(atoms, lambda at: rooms[min(at, 1)])
    whole: list[Face] = []
    while sections:
        tries = (
            (
                count,
                _one_face(
                    press, card, partial(frame_at, len(whole), count < len(sections)), sections[:count], share
                ),
            )
            for count in range(len(sections), 0, -1)
        )
        count, face = next(((count, face) for count, face in tries if face), (0, None))
        if face is None:
            break
        whole.append(face)
        sections = sections[count:]
    if not sections and (before + len(whole) + 1) // 2 <= (before + len(columns) + 1) // 2:
        return whole
    frames = [frame_at(at, at < len(columns) - 1) for at in range(len(columns))]
    return [
        with_bands(frame.blank, [[column]], small, frame.room * share)
        for frame, column in zip(frames, columns, strict=True)
    ]


def _one_face(
    press: Press,
    card: CardContent,
    frame_with: Callable[[Markup], Frame],
    sections: list[Section],
    share: float,
) -> Face | None:
    fit = _fit(press, card, frame_with, sections, share)
    return fit and with_bands(fit.blank, [[fit.atoms]], fit.type, fit.room)


def _fit(
    press: Press,
    card: CardContent,
    frame_with: Callable[[Markup], Frame],
    sections: list[Section],
    share: float,
) -> _Fit | None:
    """A grid is folded only if no size of type holds it whole."""
    sections, coda = _coda_of(sections) if press.theme.has_art else (sections, EMPTY)
    setter, frame = press.setter, frame_with(coda)

    may_fold = any(is_foldable(part) for each in sections for part in each.parts if isinstance(part, Grid))
    for folds in (False, True) if may_fold else (False,):
        for size in ladder(card.largest, SMALLEST_CARD_TYPE):
            type_ = replace(setter.type(size, SMALLEST_CARD_TYPE), folds=folds)
            if size > SMALLEST_CARD_TYPE and any(
                setter.is_too_wide(section, type_, frame.width) for section in sections
            ):
                continue
            atoms = setter.stack(sections, type_, frame.width)
            if height_of(atoms) <= frame.room * share:
                return _Fit(frame.blank, atoms, type_, frame.room * share)
    return None
