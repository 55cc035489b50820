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
    batcher = Batcher(workers=1, batch_tokens=1000, deadline_seconds=60)
    with closing(batcher), ThreadPoolExecutor(len(calls) + 1) as clients:
        clients.submit(batcher.run, work, [0], 1)
        work.started.wait()
        answers = [clients.submit(batcher.run, work, *call) for call in calls]
        while batcher.waiting < len(calls):
            time.sleep(0.001)
        work.go.set()
    return work.batches[1:], answers


def test_small_calls_share_a_batch_and_overtake_a_large_one():
    batches, answers = run_queued([([9, 8], 5000), ([1], 10), ([2, 3], 10)])
    assert [sorted(batch) for batch in batches] == [[1, 2, 3], [8, 9]]
    assert [answer.result() for answer in answers] == [[81, 64], [1], [4, 9]]


def test_one_calls_fault_does_not_fail_its_batch():
    _, (bad, good) = run_queued([([None], 10), ([2], 10)])
    assert isinstance(bad.exception(), TypeError)
    assert good.result() == [4]


def test_a_call_that_waits_too_long_is_refused():
    work = Squares()
    with closing(Batcher(workers=1, batch_tokens=10, deadline_seconds=0.01)) as batcher:
        with pytest.raises(EngineBusyError):
            batcher.run(work, [1], 1)
        work.go.set()
