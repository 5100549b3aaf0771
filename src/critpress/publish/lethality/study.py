"""Every figure for one system, worked out once and kept until its rules or the catalogues change."""

from __future__ import annotations

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pydantic import TypeAdapter

from critpress.content.edition import Ruleset
from critpress.problems import Fault
from critpress.publish import cache
from critpress.publish.lethality.answers import Answers
from critpress.publish.lethality.arms import measure_arms
from critpress.publish.lethality.cast import Cast
from critpress.publish.lethality.fights import measure_fights
from critpress.publish.lethality.findings import Study
from critpress.publish.lethality.gauge import Gauge
from critpress.publish.lethality.readings import Reading
from critpress.publish.lethality.sample import measure_sample
from critpress.publish.publisher import Publisher
from critpress.rules.bands import Band, parse_band

_STUDIES = TypeAdapter(list[Study])


def studies(publisher: Publisher, ruleset: Ruleset, readings: Sequence[Reading], cast: Cast) -> list[Study]:
    usual_armor = _usual_armor(publisher.project.settings.armor_class.range)
    stored = cache.remembered_json(
        cache.digest("lethality", publisher.rules_key(ruleset), *(reading.address for reading in readings)),
        lambda: _STUDIES.dump_python(
            [_study(each, cast, usual_armor, publisher.system_key(ruleset)) for each in readings], mode="json"
        ),
    )
    found = _STUDIES.validate_python(stored)
    # Variants share most of their rules, so one warning stands for all at the same place.
    for place, message in dict(fault for study in reversed(found) for fault in study.faults).items():
        publisher.problems.warn(place, message)
    return found


def _study(reading: Reading, cast: Cast, usual_armor: Band, system_key: str) -> Study:
    answers = Answers(cache.digest(system_key, reading.address), reading.edition.system)
    gauge = Gauge(reading, answers)
    with _no_collecting():
        sample = measure_sample(gauge, cast.sample, usual_armor)
        fights, arms = measure_fights(gauge, cast), measure_arms(gauge, cast)
    answers.save()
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
