"""Any database that SQLAlchemy has a driver for. Its tables are read whole, or from a watermark."""

import warnings
from collections.abc import Iterator

import pyarrow as pa
import sqlalchemy as sa

from loaders.catalog import Source
from loaders.column_types import BIGINT, MAX_DIGITS, ColumnType, decimal
from loaders.databases.generic.connection import GenericConnection
from loaders.databases.reader import DatabaseReader, SourceColumn, SourceTable
from loaders.landing.extract import Extract, Settings, format_value, keyed_hash, text_batch
from loaders.landing.raw_table import RawTable
from loaders.options import SourceOptions

BATCH_ROWS = 20_000


class GenericReader(DatabaseReader):
    def __init__(self, server: GenericConnection, source: Source, options: SourceOptions, settings: Settings) -> None:
        self.connection = server.connection
        self.dialect = self.connection.dialect.name
        if self.dialect == "sqlite":
            self.connection.exec_driver_sql("begin")
        elif self.dialect in ("postgresql", "mysql", "mariadb"):
            self.connection.execution_options(isolation_level="REPEATABLE READ")
        else:
            self.has_snapshot = False
        self.inspector = sa.inspect(self.connection)
        super().__init__(server, source, options, settings)

    def table_names(self) -> list[str]:
        return self.inspector.get_table_names() + self.inspector.get_view_names()

    def columns_of(self, name: str) -> list[SourceColumn]:
        with warnings.catch_warnings(action="ignore", category=sa.exc.SAWarning):
            columns = self.inspector.get_columns(name)
        return [
            SourceColumn(column["name"], type(column["type"]).__name__, _nearest(column["type"])) for column in columns
        ]

    def primary_key(self, name: str) -> list[str]:
        return self.inspector.get_pk_constraint(name)["constrained_columns"]

    def extract(self, layout: SourceTable, raw: RawTable) -> Extract:
        table = layout.table
        # Untyped columns, so that SQLAlchemy converts nothing and a faulty value reaches the landing step as it is.
        columns: dict[str, sa.ColumnClause[object]] = {
            name: sa.column(sa.quoted_name(found.name, True)) for name, found in layout.columns.items()
        }
        query = sa.select(*(column.label(f"c{number}") for number, column in enumerate(columns.values())))
        query = query.select_from(sa.table(sa.quoted_name(layout.name, True)))
        query = query.where(*(columns[name].in_(values) for name, values in table.filter.items()))
        if since := self.watermark(table, layout, raw):
            column = columns[table.watermark or ""]
            query = query.where(sa.or_(column >= sa.literal_column(since), column.is_(None)))
            return Extract(table, self._batches(layout, query), "watermark", scope_sql="false")
        return Extract(table, self._batches(layout, query))

    def _batches(self, layout: SourceTable, query: sa.Executable) -> Iterator[pa.Table]:
        hashed = [layout.table.column(name).keyed_hash for name in layout.columns]
        with self.server.errors():
            result = self.connection.execute(query, execution_options={"yield_per": BATCH_ROWS})
            for rows in result.partitions():
                columns = [list(map(format_value, values)) for values in zip(*rows, strict=True)]
                columns = [
                    [keyed_hash(self.settings.hash_key, value) for value in values] if is_hashed else values
                    for values, is_hashed in zip(columns, hashed, strict=True)
                ]
                yield text_batch(list(layout.columns), columns)


def _nearest(native: sa.types.TypeEngine[object]) -> ColumnType | None:
    if isinstance(native, sa.Integer):
        return BIGINT if isinstance(native, sa.BigInteger) else ColumnType.parse("integer")
    if isinstance(native, sa.Float):
        return ColumnType.parse("double")
    if isinstance(native, sa.Numeric):
        precision, scale = native.precision, native.scale or 0
        return decimal(precision - scale, scale) if precision and 0 <= scale <= precision <= MAX_DIGITS else None
    for family, name in ((sa.Boolean, "boolean"), (sa.DateTime, "timestamp"), (sa.Date, "date")):
        if isinstance(native, family):
            return ColumnType.parse(name)
    return None
