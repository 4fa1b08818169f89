"""Fetches from Frankfurter the exchange rates that orders need and no other source has. It never replaces a rate."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Container, Iterable
from datetime import date, timedelta
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from typing import Any, get_args

from loaders.catalog import Table
from loaders.landing.extract import Extract, Reader, rows_batch
from loaders.landing.raw_table import RawTable, utc_now
from loaders.messages import Message
from starloom.domains.shop.costs import COSTS_TABLE
from starloom.domains.shop.frankfurter import Frankfurter, Origin, UnavailableError

MAX_RATE_AGE = timedelta(7)
"""How much older than an order its rate may be, as in int_shop__daily_rates."""
FINAL_AFTER = timedelta(60)
"""How long a day's own rate is waited for, where the service has an earlier one that serves it."""
LONGEST_SPAN = timedelta(366)
"""The longest range of days in one request."""
MOST_SPANS = 30
"""The number of ranges above which `spans` joins those that lie further apart."""


KnownRates = dict[tuple[str, Origin], dict[date, Decimal]]
"""The rates fetched by this load and earlier ones, by currency and origin, and then by day."""


class RateFetcher(Reader):
    """The reader of raw.rates__fetched. It only adds rows, and a failure of the service becomes a line in `notes`.

    Its bookmark lists the closed days: those that have no rate of their own and never will, such as holidays, and
    the quarters whose rate has come. They are not asked for again, unless `ask_again` is set or the URL changes.
    """

    def __init__(self, url: str, dated_money: dict[str, str], notes: list[Message], *, ask_again: bool) -> None:
        """`dated_money` has a query of currencies and days for each raw table whose rows need rates."""
        self.url, self.dated_money, self.ask_again = url, dated_money, ask_again
        self.known: KnownRates = defaultdict(dict)
        self.fetched: list[tuple[date, str, Origin, Decimal]] = []
        self.closed: set[str] = set()
        self.notes = notes

    @cached_property
    def service(self) -> Frankfurter:
        return Frankfurter(self.url)

    def close(self) -> None:
        if "service" in vars(self):
            self.service.http.close()

    def read(self, table: Table, raw: RawTable) -> Extract:
        bookmark = raw.bookmark_fields
        url_digest = hashlib.sha256(self.url.encode()).hexdigest()[:16]
        if bookmark.get("service") == url_digest and not self.ask_again:
            self.closed = set(bookmark["closed"])
        if raw.holds(table):
            for day, currency, origin, rate in raw.db.execute(f"from {raw.rows}").fetchall():
                self.known[currency, origin][day] = rate
        try:
            if selects := [query for name, query in self.dated_money.items() if RawTable.open(raw.db, name).load_id]:
                union = " union all ".join(selects)
                raw.db.execute(f"create temp view all_orders (currency_code, date_added) as {union}")
                raw.db.execute(f"create temp view cost_currencies as {_cost_currencies_sql(raw)}")
                self._fetch_quarter_ends(raw)
                for currency, days in self._wanted_days(raw).items():
                    self.closed |= {f"{currency} {day}" for day in self._fetch(currency, days)}
        except UnavailableError as error:
            self.notes.append(Message("rate_service_failed", cause=error.message))
        batches = [rows_batch(["date", "currency", "origin", "units_per_eur"], self.fetched)] if self.fetched else []
        new_bookmark = json.dumps({"service": url_digest, "closed": sorted(self.closed)})
        return Extract(table, batches, scope_sql="false", bookmark=new_bookmark)

    def _wanted_days(self, raw: RawTable) -> dict[str, dict[date, bool]]:
        """The days to ask for by currency, each with whether it is after the end of the packaged history."""
        wanted: dict[str, dict[date, bool]] = defaultdict(dict)
        for currency, day, is_after_package in _query(raw, "missing_rates.sql"):
            is_served = any(_serve(self.known[currency, origin], day) for origin in get_args(Origin))
            is_closed = is_served and f"{currency} {day}" in self.closed
            if not is_closed and not self._has_own_rate(currency, day):
                wanted[currency][day] = is_after_package
        return wanted

    def _has_own_rate(self, currency: str, day: date) -> bool:
        """Whether a rate of that very day was fetched. For a Saturday or a Sunday, the ECB's of Friday counts."""
        last_weekday = day - timedelta(max(day.isoweekday() - 5, 0))
        return last_weekday in self.known[currency, "ecb"] or day in self.known[currency, "blended"]

    def _fetch(self, currency: str, days: dict[date, bool]) -> list[date]:
        """Fetches a currency's rates: the ECB's first, then blended ones for the days that those do not cover.

        Returns the days to close: the service has an earlier rate for them, and will have none of their own.
        An empty answer closes nothing, since a new server gives one until it has filled up.
        """
        ecb_rates, blended_rates = self.known[currency, "ecb"], self.known[currency, "blended"]
        answered = self._request(currency, [day for day, is_after_package in days.items() if is_after_package], "ecb")
        answered |= self._request(currency, [day for day in days if not _serve(ecb_rates, day)], "blended")
        newest_rate_day = max([*ecb_rates, *blended_rates], default=date.min)
        final_before = max(newest_rate_day, utc_now().date() - FINAL_AFTER)
        return [
            day
            for day in days
            if day < final_before and _serve(answered, day) and not self._has_own_rate(currency, day)
        ]

    def _fetch_quarter_ends(self, raw: RawTable) -> None:
        """Comes before the orders' rates, so that none of those is ever taken for the first after a quarter's end."""
        for currency, last_day in _query(raw, "quarter_ends.sql"):
            quarter = f"{currency} quarter to {last_day}"
            if quarter not in self.closed and self._request(currency, [last_day + MAX_RATE_AGE], "ecb"):
                self.closed.add(quarter)

    def _request(self, currency: str, days: list[date], origin: Origin) -> set[date]:
        """Asks for the ranges that cover `days`, and keeps the rates that are new. Returns the days of the answers."""
        known, answered = self.known[currency, origin], set()
        for first, last in spans(days):
            for day, rate in self.service.rates(currency, first, last, origin).items():
                answered.add(day)
                if day not in known:
                    known[day] = rate
                    self.fetched.append((day, currency, origin, rate))
        return answered


