"""Every job is done once, by whoever is free, even if a worker dies."""

from __future__ import annotations

from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool

import pytest

from critpress.build import pool
from critpress.build.cache import Cache
from critpress.work import Jobs

done_here = []


def shouted(word: str) -> bytes:
    done_here.append(word)
    return word.upper().encode()


@pytest.fixture
def sent(monkeypatch, tmp_path):
    """Stands in for one worker, whose every job the test ends by hand."""
    futures = {}
    monkeypatch.setenv("CRITPRESS_CACHE", str(tmp_path))
    monkeypatch.setattr(pool, "spare_cores", lambda: 1)

    def submit(function, word):
        futures[word] = Future()
        futures[word].set_running_or_notify_cancel()
        return futures[word]

    monkeypatch.setattr(pool.POOL, "submit", submit)
    done_here.clear()
    return futures


def jobs():
    return Jobs(Cache(), shouted, "Shouting", lambda: None)


def test_a_worker_that_ends_a_job_gets_the_next_and_this_process_takes_the_rest(sent):
    with jobs() as shouting:
        shouting.begin(["a", "b", "a", "c", "d"])
        sent["a"].set_result(b"from the worker")
        assert (shouting["d"], shouting["a"]) == (b"D", b"from the worker")
    assert (list(sent), done_here) == (["a", "b"], ["c", "d"])


def test_the_job_of_a_worker_that_died_is_done_here_and_kept(sent):
    with jobs() as shouting:
        shouting.begin(["a"])
        sent["a"].set_exception(BrokenProcessPool())
        assert shouting["a"] == b"A"
    with jobs() as again:
        assert again["a"] == b"A"
    assert done_here == ["a"]


def test_nothing_more_is_sent_once_the_work_is_given_up(sent):
    with jobs() as shouting:
        shouting.begin(["a", "b"])
    sent["a"].set_result(b"A")
    assert list(sent) == ["a"]
