"""The project's settings file."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import Annotated

from critpress import limits
from critpress.content.files import slug
from critpress.content.schema.annotations import (
    after,
    before,
    limited,
)
from critpress.content.schema.base import (
    NOTHING,
    Model,
    Names,
    Setting,
    Texts,
    Words,
    one_of,
    several_of,
    split_at_commas,
)
from critpress.problems import Text
from critpress.rules import Dice, Value, show
from critpress.rules.building import OPERATORS

FORMAT = 1
_SERVICES = ("pdf", "drivethrucards", "game-crafter", "make-playing-cards", "tabletop-simulator")
_PIECES = ("screen", "cards", "decks", "handout", "booklet", "calibration")
Services = Annotated[list[Annotated[str, one_of(*_SERVICES)]], several_of(*_SERVICES)]
Pieces = Annotated[list[Annotated[str, one_of(*_PIECES)]], several_of(*_PIECES)]


class InPlaySpec(Model):
    """How your table plays a system."""

    variants: Names = []
    """The variants in play. Printed pieces follow them."""
    set: dict[Words, Setting] = {}
    """Inputs to change for everyone, such as `crit_on: 19`."""


class ArmorClassSpec(Model):
    """How armor class is printed: which numbers to show, or these keys."""

    shorthand = "show"

    show: Annotated[str, one_of("ascending", "descending", "both")] = "ascending"
    """Which numbers to print."""
    base: Annotated[int, limited(ge=0, le=100)] = 19
    """Descending AC is this less ascending AC: 19, or 20 in some games."""
    range: Words = Text("10 to 20")
    """The ascending ACs that personal cards cover."""

    def descending(self, ac: Dice | int) -> Value:
        return OPERATORS["-"](self.base, ac)

    def numbers(self, ac: Value) -> list[str]:
        """What is printed for an ascending AC: one number, or two. An AC in words has no other form."""
        if self.show == "ascending" or isinstance(ac, bool) or not isinstance(ac, Dice | int):
            return [show(ac)]
        return [show(ac), show(self.descending(ac))] if self.show == "both" else [show(self.descending(ac))]

    def text(self, ac: Value) -> str:
        first, *second = self.numbers(ac)
        return f"{first} ({second[0]})" if second else first


class FontSpec(Model):
    """A font's TrueType or OpenType file, or these keys for a family."""

    shorthand = "regular"

    regular: Words = NOTHING
    """The regular face."""
    bold: Words = NOTHING
    """The bold face."""
    italic: Words = NOTHING
    """The italic face."""
    bold_italic: Words = NOTHING
    """The bold italic face."""


class ThemeSpec(Model):
    """The look of the site and of every printed piece: a theme's name, or these keys."""

    shorthand = "name"

    name: Words = Text("classic")
    """A built-in theme, or a folder of your own in templates/themes."""
    accent: Words = NOTHING
    """The main colour, in quotes, such as "#1c4f8a"."""
    ink_saver: bool = False
    """Print with no colour and no backgrounds."""
    title_font: FontSpec | None = None
    """The font of headings."""
    text_font: FontSpec | None = None
    """The font of everything else."""
    more_fonts: Texts = []
    """Font files for letters that the others lack."""


class ArtSpec(Model):
    """Your own pictures, each a file in content/."""

    back: Words = NOTHING
    """The whole back of every card."""
    background: Words = NOTHING
    """What lies behind the fronts of cards and the panels of screens."""
    cover: Words = NOTHING
    """The cover of each booklet, and the title panel of each screen."""
    logo: Words = NOTHING
    """Your mark, for covers and title cards."""


class CardsSpec(Model):
    """How cards and decks are printed: a size, or these keys."""

    shorthand = "size"

    size: Words = Text("poker")
    """poker, bridge, tarot, mini, index, euro-poker, a6, or a size such as `70 x 120 mm`."""
    sheets: Annotated[str, one_of("long-edge", "short-edge", "fold", "fronts")] = "long-edge"
    """Duplex flipped on the paper's long or short edge, fold-over, or fronts only."""
    bleed: Words = NOTHING
    """How far to print past each cut: a length such as `3 mm`, or yes for 1/8 in."""
    separate_backs: bool = False
    """Put the backs in a file of their own."""
    back_offset: Words = Text("0 x 0 mm")
    """How far to move the backs right and down, from the calibration page: `1.5 x -2 mm`."""
    box: bool = True
    """Make a tuck box for each deck."""
    thickness: Words = Text("0.32 mm")
    """How thick one card is, for the box."""
    sleeves: bool = False
    """Leave room in the box for sleeves."""
    services: Services = []
    """Files to make for print services, as well as the home sheets."""


