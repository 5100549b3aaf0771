"""Every figure for one system."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from critpress.analysis.lethality.arms import measure_arms
from critpress.analysis.lethality.cast import Cast
from critpress.analysis.lethality.fights import measure_fights
from critpress.analysis.lethality.findings import Study
from critpress.analysis.lethality.gauge import Gauge
from critpress.analysis.lethality.readings import Reading
from critpress.analysis.lethality.sample import measure_sample
from critpress.problems import Fault
from critpress.rules.bands import Band, parse_band


def study(reading: Reading, cast: Cast) -> Study:
    gauge, usual_armor = Gauge(reading), _usual_armor(reading.edition.armor_class.range)
    with _no_collecting():
        sample = measure_sample(gauge, cast.sample, usual_armor)
        fights, arms = measure_fights(gauge, cast), measure_arms(gauge, cast)
    return Study(gauge.baseline is not None, sample, fights, arms, list(gauge.faults.items()))


@contextmanager
def _no_collecting() -> Iterator[None]:
    """The solver keeps nearly all that it makes, so looking for garbage meanwhile only costs time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _usual_armor(text: str) -> Band:
    try:
        return parse_band(text.partition(" by ")[0])
    except Fault:  # cards also take expressions here; the heat map then centres on the sample
        return Band(None, None)
