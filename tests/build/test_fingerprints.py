from dataclasses import dataclass
from functools import partial

import pytest

from critpress.build.fingerprints import Fingerprints
from critpress.problems import Place, Text


@dataclass
class Pair:
    first: object
    second: object = None


def one():
    return 1


def test_values_that_differ_anywhere_have_different_fingerprints():
    atoms = [
        1,
        True,
        "1",
        b"1",
        1.5,
        None,
        "",
        "a,b",
        ("a", "b"),
        ["a", "b"],
        {"a": "b"},
        {"b": "a"},
        {"a", "b"},
    ]
    atoms += [Text.at("1", Place("f", line)) for line in (1, 2)] + [one, partial(one, 1), partial(one, 2)]
    values = [*atoms, *map(Pair, atoms), *(Pair(1, [{"deep": atom}]) for atom in atoms)]
    assert len({Fingerprints().of(value) for value in values}) == len(values)


@pytest.mark.parametrize("value", [object(), lambda: 1, Pair([iter(())])])
def test_what_cannot_be_serialised_is_refused(value):
    with pytest.raises(TypeError):
        Fingerprints().of(value)