class ScreenSpec(Model):
    """How GM screens are printed: a size, or these keys."""

    shorthand = "size"

    size: Words = NOTHING
    """letter, a4, half-letter, a5, 4x6, or a size such as `8 x 10 in`. By default, the paper's."""
    orientation: Annotated[str, one_of("portrait", "landscape")] = ""
    """How the pockets stand. By default, as the size is written, unless a wide table needs them turned."""
    panels: Annotated[int, limited(ge=1, le=50)] | None = None
    """Panels on each side. By default, as many as the content fills."""
    players_side: bool = True
    """Also print the side that faces the players."""


class BookletSpec(Model):
    """How booklets are printed: a size, or these keys."""

    shorthand = "size"

    size: Words = NOTHING
    """a5, half-letter, a4, letter, or a size such as `6 x 9 in`. By default, the paper's, or half."""
    bleed: Words = NOTHING
    """How far to print past each cut, for a print shop: a length such as `3 mm`, or yes for 1/8 in."""
    folded: bool = False
    """Also make sheets to fold and staple at home."""


class PrintSpec(Model):
    """What is printed, and on what."""

    paper: Annotated[str, one_of("letter", "a4", "tabloid", "a3")] = "letter"
    """The paper in your printer."""
    pieces: Pieces | None = None
    """The kinds of piece to make. By default, all."""
    cards: CardsSpec = CardsSpec()
    """Cards and decks."""
    screen: ScreenSpec = ScreenSpec()
    """GM screens."""
    booklet: BookletSpec = BookletSpec()
    """Booklets."""


class DeckSpec(Model):
    """A deck to draw from in place of rolling: a table's name, or these keys."""

    shorthand = "tables"

    title: Words = NOTHING
    """The name on its backs."""
    icon: Words = NOTHING
    """A built-in icon's name, or an image file, for its backs."""
    back: Words = NOTHING
    """An image file that is the whole of each back."""
    tables: Names = []
    """Its tables: `wounds`, `margin` or `margin/severity`. With several, each card has a result from each."""
    set: dict[Words, Setting] = {}
    """The inputs of the fight that the odds are for. By default, they are those of the dice alone."""
    column: Words = NOTHING
    """The one column of its tables to print. By default, all."""
    cards: Annotated[int, limited(ge=2, le=1000)] = 54
    """How many cards to use when no exact deck has 54 or fewer."""
    title_card: Texts = []
    """Your own words for its title card: a paragraph, or a list of them."""


class EntrySpec(Model):
    """A table, a page, `page#heading`, a system or `system/block`; or these keys."""

    shorthand = "block"

    block: Words = NOTHING
    """A table, a page, `page#heading`, a system or `system/block`."""
    panel: Annotated[int, limited(ge=1, le=50)] | None = None
    """The screen panel to pin it to."""

    @property
    def source(self) -> str:
        """The system, table or page that it names."""
        return re.split("[#/]", self.block)[0].strip().removesuffix(".md")

    @property
    def part(self) -> str:
        """The block or heading that it names, if any."""
        return "".join(re.split("[#/]", self.block, maxsplit=1)[1:]).strip()

    def is_page(self, rulesets: Collection[str]) -> bool:
        """Where a page and a table share a name, the bare name is the table's."""
        marked = "#" in self.block or self.block.endswith(".md")
        return marked or not (self.source in rulesets or slug(self.source) in rulesets)


Entries = Annotated[list[EntrySpec], before(split_at_commas, list[EntrySpec] | str)]


