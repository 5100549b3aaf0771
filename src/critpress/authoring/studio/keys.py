"""Keys are read in any letter case and with spaces for underscores, so a form must find them as typed."""

from __future__ import annotations

import re
from typing import Any

from critpress.authoring.editing.yaml_spans import spans


def as_typed(text: str) -> Any:
    """A file's text, lists and dicts, from the parse that its next edit will use too."""

    def plain(value: Any) -> Any:
        if isinstance(value, tuple):
            return {str(key): plain(item) for key, item in value}
        return [plain(item) for item in value] if isinstance(value, list) else value

    return plain(spans(text).value)


def usual_key(key: str) -> str:
    return re.sub(r"[\s-]+", "_", key.strip().casefold())


def typed_key(mapping: Any, name: str) -> str:
    keys = mapping if isinstance(mapping, dict) else ()
    return name if name in keys else next((str(key) for key in keys if usual_key(key) == name), name)


def with_usual_keys(mapping: dict[Any, Any]) -> dict[str, Any]:
    return {usual_key(key): value for key, value in mapping.items()}
