"""Gathers the sentences of concurrent requests into batches, small requests first."""

import math
import time
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import accumulate, groupby, islice
from operator import itemgetter
from threading import Lock
from typing import Any, Generic, TypeVar

from engines.base import EngineBusyError

Item = TypeVar("Item")
Answer = TypeVar("Answer")

# A call queues as if it had come this much later for each token, so none waits for ever.
_SECONDS_A_TOKEN = 0.001


@dataclass(order=True, slots=True)
class _Call:
    due: float
    work: Hashable = field(compare=False)
    items: Sequence[Any] = field(compare=False)
    tokens: int = field(compare=False)
    answer: Future[list[Any]] = field(compare=False, default_factory=Future)


class Batcher(Generic[Item, Answer]):
    """Calls with equal `work` may share a batch."""

    def __init__(self, *, workers: int, batch_tokens: int, deadline_seconds: float) -> None:
        self._batch_tokens = batch_tokens
        self._deadline_seconds = deadline_seconds
        self._waiting: list[_Call] = []
        self._lock = Lock()
        self._workers = ThreadPoolExecutor(workers, thread_name_prefix="decoder")

    def run(
        self,
        work: Callable[[Sequence[Item]], list[Answer]],
        items: Sequence[Item],
        tokens: Callable[[Item], int],
    ) -> list[Answer]:
        """Neighbouring items share a batch, so they should be of like length."""
        now, sizes = time.monotonic(), list(map(tokens, items))
        total = sum(sizes)
        batches = math.ceil(total / self._batch_tokens)
        calls = []
        # Of equal size, rather than full ones and a nearly empty one.
        shares = ((so_far - 1) * batches // total for so_far in accumulate(sizes))
        for _, members in groupby(zip(shares, items, sizes, strict=True), itemgetter(0)):
            _, some, counts = zip(*members, strict=True)
            calls.append(_Call(now + total * _SECONDS_A_TOKEN, work, some, sum(counts)))
        with self._lock:
            self._waiting += calls
        for _ in calls:
            self._workers.submit(self._serve)
        try:
            deadline = now + self._deadline_seconds
            return [
                one for call in calls for one in call.answer.result(deadline - time.monotonic())
            ]
        except TimeoutError:
            raise EngineBusyError("The engine has more work than it can do in time.") from None
        finally:
            for call in calls:
                call.answer.cancel()

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    def close(self) -> None:
        self._workers.shutdown()

    def _serve(self) -> None:
        calls = [call for call in self._take() if call.answer.set_running_or_notify_cancel()]
        if calls:
            _answer(calls)

    def _take(self) -> list[_Call]:
        with self._lock:
            if not self._waiting:
                return []
            first, *others = sorted(self._waiting)
            taken, tokens, self._waiting = [first], first.tokens, []
            for call in others:
                if call.work == first.work and tokens + call.tokens <= self._batch_tokens:
                    taken.append(call)
                    tokens += call.tokens
                else:
                    self._waiting.append(call)
            return taken


def _answer(calls: list[_Call]) -> None:
    work: Any = calls[0].work
    try:
        answers = iter(work([item for call in calls for item in call.items]))
    except Exception as error:
        if len(calls) == 1:
            calls[0].answer.set_exception(error)
        else:  # one request's fault must not fail the others
            for call in calls:
                _answer([call])
        return
    for call in calls:
        call.answer.set_result(list(islice(answers, len(call.items))))
