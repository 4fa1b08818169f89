"""When things happen in the demo: over two years, growing, and busiest before Christmas."""

from bisect import bisect
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import accumulate
from random import Random

START, DAYS = datetime(2024, 1, 1), 731
MONTHS = (0.85, 0.8, 0.9, 0.95, 1.0, 0.95, 0.85, 0.85, 1.0, 1.1, 1.55, 1.7)


def moments(chance: Random, count: int) -> Iterator[datetime]:
    """In order, between seven in the morning and eleven at night."""
    weights = [MONTHS[(START + timedelta(day)).month - 1] * (1 + 0.7 * day / DAYS) for day in range(DAYS)]
    running = list(accumulate(weight * chance.uniform(0.6, 1.4) for weight in weights))
    for number in range(count):
        place = (number + chance.random()) / count * running[-1]
        day = bisect(running, place)
        before = running[day - 1] if day else 0
        yield START + timedelta(day, int(3600 * (7 + 16 * (place - before) / (running[day] - before))))
