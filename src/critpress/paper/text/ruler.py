"""Widths and line breaks, in ems, from the fonts' own tables.

Kerning is left out, so these run slightly wide. They only guide the layout: what is printed is
measured again by WeasyPrint.
"""

from __future__ import annotations

from functools import cache

from critpress.paper.text.rich import BOLD, BREAK, ITALIC, Rich, Word
from critpress.views.theme import Theme

_HAIR_SPACE = "\u200a"


class Ruler:
    def __init__(self, theme: Theme, family: str) -> None:
        self.theme, self.family = theme, family
        self._tables = cache(self._tables_now)
        self._widths: dict[tuple[str, int], float] = {}
        self.space = self.measure(" ", 0)

    def _tables_now(self, style: int) -> list[dict[str, float]]:
        """Each family's nearest face, in the order that they are tried."""
        tables = []
        for family in self.theme.families(self.family):
            faces = [face for face in self.theme.faces if face.family == family]
            bold, italic = bool(style & BOLD), bool(style & ITALIC)
            if faces:
                tables.append(min(faces, key=lambda f: (f.italic != italic, (f.weight > 400) != bold)).widths)
        return tables

    def has(self, character: str) -> bool:
        return all(any(character in table for table in self._tables(style)) for style in range(4))

    def measure(self, text: str, style: int) -> float:
        if (width := self._widths.get((text, style))) is None:
            tables = self._tables(style)
            advances = (next((table[letter] for table in tables if letter in table), 0) for letter in text)
            width = self._widths[text, style] = sum(advances)
        return width

    def width(self, text: Rich) -> float:
        """On one line."""
        return sum(
            self.measure((word.gap and " ") * bool(at) + word.text, word.style)
            for at, word in enumerate(text)
        )

    def longest_word(self, text: Rich) -> float:
        longest = run = 0.0
        for word in text:
            run = self.measure(word.text, word.style) + (0 if word.gap else run)
            longest = max(longest, run)
        return longest

    def wrap(self, text: Rich, width: float) -> list[Rich]:
        """A word wider than the line is cut, as the style sheet cuts it."""
        lines: list[Rich] = []
        line: list[Word] = []
        used = 0.0
        for word in text:
            for piece in self._pieces(word, width):
                size = self.measure(piece.text, piece.style)
                gap = self.space if piece.gap and line else 0
                if line and (piece.gap == BREAK or used + gap + size > width):
                    lines.append(tuple(line))
                    line, used, gap = [], 0.0, 0
                line.append(piece)
                used += gap + size
        return [*lines, tuple(line)] if line else lines

    def _pieces(self, word: Word, width: float) -> list[Word]:
        if self.measure(word.text, word.style) <= width:
            return [word]
        pieces, start, used = [], 0, 0.0
        for at, letter in enumerate(word.text):
            size = self.measure(letter, word.style)
            if used + size > width and at > start:
                pieces.append(Word("" if start else word.gap, word.text[start:at], word.style))
                start, used = at, 0.0
            used += size
        return [*pieces, Word("" if start else word.gap, word.text[start:], word.style)]

    def blank(self, width: float) -> tuple[str, float]:
        """Spaces that come nearest to that width, and their real width."""
        spaces = max(int(width / self.space), 0) if self.space else 0
        hair = self._tables(0)[0].get(_HAIR_SPACE, 0)
        rest = width - spaces * self.space
        text = " " * spaces + (_HAIR_SPACE * round(rest / hair) if hair else " " * (rest * 2 > self.space))
        return text, self.measure(text, 0)
