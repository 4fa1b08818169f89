"""Keeps the currency of the costs that name none, so that a new reporting currency does not change what they mean."""

from dataclasses import dataclass

from loaders.catalog import Table
from loaders.landing.extract import Extract, Reader, RowsReader, rows_batch
from loaders.landing.raw_table import RawTable
from starloom.workspace.config import Config

COSTS_TABLE = "product_costs__costs"


@dataclass
class CostCurrencyReader(Reader):
    """The reader of raw.settings__costs, for once costs have been loaded. Its `first_currency` never changes.

    That is the reporting currency which raw has, and so the one of the load that brought the costs.
    """

    config: Config

    def read(self, table: Table, raw: RawTable) -> Extract:
        general, options = RawTable.open(raw.db, "settings__general"), self.config.sources.product_costs
        first, stated = self.config.currency, None
        if raw.count():
            [(first, stated)] = raw.db.execute(f"select first_currency, currency from {raw.rows}").fetchall()
        elif general.count():
            first = general.scalar(f"select currency from {general.rows}")
        row = {"source": "product_costs", "first_currency": first, "currency": options.currency if options else stated}
        return RowsReader(lambda: rows_batch(list(row), [row.values()]), repr(row)).read(table, raw)
