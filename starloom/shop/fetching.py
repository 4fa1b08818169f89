"""Asks Frankfurter for the days and currencies that orders need and nothing else has. It never replaces a rate."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable
from datetime import date, timedelta
from decimal import Decimal
from functools import cached_property

from loaders.catalog import Table
from loaders.landing.extract import Extract, Reader, text_batch
from loaders.landing.raw_table import RawTable, utc_now
from starloom.shop.frankfurter import Frankfurter, Origin, UnavailableError

OLDEST_RATE = timedelta(7)
"""As in int_shop__daily_rates."""
FINAL_AFTER = timedelta(60)
"""A rate that is not out by then will not come."""
LONGEST_SPAN = timedelta(366)
MOST_SPANS = 30

# The currency and day of each order whose rate could still be bettered, and whether the package is too old for it.
WANTED = """
with orders as (
    select distinct upper(trim(currency_code)) as currency, cast(date_added as date) as day from raw.opencart__order
),
package as (select max(date) as last_day from raw.rates__ecb)
select currency, day, day > last_day from orders, package
where regexp_full_match(currency, '[A-Z]{3}') and currency != 'EUR' and day between '1999-01-01' and $tomorrow
    and currency not in (select currency from raw.rates__fixed)
    and not exists (
        from raw.rates__file as own
        where upper(trim(own.currency)) = orders.currency and own.date between day - 7 and day and units_per_eur > 0
    )
    and not exists (
        from raw.rates__ecb as ecb
        where ecb.currency = orders.currency and ecb.date between day - 7 and day
            -- The ECB publishes nothing on Saturday and Sunday.
            and last_day >= day - cast(greatest(isodow(day) - 5, 0) as integer)
    )
order by all
"""

Known = dict[tuple[str, Origin], dict[date, Decimal]]


class RateFetcher(Reader):
    def __init__(self, url: str, *, ask_again: bool) -> None:
        self.url, self.ask_again = url, ask_again
        self.known: Known = defaultdict(dict)
        self.fetched: list[tuple[date, str, Origin, Decimal]] = []
        self.notes: list[str] = []

    @cached_property
    def service(self) -> Frankfurter:
        return Frankfurter(self.url)

    def close(self) -> None:
        if "service" in vars(self):
            self.service.http.close()

    def read(self, table: Table, raw: RawTable) -> Extract:
        # Days that have no rate of their own and never will, such as holidays.
        last, service = raw.bookmark_fields, hashlib.sha256(self.url.encode()).hexdigest()[:16]
        closed = set() if self.ask_again or last.get("service") != service else set(last["closed"])
        if raw.holds(table):
            for day, currency, origin, rate in raw.db.execute(f"from {raw.rows}").fetchall():
                self.known[currency, origin][day] = rate
        wanted: dict[str, dict[date, bool]] = defaultdict(dict)
        if RawTable.open(raw.db, "opencart__order").load_id:
            for currency, day, after_the_package in raw.db.execute(
                WANTED, {"tomorrow": utc_now().date() + timedelta(1)}
            ).fetchall():
                if f"{currency} {day}" not in closed and not self._has_own_rate(currency, day):
                    wanted[currency][day] = after_the_package
        try:
            for currency, days in wanted.items():
                closed |= {f"{currency} {day}" for day in self._fetch(currency, days)}
        except UnavailableError as error:
            self.notes.append(
                f"The rate service of sources.rates.url failed ({error}). Orders that lack a rate are problems until a"
                " later run gets it."
            )
        columns = [[str(value) for value in column] for column in zip(*self.fetched, strict=True)]
        batches = [text_batch(["date", "currency", "origin", "units_per_eur"], columns)] if columns else []
        return Extract(
            table, batches, scope_sql="false", bookmark=json.dumps({"service": service, "closed": sorted(closed)})
        )

    def _has_own_rate(self, currency: str, day: date) -> bool:
        weekday = day - timedelta(max(day.isoweekday() - 5, 0))
        return weekday in self.known[currency, "ecb"] or day in self.known[currency, "blended"]

    def _fetch(self, currency: str, days: dict[date, bool]) -> list[date]:
        """Returns the days that need no further asking, although they got no rate of their own."""
        self._ask(currency, [day for day, after_the_package in days.items() if after_the_package], "ecb")
        by_the_ecb = {
            day for day in days if any(day - OLDEST_RATE <= each <= day for each in self.known[currency, "ecb"])
        }
        self._ask(currency, [day for day in days if day not in by_the_ecb], "blended")
        newest = max([*self.known[currency, "ecb"], *self.known[currency, "blended"]], default=date.min)
        final = max(newest, utc_now().date() - FINAL_AFTER)
        return [day for day in days if day < final and not self._has_own_rate(currency, day)]

    def _ask(self, currency: str, days: list[date], origin: Origin) -> None:
        known = self.known[currency, origin]
        for first, last in spans(days):
            for day, rate in self.service.rates(currency, first, last, origin).items():
                if day not in known:
                    known[day] = rate
                    self.fetched.append((day, currency, origin, rate))


def spans(days: Iterable[date], gap: timedelta = OLDEST_RATE) -> list[tuple[date, date]]:
    """Ranges that cover each day and the week before it. Near ones are joined, to keep the requests few."""
    found: list[tuple[date, date]] = []
    for day in (days := sorted(days)):
        if found and day - OLDEST_RATE - found[-1][1] <= gap and day - found[-1][0] <= LONGEST_SPAN:
            found[-1] = (found[-1][0], day)
        else:
            found.append((day - OLDEST_RATE, day))
    return found if len(found) <= MOST_SPANS or gap > LONGEST_SPAN else spans(days, gap * 2)
