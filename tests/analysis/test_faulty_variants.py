"""A variant that cannot be run gives its own fault, whatever else refers to it."""

import pytest
from loading import SYSTEM, summary

from critpress.build.pipeline import check

RULES = """
rules: {attack: [{mark: hit}, {use_row: t.low}]}
tables: {t: {roll: d2, rows: {1: {id: low, damage: 1}, 2: {damage: 2}}}}
variants:
  broken: {text: Broken., changes: {rules: {attack: [{mark: hit}, {use_row: t.gone}]}}}
"""


@pytest.mark.parametrize(
    "evidence",
    [
        "claims: {sure: {text: It hits., variants: broken, test: chance(hit) is 100%}}",
        "examples: {one: {text: A hit., variants: broken, dice: [1], expect: {damage: 1}}}",
    ],
    ids=["claim", "example"],
)
def test_evidence_about_it_is_not_judged(project, evidence):
    (message,) = summary(check(project({SYSTEM: RULES + evidence})))
    assert "unknown row 'gone'" in message
