"""Where each value and each entry of a YAML text starts and ends."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import yaml

from critpress import limits
from critpress.content.yaml_events import events_of
from critpress.content.yaml_writer import offsets_in
from critpress.problems import Fault

# What may stand between two pieces of syntax.
_GAP = re.compile(r"(?:\s|#[^\r\n]*+|&\S++)*+")
_BLANK_LINES = re.compile(r"[\r\n]\s*\Z")


@dataclass
class Node:
    start: int
    end: int
    value: Any  # text, a list, or a mapping as a tuple of pairs, which keeps their order and repeats
    in_brackets: bool = False  # whether what it holds, or else the node itself, is
    is_shared: bool = False  # it is an alias, or has an anchor
    holds_shared: bool = False  # at any depth, itself included
    entries: list[Entry] = field(default_factory=list)
    size: int = 1  # values, with aliases expanded


@dataclass(frozen=True)
class Entry:
    start: int  # of its key or dash
    key: Node | None
    after: int  # just past its colon or dash
    node: Node

    @property
    def is_merge(self) -> bool:
        return self.key is not None and self.key.value == "<<" and self.node.is_shared


@lru_cache(maxsize=8)  # An edit reads its result back, and the next edit starts from that.
def spans(text: str) -> Node:
    """The text's one document. An empty one is a mapping with no entries."""
    offset = offsets_in(text)
    stack: list[tuple[Node, list[Node], str | None]] = [(Node(0, 0, []), [], None)]
    anchors: dict[str | None, Node] = {}
    for event in events_of(text):
        mark: Any = event.start_mark
        start, end = offset(mark), offset(event.end_mark)
        in_brackets, anchor = stack[-1][0].in_brackets, getattr(event, "anchor", None)
        if isinstance(event, yaml.CollectionStartEvent):
            empty: Any = () if isinstance(event, yaml.MappingStartEvent) else []
            stack.append((Node(start, end, empty, in_brackets or bool(event.flow_style)), [], anchor))
            if len(stack) > limits.NESTING:
                raise Fault(f"this nests deeper than the limit of {limits.NESTING} levels; flatten it")
            continue
        if isinstance(event, yaml.CollectionEndEvent):
            node, children, anchor = stack.pop()
            _fill(node, children, text)
            node.end = end if node.in_brackets else children[-1].end
        elif isinstance(event, yaml.ScalarEvent):
            blank = event.style in ("|", ">") and _BLANK_LINES.search(text, start, end)
            node = Node(start, blank.start() if blank else end, event.value, in_brackets)
        elif isinstance(event, yaml.AliasEvent):
            if anchor not in anchors:
                raise yaml.MarkedYAMLError(problem_mark=mark)
            named, anchor = anchors[anchor], None
            node = Node(start, end, named.value, in_brackets, is_shared=True, size=named.size)
        else:
            continue
        anchors[anchor] = node
        node.is_shared |= anchor is not None
        node.holds_shared |= node.is_shared
        stack[-1][1].append(node)
    return next((node for node in stack[0][1] if node.value != ""), Node(len(text), len(text), ()))


def node_at(text: str, trail: list[int]) -> Node:
    node = spans(text)
    for at in trail:
        node = node.entries[at].node
    return node


def past_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _fill(node: Node, children: list[Node], text: str) -> None:
    node.size += sum(child.size for child in children)
    node.holds_shared = any(child.holds_shared for child in children)
    if node.size > limits.YAML_VALUES:
        raise Fault(f"this file passes the limit of {limits.YAML_VALUES:,} values, aliases included")
    if isinstance(node.value, list):
        at = node.start
        for child in children:
            start = child.start if node.in_brackets else past_gap(text, at)
            node.entries.append(Entry(start, None, start + (not node.in_brackets), child))
            node.value.append(child.value)
            at = child.end
        return
    for key, child in zip(children[::2], children[1::2], strict=True):
        node.entries.append(Entry(key.start, key, past_gap(text, key.end) + 1, child))
    node.value = tuple(
        (key.value, child.value) for key, child in zip(children[::2], children[1::2], strict=True)
    )
