"""Bounds the time and memory that a project's own templates can take.

Jinja's sandbox stops a template from reaching Python, but not from looping or growing for ever.
So each expression in such a template is charged for what it makes, and the few operations that
can make something huge in one step are judged before they run.
"""

from __future__ import annotations

import functools
import re
import time
from collections.abc import Callable, ItemsView, Iterator, KeysView, ValuesView
from typing import Any

from jinja2 import Environment, nodes, pass_context
from jinja2.utils import Namespace
from jinja2.visitor import NodeTransformer

from critpress import limits
from critpress.problems import Fault

_ITEM_BYTES = 16
_NUMBER_BITS = 1024
_FORMATS = frozenset(["format", "format_map", "%"])
_GROWERS = _FORMATS | {
    *("batch", "center", "indent", "join", "pprint", "replace", "round", "slice", "sum", "tojson"),
    *("urlize", "wordwrap", "expandtabs", "ljust", "rjust", "to_bytes", "translate", "zfill"),
}
_WIDE_FIELD = re.compile(r"%(\([^%]*?\))?[-+ #.0-9]{0,40}?(\*|\d{4})|\{[^{}]*:[^{}]*(\{|\d{4})")
_CHARGED = (nodes.Call, nodes.BinExpr, nodes.Concat, nodes.List, nodes.Tuple, nodes.Dict, nodes.Getitem)
_ENTERED = (nodes.For, nodes.Macro, nodes.CallBlock, nodes.Block, nodes.Template)
_CHARGE = "charge()"  # a filter's name that no template can spell


class _Namespace(Namespace):
    def __repr__(self) -> str:
        return "<Namespace>"  # what it holds can change, so its size cannot be known


class Meter:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        """Each page has its own allowance, and the meter is off until the first charge."""
        self._deadline = 0.0
        self._made = 0
        self._sizes: dict[int, tuple[object, int]] = {}  # holds each value, so that its id is not reused

    def fit(self, jinja: Environment) -> None:
        del jinja.globals["lipsum"]
        jinja.globals["namespace"] = _Namespace
        tables: list[dict[str, Any]] = [jinja.filters, jinja.tests]
        for table in tables:
            table.update({name: self._metered(name, function) for name, function in table.items()})
        # Taking the context stops Jinja from working the charge out once, as a constant.
        jinja.filters[_CHARGE] = pass_context(lambda _, value: self.charge(value))

    def _metered(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        subject = int(hasattr(function, "jinja_pass_arg"))

        @functools.wraps(function)
        def metered(*arguments: Any, **named: Any) -> Any:
            if not self._deadline:
                return function(*arguments, **named)
            given = self.judged(name, arguments[subject:], named)
            return self.charge(function(*arguments[:subject], *given, **named))

        return metered

    def charge(self, value: Any) -> Any:
        self._deadline = self._deadline or time.thread_time() + limits.TEMPLATE_SECONDS
        if time.thread_time() > self._deadline:
            raise Fault(f"this page passes the limit of {limits.TEMPLATE_SECONDS} seconds for a template")
        self._made += len(value) if isinstance(value, str | bytes) else 0
        self._refuse_past(self._size(value))
        if isinstance(value, int) and value.bit_length() > _NUMBER_BITS:
            raise Fault(f"this number passes the limit of {_NUMBER_BITS} bits")
        return value

    def _refuse_past(self, size: int) -> None:
        if size > limits.PAGE_BYTES or self._made > 4 * limits.PAGE_BYTES:
            raise Fault(f"this passes the limit of {limits.PAGE_BYTES // 10**6} MB for a page")

    def _size(self, value: Any) -> int:
        """Roughly its length as text, in which a part that is shared counts each time."""
        if isinstance(value, str | bytes):
            return len(value)
        if not isinstance(value, list | tuple | dict | KeysView | ValuesView | ItemsView):
            return _ITEM_BYTES * len(value) if isinstance(value, range) else 1
        if id(value) not in self._sizes:
            self._made += _ITEM_BYTES * len(value)
            parts = [*value, *(value.values() if isinstance(value, dict) else ())]
            self._sizes[id(value)] = value, sum(map(self._size, parts)) + _ITEM_BYTES * len(parts)
        return self._sizes[id(value)][1]

    def judged(self, name: str, arguments: tuple[Any, ...], named: dict[str, Any]) -> tuple[Any, ...]:
        """The arguments, subject first, once it is clear that the operation cannot outgrow the limit."""
        if name not in _GROWERS or not self._deadline:
            return arguments
        arguments = tuple(
            self.charge(list(each)) if isinstance(each, Iterator) else each for each in arguments
        )
        subject, others = arguments[0], [*arguments[1:], *named.values()]
        times = max(1, len(subject) if isinstance(subject, list | tuple | dict) else self._size(subject))
        sizes = [abs(each) if isinstance(each, int) else self._size(each) for each in others]
        if name in _FORMATS:
            text = subject if isinstance(subject, str | bytes) else str(subject)
            if isinstance(text, bytes) or (len(text) > 10_000 or _WIDE_FIELD.search(text)):
                raise Fault("this format passes the limit of 999 for a width, or 10,000 for its length")
            times, sizes = text.count("%") + text.count("{"), [self._size(each) for each in others]
        elif name in ("round", "batch", "slice") and max(sizes, default=0) > limits.ROWS:
            raise Fault(f"{name} is past its limit of {limits.ROWS:,}")
        self._refuse_past(times * max(sizes, default=0))
        return arguments


class Charging(NodeTransformer):
    """Rewrites a template to call the meter."""

    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        super().generic_visit(node)
        if isinstance(node, nodes.Output | nodes.Concat):  # these copy their parts
            node.nodes = [_charged(part) for part in node.nodes]
        if isinstance(node, _ENTERED):
            node.body.insert(0, nodes.ExprStmt(_charged(nodes.Const(0)), lineno=node.lineno))
        if isinstance(node, nodes.For) and node.test:
            node.test = _charged(node.test)
        if isinstance(node, nodes.CallBlock):  # whose call Jinja needs to find bare
            node.call = node.call.node  # type: ignore[assignment]
        return (
            _charged(node) if isinstance(node, _CHARGED) and getattr(node, "ctx", "load") == "load" else node
        )


def _charged(node: nodes.Node) -> nodes.Expr:
    return nodes.Filter(node, _CHARGE, [], [], None, None, lineno=node.lineno)
