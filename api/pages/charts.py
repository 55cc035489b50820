"""The log's daily counts as the columns of a chart."""

import math
from collections import Counter, defaultdict
from dataclasses import asdict
from datetime import date, timedelta
from typing import NamedTuple

from storage.log_statistics import Counts, Statistics

MOST_COLUMNS = 62


class Column(NamedTuple):
    since: date
    until: date
    counts: Counts


def columns(statistics: Statistics) -> list[Column]:
    """One a day, idle days included; over a long period, one for several days."""
    days = (statistics.until - statistics.since).days + 1
    width = max(1, math.ceil(days / MOST_COLUMNS))
    sums: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for day, counts in statistics.days.items():
        sums[(date.fromisoformat(day) - statistics.since).days // width].update(asdict(counts))
    return [
        Column(
            statistics.since + timedelta(first),
            statistics.since + timedelta(min(first + width, days) - 1),
            Counts(**sums[first // width]),
        )
        for first in range(0, days, width)
    ]


def axis_top(highest: float) -> int:
    """A round figure that is no less, and whose half is a whole number."""
    magnitude = 10 ** max(0, math.floor(math.log10(max(highest, 1))))
    return int(next(top for step in (2, 4, 6, 8, 10) if (top := step * magnitude) >= highest))
