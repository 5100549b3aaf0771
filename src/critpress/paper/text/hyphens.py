"""Where a word may break. The ruler and the style sheet both follow this."""

from __future__ import annotations

import re
from collections.abc import Callable

from critpress.words import spoken

SHORTEST_WORD, SHORTEST_PART = 8, 3  # letters
ZONE = 0.25  # a line with no more than this share to spare is left ragged
_LONG_WORD = re.compile(rf"[^\W\d_]{{{SHORTEST_WORD},}}")


def wanted() -> bool:
    """English words are short enough to stay whole."""
    return spoken().code.partition("-")[0] != "en"


def break_finder() -> Callable[[str], list[int]]:
    if wanted():
        import pyphen  # type: ignore[import-untyped]

        if language := pyphen.language_fallback(spoken().code):
            within = pyphen.Pyphen(lang=language, left=SHORTEST_PART, right=SHORTEST_PART).positions
            return lambda text: [
                word.start() + at for word in _LONG_WORD.finditer(text) for at in within(word[0])
            ]
    return lambda text: []
