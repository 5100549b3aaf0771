"""The characters that one change to a YAML text takes out and puts in."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from critpress.authoring.editing.yaml_spans import Entry, Node, node_at, past_gap, spans
from critpress.content.yaml_writer import block_lines, entry_lines, inline, key_text, quoted_text

Splice = tuple[int, int, str]  # a span of the text, and what replaces it
_ANCHOR = re.compile(r"&[\w-]+ *")
_LINE_END = re.compile(r"\r\n|[\r\n]|\Z")


class Splicer:
    """Changes the node that a trail of positions leads to."""

    def __init__(self, text: str, trail: list[int], bars: bool = True) -> None:
        self.text, self.bars = text, bars
        self.node = node_at(text, trail)
        self.parent = node_at(text, trail[:-1])
        self.entry = self.parent.entries[trail[-1]] if trail else None
        self.newline = self.line_break(0) or "\n"

    def replace(self, value: Any) -> str:
        node, entry = self.node, self.entry
        if entry is None:
            return self.replace_document(value)
        if self.parent.in_brackets or (node.in_brackets and node.entries and value):
            space = " " if node.start == node.end else ""
            return self.spliced((node.start, node.end, space + inline(value, self.parent.in_brackets)))
        first, *below = block_lines(value, entry.key is None, self.bars)
        end, first_end = self.line_end(node.end), self.line_end(entry.after)
        if node.start > first_end:
            comment = self.text[entry.after : first_end]
        elif self.text[node.start : node.end].startswith(("|", ">")):
            comment = self.text[node.start : first_end].lstrip("|>+-0123456789")
        else:
            comment = self.text[node.end : end]
        if node.start < node.end and node.start < first_end and first and not below:
            if isinstance(value, str) and comment and self.text[node.start] in "'\"":
                first = f" {quoted_text(value)}"  # so that the comment cannot be taken for part of it
            first = self.text[entry.after : node.start] + first[1:]
        return self.spliced((entry.after, end, self.joined([first + comment, *below], entry)))

    def replace_document(self, value: Any) -> str:
        lines = self.newline.join(entry_lines(value, self.bars))
        if self.node.start < self.node.end:
            return self.spliced((self.node.start, self.node.end, lines))
        starts_line = self.line_start(len(self.text)) == len(self.text)
        return self.text + ("" if starts_line else self.newline) + lines + self.newline

    def insert(self, at: int, new: Any) -> str:
        entries = self.node.entries
        beside = entries[min(at, len(entries) - 1)]
        if self.node.in_brackets:
            written = inline(new)[1:-1]
            comma = self.joined([",", " "], beside)[:-1] if self.starts_line(beside) else ", "
            if at < len(entries):
                return self.spliced((beside.start, beside.start, written + comma))
            return self.spliced((beside.node.end, beside.node.end, comma + written))
        lines = entry_lines(new, self.bars)
        if at == 0:
            start = self.with_comments(beside)
            return self.spliced((start, start, self.joined([*lines, " "], beside)[:-1]))
        end = self.line_end(entries[at - 1].node.end)
        return self.spliced((end, end, self.joined(["", *lines], beside)))

    def remove(self, at: int) -> str:
        entries = self.node.entries
        entry = entries[at]
        if self.node.in_brackets:
            return self.remove_from_brackets(at)
        end = self.line_end(entry.node.end)
        empty = "[]" if entry.key is None else "{}"
        if self.starts_line(entry):
            lines = self.line_start(entry.start), end + len(self.line_break(end)), ""
            if len(entries) == 1 and self.entry:
                return self.spliced((self.entry.after, self.entry.after, f" {empty}"), lines)
            return self.spliced(lines)
        # It shares its line with the dash of the list that holds it.
        if len(entries) > 1 and not self.text[end : entries[1].start].strip():
            end = entries[1].start
        return self.spliced((entry.start, end, empty if len(entries) == 1 else ""))

    def remove_from_brackets(self, at: int) -> str:
        entry = self.node.entries[at]
        start, end = entry.start, entry.node.end
        comma = past_gap(self.text, end)
        if self.text[comma] == ",":
            end = comma + 1 + (self.text[comma + 1] == " " and self.text[comma + 2] != "#")
        elif at and "#" not in self.text[self.node.entries[at - 1].node.end : start]:
            return self.spliced((self.node.entries[at - 1].node.end, end, ""))
        if self.starts_line(entry) and past_gap(self.text, end) > self.line_end(end):
            start, end = self.line_start(start), self.line_end(end) + len(self.line_break(end))
        return self.spliced((start, end, ""))

    def reorder(self, order: list[int]) -> str:
        places = [
            (entry.start, entry.node.end)
            if self.node.in_brackets
            else (self.with_comments(entry), self.line_end(entry.node.end))
            for entry in self.node.entries
        ]
        texts = [self.text[start:end] for start, end in places]
        return self.spliced(*((*place, texts[at]) for place, at in zip(places, order, strict=True)))

    def rename(self, at: int, new: str) -> str:
        key = self.node.entries[at].key
        return self.spliced((key.start, key.end, key_text(new, key.in_brackets))) if key else self.text

    def with_comments(self, entry: Entry) -> int:
        """Where the comments just above an entry start. Those that head the file belong to no entry."""
        start = entry.start
        if not self.starts_line(entry) or (self.entry is None and entry is self.node.entries[0]):
            return start
        mark = " " * self.column(entry) + "#"
        while (line := self.line_start(start)) and self.text.startswith(
            mark, above := self.line_start(line - len(self.newline))
        ):
            start = above + len(mark) - 1
        return start

    def joined(self, lines: list[str], level_with: Entry) -> str:
        indent = " " * self.column(level_with)
        return self.newline.join([lines[0], *(line and indent + line for line in lines[1:])])

    def column(self, entry: Entry) -> int:
        return entry.start - self.line_start(entry.start)

    def starts_line(self, entry: Entry) -> bool:
        return not self.text[self.line_start(entry.start) : entry.start].strip()

    def line_start(self, at: int) -> int:
        return max(self.text.rfind("\n", 0, at), self.text.rfind("\r", 0, at)) + 1

    def line_end(self, at: int) -> int:
        return next(_LINE_END.finditer(self.text, at)).start()

    def line_break(self, at: int) -> str:
        return next(_LINE_END.finditer(self.text, at))[0]

    def spliced(self, *splices: Splice) -> str:
        text = self.text
        for start, end, new in sorted(splices, reverse=True):
            text = text[:start] + new + text[end:]
        if splices[-1][1] == len(self.text) and text and not text.endswith(("\n", "\r")):
            text += self.newline  # which text under a | needs
        return text


def without_aliases(text: str) -> str:
    """The same values, each written where it is used."""
    splicer = Splicer(text, [])

    def splices(node: Node) -> Iterator[Splice]:
        if node.is_shared and (anchor := _ANCHOR.match(text, node.start)):
            yield anchor.start(), anchor.end(), ""
        elif node.is_shared:
            yield node.start, node.end, inline(_plain(node.value), node.in_brackets)
        for entry in node.entries:
            if entry.is_merge and not entry.node.entries:
                typed = dict(node.value)
                brought = {key: item for key, item in _plain(node.value).items() if key not in typed}
                lines = [inline({key: item})[1:-1] for key, item in brought.items()] or [""]
                yield (
                    entry.start,
                    entry.node.end,
                    ", ".join(lines) if node.in_brackets else splicer.joined(lines, entry),
                )
            else:
                yield from (splice for each in (entry.key, entry.node) if each for splice in splices(each))

    return splicer.spliced(*splices(spans(text)))


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        typed = {key: _plain(item) for key, item in value}
        return typed.pop("<<") | typed if isinstance(typed.get("<<"), dict) else typed
    return [_plain(item) for item in value] if isinstance(value, list) else value
