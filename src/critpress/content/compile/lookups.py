"""Lookups, and the words that names take from them."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from critpress.content.schema.systems import LookupSpec
from critpress.problems import Fault, Problems, Text
from critpress.rules import Value, as_label, parse, parse_band, parse_dice
from critpress.rules.building import NONE, Keys, Lookup, Scope, check_bands, folded, words_of

_WORD = re.compile(r"(?![dw](?:[\d%(]|f$)|m(?:in|ax) ?\()[^\W\d]", re.IGNORECASE)
_EMPTY = ("-", "–", "—")


def compile_lookup(
    name: Text, spec: LookupSpec, options: Collection[str], problems: Problems
) -> tuple[Lookup, dict[str, Lookup]]:
    """The lookup as it is printed, and as rules call it: by its own name, or by each name in `gives`."""
    width, written = max(len(spec.columns), 1), {}
    for key, cells in spec.rows.items():
        if len(cells) == width:
            written[key] = cells
        else:
            problems.error(key.place, f"this row needs {width} value(s), one for each column")
    if not spec.rows:
        problems.error(name.place, "this lookup has no rows; add 'rows:' with lines such as '1-3: +1'")
    rows = _keys(list(written), problems, are_words=all(map(_is_word, written)))
    is_named = not all(map(_is_band, spec.columns)) or set(spec.columns) <= set(options)
    columns = _keys(spec.columns, problems, are_words=is_named, line="column")
    is_signed = any(cell.startswith("+") for cells in written.values() for cell in cells)
    whole = Lookup(
        name,
        spec.title or as_label(name),
        name.place,
        spec.key,
        rows,
        columns,
        tuple(map(tuple, written.values())),
        spec.column_key,
        is_signed,
        spec.ours,
    )
    called = {}
    for at, given in enumerate(spec.gives or [name]):
        texts = [[_part(cell, at, len(spec.gives)) for cell in cells] for cells in written.values()]
        # One value of a cell is of one kind throughout. Otherwise each column may have its own.
        kinds = (
            [[text for row in texts for text in row]] * width
            if spec.gives
            else list(zip(*texts, strict=True))
        )
        are_words = [
            2 * sum(map(_is_word, kind)) > sum(text not in _EMPTY for text in kind) for kind in kinds
        ]
        values = (
            tuple(
                _value(text, is_word, bool(spec.gives), problems)
                for text, is_word in zip(row, are_words, strict=True)
            )
            for row in texts
        )
        called[str(given)] = replace(whole, id=given, cells=tuple(values))
    return whole if spec.gives else called[name], called


def _is_word(text: str) -> bool:
    return bool(_WORD.match(text)) and not _is_band(text)


def _is_band(text: str) -> bool:
    with suppress(Fault):
        return bool(parse_band(text, zeros_are_top=False))
    return False


def _keys(labels: Sequence[Text], problems: Problems, are_words: bool, line: str = "row") -> Keys:
    if are_words:
        seen: dict[str, Text] = {}
        for label in labels:
            if seen.setdefault(folded(label), label) is not label:
                problems.error(label.place, f"'{label}' is here twice; keep one")
        return Keys(tuple(labels))
    bands = []
    for label in labels:
        with problems.at(label.place):
            bands.append((parse_band(label, zeros_are_top=False), label.place))
    check_bands(bands, problems, line)
    return Keys(tuple(labels), tuple(band for band, _ in bands))


def _part(cell: Text, index: int, count: int) -> Text:
    """A cell's values have spaces between them, and the last takes all the words that are left."""
    values = cell.split(maxsplit=count - 1) if count else [cell]
    return Text.at(values[index] if index < len(values) else _EMPTY[0], cell.place)


def _value(text: Text, is_word: bool, is_part: bool, problems: Problems) -> Value:
    if text in _EMPTY or (is_word and folded(text) == NONE):
        return NONE if is_word else 0
    with problems.at(text.place):
        if is_word and not _is_word(text):
            raise Fault(f"'{text}' is among words; write a word that starts with a letter, or '-' for none")
        if not is_word and _is_word(text):
            raise Fault(f"'{text}' is among numbers and dice; write one like 3 or 2d6+1, or '-' for 0")
        if is_word:
            return str(text)
        try:
            return parse_dice(text)
        except Fault:
            if not re.fullmatch(r"\d+ ?[^\W\ddDwW][^\d]*", text):
                raise
            fix = "put a space between them" if is_part else "name each, as in 'gives: [hits, severity]'"
            raise Fault(f"'{text}' looks like several values; {fix}") from None
    return NONE if is_word else 0


def with_words(scope: Scope, assignments: Iterable[tuple[str, str]], inputs: Collection[str]) -> Scope:
    """A name is known to hold certain words if every expression that it is given does."""
    texts: dict[str, list[str]] = {}
    for name, text in assignments:
        texts.setdefault(name, []).append(text)
    words = dict(scope.words)
    scope = replace(scope, words=words)
    for _ in texts:  # one name may take its words from another
        before = dict(words)
        for name, sources in texts.items():
            with suppress(Fault):  # a fault is reported when the expression is compiled
                found = [words_of(parse(text, scope), words) for text in sources]
                found += [list(words[name])] if name in inputs else []
                if all(found):
                    words[name] = list(dict.fromkeys(word for each in found for word in each))
        if words == before:
            break
    return scope
