"""One page lists every printed piece, each with a picture of its first page."""

from __future__ import annotations

import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from critpress.content.edition import Ruleset
from critpress.content.files import slug
from critpress.content.prose import plain
from critpress.site.model import Link, SitePage
from critpress.views import addresses
from critpress.views.data import Download
from critpress.words import number, say, say_html
from critpress.work import Jobs, Work

Previews = Jobs[bytes, bytes]  # from each PDF to a picture of its first page
_PREVIEW_PIXELS = 560  # on its longer side
_SERVICES = {
    "drivethrucards": "DriveThruCards",
    "game-crafter": "The Game Crafter",
    "make-playing-cards": "MakePlayingCards",
    "tabletop-simulator": "Tabletop Simulator",
}


def shelf_of(ruleset: str) -> str:
    """A ruleset's pieces are in the part of the page with this id."""
    return slug(ruleset) if ruleset else "_general"


@contextmanager
def previews_of(downloads: Sequence[Download], work: Work) -> Iterator[Previews]:
    """Workers draw them while the other pages are worked out."""
    with Jobs(work, _first_page, "Drawing previews", _nothing) as previews:
        previews.begin(each.data for each in downloads if each.address.endswith(".pdf"))
        yield previews


def _nothing() -> None:
    return None


def downloads_page(
    rulesets: Mapping[str, Ruleset],
    downloads: Sequence[Download],
    previews: Previews,
    files: dict[str, bytes],
) -> SitePage | None:
    """The previews are added to `files`."""
    if not downloads:
        return None
    shelves: dict[str, list[Download]] = {name: [] for name in (*rulesets, "")}
    for download in downloads:
        shelves[download.ruleset if download.ruleset in rulesets else ""].append(download)
    groups = []
    for name, pieces in shelves.items():
        if pieces:
            title = plain(rulesets[name].title) if name else say("downloads|General")
            groups.append((shelf_of(name), title, [_tile(each, files, previews) for each in pieces]))
    return SitePage(
        addresses.DOWNLOADS,
        "downloads.html",
        say("Downloads"),
        say_html("Print each at actual size, never “fit to page”."),
        blurb=say("The rules on paper, ready to print."),
        jumps=[Link(f"{addresses.DOWNLOADS}#{anchor}", title) for anchor, title, _ in groups],
        data={"groups": groups},
    )


def _tile(download: Download, files: dict[str, bytes], previews: Previews) -> dict[str, object]:
    name, _, suffix = download.address.removeprefix(f"{addresses.PRINT_FOLDER}/").rpartition(".")
    preview = f"previews/{name}.webp" if suffix == "pdf" else ""
    if preview:
        files[preview] = previews[download.data]
    size = len(download.data)
    megabytes, kilobytes = number(f"{size / 10**6:.1f}"), max(round(size / 1000), 1)
    return {
        "id": f"_{slug(name)}-{suffix}",
        "download": download,
        "title": _title(name, download.name or download.title),
        "format": suffix.upper(),
        "size": say("{size} MB", size=megabytes) if size >= 10**6 else say("{size} kB", size=kilobytes),
        "preview": preview,
    }


def _title(name: str, piece: str) -> str:
    """A piece may make several files, which the ends of their names tell apart."""
    titles = {
        "print-service-backs": say("{piece}: backs for a print shop", piece=piece),
        "print-service": say("{piece}: for a print shop", piece=piece),
        "backs": say("{piece}: backs", piece=piece),
        "box": say("{piece}: tuck box", piece=piece),
        "folded": say("{piece}: sheets to fold", piece=piece),
        "rules-sheet": say("{piece}: rules sheet", piece=piece),
    }
    titles |= {
        end: say("{piece}: for {service}", piece=piece, service=each) for end, each in _SERVICES.items()
    }
    return next((title for end, title in titles.items() if name.endswith(f"-{end}")), piece)


def _first_page(pdf: bytes) -> bytes:
    import pypdfium2

    with pypdfium2.PdfDocument(pdf) as document:
        page, picture = document[0], io.BytesIO()
        image = page.render(scale=_PREVIEW_PIXELS / max(page.get_size())).to_pil()
        image.save(picture, "WEBP", quality=80, method=2)
    return picture.getvalue()
