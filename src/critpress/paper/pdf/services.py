"""Cards as print services and Tabletop Simulator take them."""

from __future__ import annotations

import io
import os
import zipfile
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import TYPE_CHECKING

from critpress.paper.document import Document
from critpress.paper.imposing import CardSides
from critpress.paper.pdf.writing import as_pdf
from critpress.paper.sizes import BLEED, CARDS, INCH
from critpress.words import say

if TYPE_CHECKING:
    from PIL.Image import Image

_DPI = 300
_UNIX = 3
_BLEED_PIXELS = {"game-crafter": 37.5, "make-playing-cards": 36.0}
_SHEET_PIXELS, _SHEET_COLUMNS, _SHEET_ROWS = 4096, 10, 7


def how_to_use(service: str) -> str:
    if service in _BLEED_PIXELS:
        return say("A picture of each face, with bleed. Unzip it, and upload them to order printed cards.")
    return say("Sheets of 10 × 7 cards. Unzip it, and load them as a custom deck.")


class Pictures:
    """Draws each distinct face once, however many copies a deck has."""

    def __init__(self, cards: Sequence[CardSides]) -> None:
        import pypdfium2

        self.trim = cards[0].front.face.trim
        faces = {id(side): side for card in cards for side in card}
        numbers = {key: number for number, key in enumerate(faces)}
        self.cards = [(numbers[id(card.front)], numbers[id(card.back)]) for card in cards]
        document = Document("", "en")
        for face in faces.values():
            document.add_face(face, bleed=BLEED)
        self.pdf = pypdfium2.PdfDocument(as_pdf(document))
        self.one_back = len({back for _, back in self.cards}) == 1

    def _draw(self, number: int, scale: float, width: int, height: int) -> Image:
        """Draws that many pixels from the middle of the face."""
        drawn: Image = self.pdf[number].render(scale=scale).to_pil().convert("RGB")
        left, top = (drawn.width - width) // 2, (drawn.height - height) // 2
        return drawn.crop((left, top, left + width, top + height))

    def edge_colour(self) -> list[int]:
        """Gives the usual colour along the side of the first face."""
        from PIL import ImageStat

        drawn = self._draw(0, 1, round(self.trim.width + BLEED), round(self.trim.height))
        return ImageStat.Stat(drawn.crop((0, 0, round(BLEED / 2), drawn.height))).median

    def archive(self, service: str) -> bytes:
        """The pictures are packed already. Nothing of the clock or the system goes in with them."""
        written = io.BytesIO()
        with zipfile.ZipFile(written, "w") as archive:
            for name, data in self._faces(service) if service in _BLEED_PIXELS else self._sheets():
                entry = zipfile.ZipInfo(name)
                entry.create_system, entry.external_attr = _UNIX, 0o100644 << 16
                archive.writestr(entry, data)
        return written.getvalue()

    def _faces(self, service: str) -> Iterator[tuple[str, bytes]]:
        # The Game Crafter cuts euro poker cards from poker's image, so the face is enlarged by 1% to fill it.
        cut_from = (
            CARDS["poker"] if (service, self.trim) == ("game-crafter", CARDS["euro-poker"]) else self.trim
        )
        scale = _DPI / INCH * ((cut_from.height + 2 * BLEED) / (self.trim.height + 2 * BLEED))
        width, height = (round(side / INCH * _DPI + 2 * _BLEED_PIXELS[service]) for side in cut_from)
        pngs = list(_pngs(self._draw(number, scale, width, height) for number in range(len(self.pdf))))
        for at, (front, back) in enumerate(self.cards, 1):
            yield f"{at:04}-front.png", pngs[front]
            if at == 1 or not self.one_back:
                yield "back.png" if self.one_back else f"{at:04}-back.png", pngs[back]

    def _sheets(self) -> Iterator[tuple[str, bytes]]:
        from PIL import Image

        width = _SHEET_PIXELS // _SHEET_COLUMNS
        scale = width / self.trim.width
        height = round(self.trim.height * scale)
        each = _SHEET_COLUMNS * _SHEET_ROWS - 1  # the last slot is what other players see of a hidden card
        for start in range(0, len(self.cards), each):
            cards = self.cards[start : start + each]
            draw = cache(lambda number: self._draw(number, scale, width, height))
            for side, name in enumerate(["fronts"] if self.one_back else ["fronts", "backs"]):
                sheet = Image.new("RGB", (width * _SHEET_COLUMNS, height * _SHEET_ROWS), "white")
                slots = dict(enumerate(card[side] for card in cards)) | (
                    {each: cards[0][1]} if self.one_back else {}
                )
                for slot, number in slots.items():
                    sheet.paste(
                        draw(number), (slot % _SHEET_COLUMNS * width, slot // _SHEET_COLUMNS * height)
                    )
                yield f"sheet-{start // each + 1}-{name}-{len(cards)}-cards.png", _png(sheet)
        if self.one_back:
            yield "back.png", _png(self._draw(self.cards[0][1], scale, width, height))


def _pngs(images: Iterable[Image]) -> Iterator[bytes]:
    """PDFium must stay on one thread, but Pillow can compress on others meanwhile."""
    threads = min(os.cpu_count() or 1, 6)
    waiting: deque[Future[bytes]] = deque()
    with ThreadPoolExecutor(threads) as compressors:
        for image in images:
            waiting.append(compressors.submit(_png, image))
            if len(waiting) > threads:  # drawn faces are large, so only a few wait
                yield waiting.popleft().result()
        yield from (each.result() for each in waiting)


def _png(image: Image) -> bytes:
    written = io.BytesIO()
    image.save(written, "PNG", dpi=(_DPI, _DPI), compress_level=3)
    return written.getvalue()
