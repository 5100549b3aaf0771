"""Widths and line breaks, in ems, from the fonts' own tables.

Kerning is left out, so these run slightly wide. They only guide the layout: what is printed is
measured again by the back end.
"""

from __future__ import annotations

from itertools import accumulate, takewhile

from critpress.paper.text import hyphens
from critpress.paper.text.rich import BOLD, BREAK, ICON_LETTER, ITALIC, Hyphen, Rich, Word
from critpress.views.pictures.icon_set import EMS_IN_TEXT
from critpress.views.theme import Font, Theme

_HAIR_SPACE, _HYPHEN = "\u200a", "\u2010"


def _fonts(theme: Theme, first: str, style: int) -> list[Font]:
    """Gives each family's nearest font, in the order that the families are tried."""
    bold, italic = bool(style & BOLD), bool(style & ITALIC)
    nearest = sorted(theme.fonts, key=lambda font: (font.italic != italic, (font.weight > 400) != bold))
    by_family = {font.family: font for font in reversed(nearest)}
    return [by_family[family] for family in theme.families(first) if family in by_family]


def _advance(fonts: list[Font], letter: str) -> float:
    return next((font.widths[letter] for font in fonts if letter in font.widths), 0)


class Ruler:
    def __init__(self, theme: Theme, family: str) -> None:
        self._fonts = [_fonts(theme, family, style) for style in range(4)]
        self._is_strict = theme.has_art  # an area has no slack to take a line more than was planned
        self._lettering = theme.lettering(family)
        self._widths: dict[tuple[str, int], float] = {}
        self._breaks = hyphens.break_finder()
        self.space = self.measure(" ", 0)

    def has(self, character: str) -> bool:
        return all(any(character in font.widths for font in fonts) for fonts in self._fonts)

    def measure(self, text: str, style: int) -> float:
        if (width := self._widths.get((text, style))) is None:
            fonts = self._fonts[style]  # most are never asked for a width, and so never read
            shown = text.upper() if self._lettering.capitals else text
            advances = [fonts[0].widths.get(letter) or _advance(fonts, letter) for letter in shown]
            width = self._widths[text, style] = (
                sum(advances)
                + self._lettering.spacing * len(shown)
                + EMS_IN_TEXT * len(ICON_LETTER.findall(text))
            )
        return width

    def width(self, text: Rich) -> float:
        """The text is measured as one line."""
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
        """Words are hyphenated, or cut where they are wider than a line, as the style sheet does it."""
        lines: list[Rich] = []
        line: list[Word] = []
        used = 0.0
        for place, word in enumerate(text, 1):
            tail = self._tail(text, place) if self._is_strict and word.gap else 0
            while True:
                size, gap = self.measure(word.text, word.style), self.space if word.gap and line else 0
                may_follow = not line or word.gap != BREAK
                if may_follow and used + gap + size + tail * bool(line) <= width:
                    break
                at = self._hyphen_at(word, width - used - gap, width) if may_follow else 0
                end = [Hyphen("", _HYPHEN, word.style)] if at else []
                if not at and not line and (at := self._cut_at(word, width)) == len(word.text):
                    break
                if at:
                    line += [word._replace(text=word.text[:at]), *end]
                    word = Word("", word.text[at:], word.style)
                lines.append(tuple(line))
                line, used = [], 0.0
            line.append(word)
            used += gap + size
        return [*lines, tuple(line)] if line else lines

    def _tail(self, text: Rich, start: int) -> float:
        """Measures what cannot be parted from a word, such as the full stop after a bold one."""
        width = 0.0
        while start < len(text) and not text[start].gap:
            width, start = width + self.measure(text[start].text, text[start].style), start + 1
        return width

    def _hyphen_at(self, word: Word, room: float, width: float) -> int:
        breaks = self._breaks(word.text) if room > width * hyphens.ZONE else []
        return max(
            (at for at in breaks if self.measure(word.text[:at] + _HYPHEN, word.style) <= room), default=0
        )

    def _cut_at(self, word: Word, width: float) -> int:
        ends = accumulate(self.measure(letter, word.style) for letter in word.text)
        return max(sum(1 for _ in takewhile(lambda end: end <= width, ends)), min(len(word.text), 1))

    def blank(self, width: float) -> tuple[str, float]:
        """Gives the spaces that come nearest to that width, and their real width."""
        spaces = max(int(width / self.space), 0) if self.space else 0
        hair = self._fonts[0][0].widths.get(_HAIR_SPACE, 0)
        rest = width - spaces * self.space
        text = " " * spaces + (_HAIR_SPACE * round(rest / hair) if hair else " " * (rest * 2 > self.space))
        return text, self.measure(text, 0)
