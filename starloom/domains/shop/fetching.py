"""Fetches from Frankfurter the exchange rates that orders need and no other source has. It never replaces a rate."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from duckdb import DuckDBPyConnection

from loaders import sql
from loaders.catalog import Table
from loaders.landing.casting import query_batch
from loaders.landing.extract import Extract, Reader, rows_batch
from loaders.landing.raw_table import RawTable, utc_now
from loaders.messages import Message
from starloom.domains.shop.costs import COSTS_TABLE
from starloom.domains.shop.frankfurter import Span, UnavailableError, fetch_rates

SQL = sql.statements(Path(__file__).with_suffix(".sql"))
COLUMNS = ("date", "currency", "origin", "units_per_eur")
MAX_RATE_AGE = timedelta(7)
"""How much older than an order its rate may be, as in int_shop__daily_rates."""
LONGEST_SPAN = timedelta(366)
"""The longest range of days in one request."""
MOST_SPANS = 30
"""The number of ranges above which `spans` joins those that lie further apart."""


@dataclass
class RateFetcher(Reader):
    """The reader of raw.rates__fetched. It only adds rows, and a failure of the service becomes a line in `notes`.

    Its bookmark lists the closed days: those that have no rate of their own and never will, such as holidays, and
    the quarters whose rate has come. They are not asked for again, unless `ask_again` is set or the URL changes.
    """

    url: str
    dated_money: dict[str, str]
    """A query of currencies and days for each raw table whose rows need rates."""
    notes: list[Message]
    ask_again: bool

    def read(self, table: Table, raw: RawTable) -> Extract:
        db, last, service = raw.db, raw.bookmark_fields, hashlib.sha256(self.url.encode()).hexdigest()[:16]
        closed, rates = last["closed"] if last.get("service") == service and not self.ask_again else [], []
        if selects := [query for name, query in self.dated_money.items() if RawTable.open(db, name).load_id]:
            inputs = {"dated_money": " union all ".join(selects), "cost_currencies": _cost_currencies_sql(raw)}
            stored, today = raw.rows if raw.holds(table) else "(from answers limit 0)", utc_now().date()
            db.execute(SQL["start"].format(**inputs, closed=sql.text(json.dumps(closed)), stored=stored, today=today))
            try:
                for step in ("ask_for_quarter_ends", "ask_the_ecb", "ask_for_blended_rates"):
                    self._ask(db, SQL[step].format(today=today))
                closed = [mark for (mark,) in db.execute(SQL["close"].format(today=today)).fetchall()]
            except UnavailableError as error:
                self.notes.append(Message("rate_service_failed", cause=error.message))
            rates = db.execute(SQL["new_rates"]).fetchall()
        bookmark = json.dumps({"service": service, "closed": closed})
        return Extract(table, [rows_batch(COLUMNS, rates)] if rates else [], scope_sql="false", bookmark=bookmark)

    def _ask(self, db: DuckDBPyConnection, query: str) -> None:
        """Asks the service for each currency, origin and list of days that the query gives, and keeps the answers."""
        for currency, origin, days in db.execute(query).fetchall():
            for rates in fetch_rates(self.url, currency, origin, spans(days)):
                rows = ((day, currency, origin, rate) for day, rate in rates.items())
                query_batch(db, rows_batch(COLUMNS, rows), "insert into answers from arrow_batch")


def _cost_currencies_sql(raw: RawTable) -> str:
    """A query of every currency that a cost can be in. Each of these tables has them in columns that end alike."""
    tables = RawTable.all_loaded(raw.db).keys() & {COSTS_TABLE, "settings__costs"}
    selects = (f"select unnest([*columns('currency$')]) from raw.{table}" for table in tables)
    return " union ".join(["select 'EUR' as code", *selects])


def spans(days: Iterable[date], gap: timedelta = MAX_RATE_AGE) -> list[Span]:
    """Ranges that cover each day and the week before it. Those within `gap` are joined, to keep the requests few."""
    days = sorted(days)
    ranges: list[Span] = []
    for day in days:
        week_before = day - MAX_RATE_AGE
        if ranges and week_before - ranges[-1][1] <= gap and day - ranges[-1][0] <= LONGEST_SPAN:
            ranges[-1] = (ranges[-1][0], day)
        else:
            ranges.append((week_before, day))
    if len(ranges) > MOST_SPANS and gap <= LONGEST_SPAN:
        return spans(days, gap * 2)
    return ranges