class DocumentSpec(Model):
    """A handout or booklet of your own: a list of what it holds, or these keys."""

    shorthand = "contents"

    title: Words = NOTHING
    """Its title. By default, its name."""
    description: Words = NOTHING
    """A sentence under its title."""
    icon: Words = NOTHING
    """A built-in icon's name, or an image file."""
    contents: Entries = []
    """What it holds, in order. On a screen, this is the GM's side."""
    secret: bool = False
    """Make it only in the GM's edition."""

    @property
    def entries(self) -> list[EntrySpec]:
        return self.contents


class OwnScreenSpec(DocumentSpec):
    """A screen of your own: a list of what the GM's side holds, or these keys."""

    players: Entries = []
    """What the players' side holds, in order. By default, there is no such side."""
    players_title: Words = NOTHING
    """The title of the players' side. By default, that of the one system on it, or else the project's."""

    @property
    def entries(self) -> list[EntrySpec]:
        return [*self.contents, *self.players]


class LethalitySpec(Model):
    """What the lethality report asks."""

    fights: Annotated[int, limited(ge=100, le=limits.FIGHTS)] = 10_000
    """How many times each encounter is fought. Four times as many halve the margins."""
    campaign: Annotated[int, limited(ge=1, le=1_000)] = 10
    """The number of fights over which it gives the chance that anyone in the party goes down."""
    attacks: Annotated[int, limited(ge=1, le=10_000)] = 20
    """The number of sample turns over which it gives the chance that one drops its target outright."""
    set: dict[Words, Setting] = {}
    """The inputs of its sample attack, such as `hp: 12`. By default, each system's own."""
    party: Names = []
    """The party members in the encounters that critpress chooses. By default, everyone."""
    foes: Names = []
    """The foes that it chooses from. By default, the first 16 of your own."""
    weapons: Names = []
    """The weapons to cover. By default, the first 24, with your own first."""


def _language(code: Text) -> Text:
    if not re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*", code):
        raise ValueError("language must be a code such as en, de or pt-BR")
    return Text.at(code.replace("_", "-"), code.place)


def _web_address(url: Text) -> Text:
    """The result ends in a slash."""
    if not re.fullmatch(r"https?://[^\s\"'<>\\#?]{1,500}", url):
        raise ValueError("site_url must be a web address, such as https://example.org/crits/")
    return Text.at(url.rstrip("/") + "/", url.place)


class SettingsSpec(Model):
    """A project's settings."""

    format: int = FORMAT
    """The version of the project format."""
    title: Words = NOTHING
    """The name of the site and the booklet."""
    description: Words = NOTHING
    """A sentence about it."""
    author: Words = NOTHING
    """A line for covers and title cards, printed as you write it."""
    title_card: Texts = []
    """Your own words for the title card of each deck that has none: a paragraph, or a list of them."""
    language: Annotated[Words, after(_language)] = Text("en")
    """The language of your text, such as `en` or `de`. critpress writes its own words in it too."""
    site_url: Annotated[Words, after(_web_address)] = NOTHING
    """Where the site will be published. Handouts then get a QR code, and the site a sitemap."""
    use: Names = []
    """Built-in content to include: a system's name, `weapons`, `party`, `foes` or `glossary`."""
    in_play: dict[Words, InPlaySpec] = {}
    """For each system, the variants and inputs that your table uses."""
    armor_class: ArmorClassSpec = ArmorClassSpec()
    """How armor class is printed."""
    theme: ThemeSpec = ThemeSpec()
    """Colour and fonts."""
    art: ArtSpec = ArtSpec()
    """Your own card backs, background, cover and logo."""
    print: PrintSpec = PrintSpec()
    """Paper, cards and screens."""
    lethality: LethalitySpec = LethalitySpec()
    """The lethality report."""
    decks: dict[Words, DeckSpec] | None = None
    """The decks to make. By default, one for each file in content/tables."""
    screens: dict[Words, OwnScreenSpec] | None = None
    """The screens to make. By default, one for each system, and one for the plain tables."""
    handouts: dict[Words, DocumentSpec] | None = None
    """The handouts to make. By default, one for each system, and one for the plain tables."""
    booklets: dict[Words, DocumentSpec] | None = None
    """The booklets to make. By default, one that holds everything."""
