"""The times of the demo's records: two years of growing business, busiest before Christmas."""

from bisect import bisect
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import accumulate
from random import Random

START, DAYS = datetime(2024, 1, 1), 731
# How busy each month is, from January to December.
MONTH_WEIGHTS = (0.85, 0.8, 0.9, 0.95, 1.0, 0.95, 0.85, 0.85, 1.0, 1.1, 1.55, 1.7)
# How much busier the last day is than the first.
GROWTH = 0.7
OPENING_HOUR, OPEN_HOURS = 7, 16


def moments(rng: Random, count: int) -> Iterator[datetime]:
    """Yields `count` random times in ascending order, each between seven in the morning and eleven at night."""
    weights = [MONTH_WEIGHTS[(START + timedelta(day)).month - 1] * (1 + GROWTH * day / DAYS) for day in range(DAYS)]
    cumulative = list(accumulate(weight * rng.uniform(0.6, 1.4) for weight in weights))
    for number in range(count):
        # One point from each of `count` equal slices of the total weight, so the times need no sorting.
        point = (number + rng.random()) / count * cumulative[-1]
        day = bisect(cumulative, point)
        day_start = cumulative[day - 1] if day else 0
        hour = OPENING_HOUR + OPEN_HOURS * (point - day_start) / (cumulative[day] - day_start)
        yield START + timedelta(days=day, seconds=int(3600 * hour))