def _cost_currencies_sql(raw: RawTable) -> str:
    """A query of every currency that a cost can be in. Each of these tables has them in columns that end alike."""
    tables = RawTable.all_loaded(raw.db).keys() & {COSTS_TABLE, "settings__costs"}
    selects = (f"select unnest([*columns('currency$')]) from raw.{table}" for table in tables)
    return " union ".join(["select 'EUR' as code", *selects])


def _query(raw: RawTable, file: str) -> list[tuple[Any, ...]]:
    return raw.db.execute(Path(__file__).with_name(file).read_text(), {"today": utc_now().date()}).fetchall()


def _serve(rate_days: Container[date], day: date) -> bool:
    """Whether a rate of one of those days can price an order of that day."""
    return any(day - timedelta(age) in rate_days for age in range(MAX_RATE_AGE.days + 1))


def spans(days: Iterable[date], gap: timedelta = MAX_RATE_AGE) -> list[tuple[date, date]]:
    """Ranges that cover each day and the week before it. Those within `gap` are joined, to keep the requests few."""
    days = sorted(days)
    ranges: list[tuple[date, date]] = []
    for day in days:
        week_before = day - MAX_RATE_AGE
        if ranges and week_before - ranges[-1][1] <= gap and day - ranges[-1][0] <= LONGEST_SPAN:
            ranges[-1] = (ranges[-1][0], day)
        else:
            ranges.append((week_before, day))
    if len(ranges) > MOST_SPANS and gap <= LONGEST_SPAN:
        return spans(days, gap * 2)
    return ranges
