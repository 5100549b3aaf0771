"""Sample files read as their expected.json, worked out by enumeration, says."""

import pytest
from exchange.samples import SAMPLES

from critpress.exchange.importing import import_tables


@pytest.mark.parametrize(("path", "expected"), SAMPLES)
def test_sample_reads_as_expected(path, expected):
    found = import_tables(path.name, path.read_bytes()).as_json()["tables"]
    assert [(table["die"], table["faults"]) for table in found] == [(t["die"], t["faults"]) for t in expected]
    for table, wanted in zip(found, expected, strict=True):
        for row, wanted_row in zip(table["rows"], wanted["rows"], strict=True):
            start = wanted_row["text_start"]
            assert (row["lo"], row["hi"], row["p"], row["text"][: len(start)]) == tuple(wanted_row.values())
