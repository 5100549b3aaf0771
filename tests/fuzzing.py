"""Fuzz tests are seeded and quick, unless CRITPRESS_FUZZ holds a number of examples."""

import os

import pytest
from hypothesis import HealthCheck, settings

LONG = int(os.environ.get("CRITPRESS_FUZZ") or 0)


def fuzz(quick=100, cost=1):
    """A long run tries fresh input. A test that costs ten times as much gets a tenth of the examples."""
    configured = settings(
        max_examples=max(quick, LONG // cost),
        derandomize=not LONG,
        suppress_health_check=list(HealthCheck),
    )
    return lambda test: pytest.mark.fuzz(configured(test))
