import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest

from engines.base import EngineBusyError
from engines.batching import Batcher


class Squares:
    """Its first batch waits, so that others queue behind it."""

    def __init__(self):
        self.batches = []
        self.started, self.go = Event(), Event()

    def __call__(self, items):
        self.batches.append(list(items))
        self.started.set()
        self.go.wait()
        return [item * item for item in items]


def run_queued(calls):
    work = Squares()
    batcher = Batcher(workers=1, batch_tokens=2000, deadline_seconds=60)
    with closing(batcher), ThreadPoolExecutor(len(calls) + 1) as clients:
        clients.submit(batcher.run, work, [0], lambda item: 1)
        work.started.wait()
        answers = [
            clients.submit(batcher.run, work, items, lambda item: item or 1) for items in calls
        ]
        while batcher.waiting < len(calls):
            time.sleep(0.001)
        work.go.set()
    return work.batches[1:], answers


def test_small_calls_share_a_batch_and_overtake_a_large_one():
    batches, answers = run_queued([[1000, 999], [1], [2, 3]])
    assert [sorted(batch) for batch in batches] == [[1, 2, 3], [999, 1000]]
    assert [answer.result() for answer in answers] == [[1000**2, 999**2], [1], [4, 9]]


def test_a_large_call_is_cut_into_even_batches():
    work = Squares()
    work.go.set()
    with closing(Batcher(workers=1, batch_tokens=5, deadline_seconds=60)) as batcher:
        assert batcher.run(work, range(6), lambda item: 1) == [0, 1, 4, 9, 16, 25]
        assert batcher.run(work, [], int) == []
    assert work.batches == [[0, 1, 2], [3, 4, 5]]


def test_one_calls_fault_does_not_fail_its_batch():
    _, (bad, good) = run_queued([[None], [2]])
    assert isinstance(bad.exception(), TypeError)
    assert good.result() == [4]


def test_a_call_that_waits_too_long_is_refused():
    work = Squares()
    with closing(Batcher(workers=1, batch_tokens=10, deadline_seconds=0.01)) as batcher:
        with pytest.raises(EngineBusyError):
            batcher.run(work, [1], int)
        work.go.set()
