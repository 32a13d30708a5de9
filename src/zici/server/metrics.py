"""Prometheus metrics. Each worker counts in its own file, and a scrape sums the files."""

import os
from functools import cache
from pathlib import Path

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest, values
from prometheus_client.multiprocess import MultiProcessCollector

from zici.data.prediction import Prediction

_SECONDS = (0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.01, 0.05, 0.25, 1, 10)


class Metrics:
    def __init__(self, folder: Path) -> None:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(folder)
        values.ValueClass = values.MultiProcessValue()  # type: ignore[no-untyped-call]
        self._registry = CollectorRegistry()
        MultiProcessCollector(self._registry, str(folder))  # type: ignore[no-untyped-call]
        # With no registry, as the collector reads their files.
        requests = Counter("zici_requests", "Replies.", ["route", "status"], registry=None)
        texts = Counter("zici_texts", "Texts; no intent if rejected.", ["intent"], registry=None)
        seconds = Histogram(
            "zici_request_seconds", "Time to answer.", ["route"], registry=None, buckets=_SECONDS
        )
        self._requests = cache(requests.labels)
        self._texts = cache(texts.labels)
        self._seconds = cache(seconds.labels)

    def count_request(self, route: str, status: int, seconds: float) -> None:
        self._requests(route, status).inc()
        self._seconds(route).observe(seconds)

    def count_text(self, prediction: Prediction) -> None:
        for name in prediction.labels or (prediction.intent or "",):
            self._texts(name).inc()

    def render(self) -> bytes:
        return generate_latest(self._registry)
