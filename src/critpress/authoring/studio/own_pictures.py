"""Takes in a GM's picture. Any that would need Pillow is first redrawn by the browser."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Any

from critpress import limits
from critpress.authoring.studio import settings
from critpress.content.files import Folder, slug
from critpress.content.library import Library
from critpress.paper.pieces.decks.one_card import rulesets_of
from critpress.paper.setup import read_setup
from critpress.paper.sizes import BLEED, INCH, UNPRINTABLE, Size
from critpress.problems import Fault, Problem, Problems, Text
from critpress.views.pictures.drawings import bare_drawing
from critpress.views.pictures.images import Images
from critpress.views.pictures.raster_formats import header
from critpress.views.pictures.rasters import MOST_PIXELS, bare_raster, size_to_redraw
from critpress.views.pictures.sharpness import SHARP, coarseness

_FOLDER = "pictures"  # in content/
_NAMING = (".yaml", ".yml", ".md", ".markdown", ".css", ".html")  # the files that can name a picture
_ICON, _LOGO = 0.4, 0.3  # roughly, as shares of the width of a card and of a cover


def most_pixels(root: Path, data: bytes) -> int | None:
    """What a picture must be redrawn within, or None if it is not to be redrawn."""
    try:
        picture = header(data)
    except ValueError:
        return MOST_PIXELS  # the browser may know its format
    is_refused = picture.width * picture.height > limits.IMAGE_PIXELS
    return MOST_PIXELS if size_to_redraw(picture) and not is_refused else None


def bare(root: Path, data: bytes, name: str) -> dict[str, Any]:
    """Even the project's own copy loses its metadata, since projects get passed round."""
    if len(data) > limits.IMAGE_BYTES:
        raise Fault(f"'{name}' is past the limit of {limits.IMAGE_BYTES // 10**6} MB; make it smaller")
    data, suffix = (
        (bare_drawing(data, name), "svg") if name.lower().endswith(".svg") else bare_raster(data, name)
    )
    return {"bytes": data, "suffix": suffix, "name": name}


def named(root: Path, value: str | dict[str, Any], files: dict[str, Any]) -> str:
    """A picture from `bare` is added to `files`, under a name that no other picture has."""
    if isinstance(value, str):
        return value
    stem = slug(PurePosixPath(value["name"]).stem)
    names = (f"{_FOLDER}/{stem}{f'-{at}' * (at > 1)}.{value['suffix']}" for at in count(1))
    paths = ((name, root / "content" / name) for name in names)
    name = next(name for name, path in paths if not path.exists() or path.read_bytes() == value["bytes"])
    files[f"content/{name}"] = value["bytes"]
    return name


def without_unused(root: Path, files: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    """Those pictures go too, if they are in the studio's folder and the changed project never names them."""
    folder = Folder(root)
    if not (ours := {name for name in names if PurePosixPath(name).parent.as_posix() == _FOLDER}):
        return files
    sources = {*folder.names("content"), *folder.names("templates"), *files}
    text = "".join(
        files[name] if name in files else folder.path(name).read_text("utf-8", "replace")
        for name in sources
        if name.casefold().endswith(_NAMING)
    )
    return files | {f"content/{name}": None for name in ours if PurePosixPath(name).name not in text}


def set_art(root: Path, slot: str, value: str | dict[str, Any]) -> dict[str, Any]:
    (file, text), files = settings.source(root), dict[str, Any]()
    old = getattr(Library(root, Problems()).settings.art, slot).removeprefix("content/")
    files[file] = settings.with_setting(text, ["art", slot], named(root, value, files))
    return {"files": without_unused(root, files, [old])}


def art(root: Path, table: str = "") -> dict[str, Any]:
    """Gives each picture with its faults, and the words of the title card of that table's deck."""
    library, slots = Library(root, Problems()), {}
    chosen = library.settings
    for slot, uses in _uses(library).items():
        name, library.problems = getattr(chosen.art, slot), Problems()
        with library.problems.at(name.place):
            _judge(library, name, uses, slot != "logo")
        slots[slot] = {"name": name.removeprefix("content/"), "faults": list[Problem](library.problems)}
        if uses and slot != "logo":
            largest = max(uses.values(), key=lambda room: room.width * room.height)
            slots[slot]["pixels"] = [round(side / INCH * SHARP) for side in largest]
    decks = (each for each in (chosen.decks or {}).items() if table in rulesets_of(each[1]))
    deck, spec = next(decks, ("", None))
    own = spec.title_card if spec else []
    return {
        "slots": slots,
        "inkSaver": chosen.theme.ink_saver,
        "author": chosen.author,
        "titleCard": "\n".join(line.strip() for line in own or chosen.title_card),
        "titleCardPath": ["decks", deck, "title_card"] if own else ["title_card"],
    }


def judge_icon(library: Library, name: Text) -> None:
    side = read_setup(library.settings.print, Problems()).card.width * _ICON
    _judge(library, name, {"on a card": Size(side, side)}, False)


def _uses(library: Library) -> dict[str, dict[str, Size]]:
    """Says where each picture is printed, and how large."""
    spec = library.settings.print
    setup = read_setup(spec, Problems())

    def on(kind: str, words: str, size: Size, edge: float) -> Iterator[tuple[str, Size]]:
        if spec.pieces is None or kind in spec.pieces:
            yield words, Size(size.width + 2 * edge, size.height + 2 * edge)

    card = {"on a card": Size(setup.card.width + 2 * BLEED, setup.card.height + 2 * BLEED)}
    panel = dict(on("screen", "on the screen", setup.panel, -UNPRINTABLE))
    booklet = setup.booklet
    covers = panel | dict(on("booklet", "on the booklet", booklet.page, booklet.bleed or -UNPRINTABLE))
    logo = {words: Size(*[min(size) * _LOGO] * 2) for words, size in (card | covers).items()}
    return {"back": card, "background": card | panel, "cover": covers, "logo": logo}


def _judge(library: Library, name: Text, uses: dict[str, Size], fills: bool) -> None:
    """A picture that `fills` its room is cropped. Any other lies within a room that the theme decides."""
    images = Images(library.folder)
    address = images.address(name.removeprefix("content/"), name.place.file) if name else ""
    if not (address and uses) or address.endswith(".svg"):
        return
    width, height = header(images.files[address]).upright_size
    resolution, where = min(
        ((min if fills else max)(width / room.width, height / room.height) * INCH, where)
        for where, room in uses.items()
    )
    if warning := coarseness(width, height, resolution, where, is_exact=fills):
        library.problems.warn(name.place, warning)
