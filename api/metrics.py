"""Prometheus metrics. They hold no text and name no caller."""

from collections.abc import Iterator
from datetime import UTC, datetime

from flask import Flask, Response
from prometheus_client import (
    CONTENT_TYPE_PLAIN_0_0_4,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    Metric,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily
from prometheus_client.registry import Collector

from api.access import Role, requires
from api.admission import Admission
from storage.jobs import JobStore
from storage.log import ViolationLog
from terminology.violations import Kind, Verdict

_SECONDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 120)


class Metrics:
    def __init__(self, admission: Admission, log: ViolationLog, jobs: JobStore) -> None:
        registry = self._registry = CollectorRegistry()
        self._requests = Counter(
            "termbound_requests", "Answered.", ["method", "route", "status"], registry=registry
        )
        self._seconds = Histogram(
            "termbound_request_seconds", "Taken.", ["route"], buckets=_SECONDS, registry=registry
        )
        in_flight = Gauge("termbound_requests_in_flight", "Admitted.", registry=registry)
        in_flight.set_function(lambda: admission.in_flight)
        documents = Gauge("termbound_documents_waiting", "Queued or running.", registry=registry)
        documents.set_function(lambda: len(jobs.unfinished()))
        registry.register(_LogCounts(log))
        ProcessCollector(registry=registry)

    def install(self, app: Flask) -> None:
        @app.get("/metrics")
        @requires(Role.TRANSLATOR)
        def metrics() -> Response:
            return Response(generate_latest(self._registry), content_type=CONTENT_TYPE_PLAIN_0_0_4)

    def count(self, method: str, route: str, status: int, seconds: float) -> None:
        self._requests.labels(method, route, status).inc()
        self._seconds.labels(route).observe(seconds)


class _LogCounts(Collector):
    """What the violation log has gained since the start, through whichever interface."""

    def __init__(self, log: ViolationLog) -> None:
        self._log, self._first_day = log, datetime.now(UTC).date()
        self._before = log.statistics(since=self._first_day)

    def collect(self) -> Iterator[Metric]:
        now, before = self._log.statistics(since=self._first_day), self._before
        sentences = now.total.sentences - before.total.sentences
        yield CounterMetricFamily("termbound_sentences", "Translated or checked.", sentences)
        for name, label, values, counts, earlier in (
            ("results", "status", Verdict, now.statuses, before.statuses),
            ("violations", "kind", Kind, now.kinds, before.kinds),
        ):
            family = CounterMetricFamily(f"termbound_{name}", "Logged.", labels=[label])
            for value in values:
                family.add_metric([value], counts.get(value, 0) - earlier.get(value, 0))
            yield family
