"""The page that offers every printed piece, each with a picture of its first page."""

from __future__ import annotations

import io
from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from critpress.content.files import slug
from critpress.content.prose import plain
from critpress.site.model import Link, SitePage
from critpress.site.workshop import Workshop
from critpress.views import addresses
from critpress.views.data import Download
from critpress.work import Work

_PREVIEW_PIXELS = 560  # on its longer side


@dataclass(frozen=True, slots=True)
class Offer:
    id: str
    address: str
    title: str
    how_to_print: str
    format: str
    pages: int
    size: str
    preview: str  # its address, or nothing


def shelf_of(ruleset: str) -> str:
    """The id of the part of the page that holds a ruleset's pieces."""
    return slug(ruleset) if ruleset else "_general"


def downloads_page(shop: Workshop, downloads: Sequence[Download], files: dict[str, bytes]) -> SitePage | None:
    """Adds the previews to `files`."""
    if not downloads:
        return None
    rulesets = shop.project.rulesets
    shelves: dict[str, list[Download]] = {name: [] for name in (*rulesets, "")}
    for download in downloads:
        shelves[download.ruleset if download.ruleset in rulesets else ""].append(download)
    groups = []
    for name, pieces in shelves.items():
        if pieces:
            title = plain(rulesets[name].title) if name else "General"
            groups.append(
                (shelf_of(name), title, [_offer(piece, title, files, shop.work) for piece in pieces])
            )
    return SitePage(
        addresses.DOWNLOADS,
        "downloads.html",
        "Downloads",
        Markup("Print each at actual size, never “fit to page”."),
        blurb="The rules on paper, ready to print.",
        jumps=[Link(f"{addresses.DOWNLOADS}#{anchor}", title) for anchor, title, _ in groups],
        data={"groups": groups},
    )


def _offer(download: Download, shelf: str, files: dict[str, bytes], work: Work) -> Offer:
    name, _, suffix = download.address.removeprefix(f"{addresses.PRINT_FOLDER}/").rpartition(".")
    preview = f"previews/{name}.webp" if suffix == "pdf" else ""
    if preview:
        files[preview] = work.result(_first_page, download.data)
    size, piece = len(download.data), download.title.removeprefix(f"{shelf}: ")
    return Offer(
        f"_{slug(name)}-{suffix}",
        download.address,
        piece[:1].upper() + piece[1:] if piece != download.title else piece,
        download.how_to_print,
        suffix.upper(),
        download.pages,
        f"{size / 10**6:.1f} MB" if size >= 10**6 else f"{max(round(size / 1000), 1)} kB",
        preview,
    )


def _first_page(pdf: bytes) -> bytes:
    import pypdfium2

    with pypdfium2.PdfDocument(pdf) as document:
        page, picture = document[0], io.BytesIO()
        image = page.render(scale=_PREVIEW_PIXELS / max(page.get_size())).to_pil()
        image.save(picture, "WEBP", quality=80, method=2)
    return picture.getvalue()
