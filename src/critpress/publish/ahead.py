"""Has workers convert the pages' Markdown while this process works out their tables."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import Future

from critpress.content import prose
from critpress.content.pages import Page
from critpress.publish.pool import POOL, result_of

_PAGES_AT_ONCE = 60
_HEAD_START = 120  # pages: about what this process gets through while a worker starts


def _converted(texts: list[str]) -> dict[str, str]:
    return {text: prose.document(text) for text in texts}


class Documents:
    """`prose.document`, with each text converted once."""

    def __init__(self) -> None:
        self._done: dict[str, str] = {}
        self._promised: dict[str, Future[dict[str, str]] | None] = {}

    def expect(self, pages: Iterable[Page]) -> None:
        """A page with figures in it reads differently by the time it is asked for, and is converted then."""
        texts = ["\n".join(page.lines) for page in pages]
        for start in range(_HEAD_START, len(texts), _PAGES_AT_ONCE):
            some = texts[start : start + _PAGES_AT_ONCE]
            self._promised |= dict.fromkeys(some, POOL.submit(_converted, some))

    def html(self, text: str) -> str:
        if text not in self._done:
            self._done |= result_of(self._promised.pop(text, None)) or {text: prose.document(text)}
        return self._done[text]
