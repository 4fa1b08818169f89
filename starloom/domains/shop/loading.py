"""The loads that go with a shop: its rates, the settings that affect its figures, and its closed months.

Settings land as rows of raw, so that plain dbt gives the same figures as `starloom run`.
"""

from dataclasses import replace
from datetime import datetime
from functools import partial

from loaders.landing.extract import Reader, RowsReader, rows_batch
from loaders.landing.raw_table import RawTable, stamp, utc_now
from loaders.landing.step import TableReport
from loaders.messages import Message
from starloom.domains.journal.loading import money_days
from starloom.domains.shop import closed_months, ecb
from starloom.domains.shop.closed_months import ClosedMonthsReader, keep_published, load_setting
from starloom.domains.shop.costs import COSTS_TABLE, CostCurrencyReader
from starloom.domains.shop.options import OpenCartOptions, RatesOptions
from starloom.domains.shop.privacy.erasing import erase_secrets
from starloom.domains.shop.reopening import void_future_closes
from starloom.run.domain_steps import LoadSteps
from starloom.warehouse.state import BuildState
from starloom.workspace.config import expand, with_variables
from starloom.workspace.readers import LoadTask, open_reader


class Steps(LoadSteps):
    @property
    def shops(self) -> dict[str, OpenCartOptions]:
        return self.workspace.config.sources.of_kind("opencart")

    @property
    def rates(self) -> RatesOptions:
        return self.workspace.config.sources.rates or RatesOptions()

    def before_the_load(self, state: BuildState) -> None:
        erase_secrets(self.workspace, state.store)
        if closed_months.is_of_format_2(RawTable.open(state.store.db, closed_months.CLOSED_MONTHS_TABLE)):
            keep_published(state, self.notes)
        if COSTS_TABLE in state.loads():
            load_setting(state, "costs", CostCurrencyReader(self.workspace.config))
        if self.shops and void_future_closes(state.store, self.shops):
            self.notes.append(Message("future_closes_void"))

    def before_a_removal(self, state: BuildState) -> None:
        keep_published(state, self.notes)

    def in_place_of(self, source: str) -> list[LoadTask]:
        """The rates are the packaged ones, the user's file and the fixed ones."""
        if source != "rates":
            return []
        options = self.rates

        def open_file() -> Reader:
            file_options = with_variables("rates", options.model_copy(update={"url": None}))
            return open_reader(self.workspace.catalog["rates"].only("file"), file_options, self.settings)

        return [
            self.task("rates", "ecb", partial(RowsReader, ecb.history, ecb.history_digest())),
            self.task("rates", "file", open_file) if options.path else self.rows("rates", "file", []),
            self.rows("rates", "fixed", [(code, rate) for code, rate in options.fixed.items() if code != "EUR"]),
        ]

    def with_every_job(self) -> list[LoadTask]:
        if not self.shops:
            return []
        classes = [(name, *pair) for name, shop in self.shops.items() for pair in shop.status_classes.items()]
        refunds = [
            (name, order_id, day, amount)
            for name, shop in self.shops.items()
            for order_id, by_day in shop.refunds.items()
            for day, amount in by_day.items()
        ]
        return [
            self.rows("settings", "status_classes", classes),
            self.rows("settings", "refunds", refunds),
            self.rows("settings", "general", [(self.workspace.config.currency, utc_now().date().replace(day=1))]),
        ]

    def after(self, loaded: list[TableReport]) -> list[LoadTask]:
        """A month closes once the data reaches far enough. Rates come last, as the orders tell which to fetch."""
        tasks, by_source, first_open_months = [], {result.source: result for result in reversed(loaded)}, {}
        for name, shop in self.shops.items():
            # A database reaches the present. A backup that has no date reaches nowhere.
            if (orders := by_source.get(name)) and (orders.reaches or not orders.file):
                reaches = datetime.fromisoformat(min(filter(None, [orders.reaches, stamp(utc_now())])))
                first_open_months[name] = str((reaches - shop.close_after).date().replace(day=1))
        if first_open_months:
            # The rows of the shops that have not loaded stay as they are.
            rows = partial(rows_batch, ["source", "first_open_month"], first_open_months.items())
            reader = partial(RowsReader, rows, repr(first_open_months), scope_sql="false")
            tasks.append(self.task("settings", "closing", reader, full_refresh=False))
        if "product_costs" in by_source:
            tasks.append(self.task("settings", "costs", partial(CostCurrencyReader, self.workspace.config)))
        fetching = self.task("rates", "fetched", self._open_rate_service)
        if "rates" in by_source and self.rates.url and fetching.source.is_used_by(self.workspace.domains):
            tasks.append(replace(fetching, calls_a_service=True))
        return tasks

    def before_the_build(self, state: BuildState, project: str | None) -> list[LoadTask]:
        if not self.shops:
            return []
        reader = ClosedMonthsReader(state, self.notes, is_due=closed_months.is_build_due(state, project))
        return [self.task("settings", "closed_months", lambda: reader)]

    def _open_rate_service(self) -> Reader:
        from starloom.domains.shop.fetching import RateFetcher

        url = expand(self.rates.url or "", "sources.rates.url")
        orders = {f"{shop}__order": f"select currency_code, date_added from raw.{shop}__order" for shop in self.shops}
        return RateFetcher(url, orders | money_days(self.workspace), self.notes, ask_again=self.settings.full_refresh)
