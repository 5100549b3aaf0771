"""A study holds every figure for one version of a system."""

from __future__ import annotations

from critpress.analysis.lethality.arms import measure_arms
from critpress.analysis.lethality.comparison import Comparison
from critpress.analysis.lethality.fights import measure_fights
from critpress.analysis.lethality.findings import Study
from critpress.analysis.lethality.roster import Roster
from critpress.analysis.lethality.sample import measure_sample
from critpress.analysis.lethality.versions import Version


def study(version: Version, roster: Roster) -> Study:
    comparison = Comparison(version)
    sample = measure_sample(comparison, roster.sample)
    fights, arms = measure_fights(comparison, roster), measure_arms(comparison, roster)
    return Study(comparison.baseline is not None, sample, fights, arms, list(comparison.faults.items()))
