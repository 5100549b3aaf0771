"""Elements that are styled alike share one style, so whatever follows from it is worked out once.

On its own, WeasyPrint shares none below an element that has an id or a style attribute, as every layer does.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from weasyprint import css
from weasyprint.css.computed_values import PHYSICAL_FUNCTIONS
from weasyprint.css.properties import INHERITED, INITIAL_NOT_COMPUTED, INITIAL_VALUES
from weasyprint.css.tokens import Pending

Function = Callable[..., Any]
MARGINS = {f"@{name}" for name in css.PAGE_MARGIN_BOXES - {"footnote", "note-area"}}
_PASSED_DOWN = INHERITED | {"page", *(name for name in INITIAL_VALUES if name.startswith("text_decoration_"))}
_INITIAL = INITIAL_VALUES.keys() - {*_PASSED_DOWN, *INITIAL_NOT_COMPUTED, "position", "float"}
_LOGICAL = {each(block="ttb", inline=way) for each in PHYSICAL_FUNCTIONS.values() for way in ("ltr", "rtl")}


class _Shared(css.ComputedStyle):  # type: ignore[misc]
    heritage: object  # the same for styles that pass the same values down

    def __missing__(self, name: str) -> Any:
        """Most properties are never set, and need none of the cascade."""
        if name in self.cascaded:
            return super().__missing__(name)
        if name in INHERITED:
            value = self[name] = self.parent_style[name]
        elif name in _INITIAL and (name not in PHYSICAL_FUNCTIONS or _LOGICAL.isdisjoint(self.cascaded)):
            value = self[name] = INITIAL_VALUES[name]
        else:
            return super().__missing__(name)
        return value


class _Anchored(_Shared):
    """An element's id is a property of its style, and in all else that style is its `twin`."""

    def __missing__(self, name: str) -> Any:
        value = self[name] = super().__missing__(name) if name == "anchor" else self.twin[name]
        return value


class SharedStyles(css.StyleFor):  # type: ignore[misc]
    def __init__(self, *arguments: Any) -> None:
        self._shared: dict[object, _Shared] = {}
        self._heritages: dict[object, object] = {}
        super().__init__(*arguments)

    def set_computed_styles(
        self,
        element: Any,
        parent: Any,
        root: Any = None,
        pseudo_type: str | None = None,
        base_url: str | None = None,
        target_collector: Any = None,
    ) -> None:
        styles = self.get_computed_styles()
        if parent is None:
            super().set_computed_styles(element, parent, root, pseudo_type, base_url, target_collector)
            styles[element, None].heritage = object()
            return
        above, cascaded = styles[parent, None], self.get_cascaded_styles().get((element, pseudo_type), {})
        if pseudo_type in MARGINS and "content" not in cascaded:
            return
        usual = {name: each for name, each in cascaded.items() if name != "anchor"}
        start, declared = above.heritage, []
        for name, (value, _) in usual.items():
            # A value is known by its identity, which lasts, since the style that is kept holds it.
            declared.append((name, id(value)))
            if name in _LOGICAL:  # it vies by weight with a property of another name
                declared.append((str([each[1] for each in usual.values()]), 0))
            if (type(value) is str and value == "inherit") or isinstance(value, Pending):
                start = id(above)
        about = pseudo_type, styles[root, None], base_url, self.font_config, self.initial_page_sizes
        if (style := self._shared.get(key := (start, pseudo_type, *declared))) is None:
            style = self._shared[key] = _Shared(above, usual, *about)
            own = [each for each in declared if each[0] in _PASSED_DOWN or each[0].startswith("__")]
            style.heritage = self._heritages.setdefault((start, *own), object()) if own else above.heritage
        if "anchor" in cascaded:
            twin, style = style, _Anchored(above, cascaded, *about)
            style.__dict__.update(
                twin=twin,
                heritage=twin.heritage,
                specified=twin.specified,
                anonymous_style=twin.anonymous_style,
            )
        styles[element, pseudo_type] = style
        if target_collector and style["anchor"]:
            target_collector.collect_anchor(style["anchor"])


def for_each_style(function: Function) -> Function:
    """Remembers the answers of a function that is given a style first."""
    known: dict[tuple[Any, ...], tuple[Any, Any]] = {}  # holds each style, so that its id is not reused

    def remembered(style: Any, *others: Any) -> Any:
        if type(style) is _Anchored:
            style = style.twin
        if found := known.get(key := (id(style), *others)):
            return found[0]
        answer = function(style, *others)
        # Any other is a copy, which layout may yet change.
        if type(style) is _Shared or (
            type(style) is css.AnonymousStyle and style is style.parent_style.anonymous_style
        ):
            known[key] = answer, style
        return answer

    return remembered
