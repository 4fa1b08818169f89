"""The reader of any database that SQLAlchemy has a driver for. It reads a table whole, or from a watermark."""

import warnings
from collections.abc import Iterator

import pyarrow as pa
import sqlalchemy as sa

from loaders.catalog import Source
from loaders.column_types import BIGINT, MAX_DIGITS, ColumnType, decimal
from loaders.databases.generic.connection import GenericConnection
from loaders.databases.reader import DatabaseReader
from loaders.databases.source_table import SourceColumn, SourceTable
from loaders.landing.extract import Extract, Settings, format_value, keyed_hash, text_batch
from loaders.landing.raw_table import RawTable
from loaders.options import SourceOptions

ROWS_PER_BATCH = 20_000


class GenericReader(DatabaseReader):
    """Reads through SQLAlchemy, in one snapshot where the dialect is known to give one."""

    def __init__(
        self, connection: GenericConnection, source: Source, options: SourceOptions, settings: Settings
    ) -> None:
        self.driver = connection.driver
        dialect = self.driver.dialect.name
        if dialect == "sqlite":
            self.driver.exec_driver_sql("begin")
        elif dialect in ("postgresql", "mysql", "mariadb"):
            self.driver.execution_options(isolation_level="REPEATABLE READ")
        else:
            self.has_snapshot = False
        self.inspector = sa.inspect(self.driver)
        super().__init__(connection, source, options, settings)

    def table_names(self) -> list[str]:
        return self.inspector.get_table_names() + self.inspector.get_view_names()

    def columns_of(self, name: str) -> list[SourceColumn]:
        with warnings.catch_warnings(action="ignore", category=sa.exc.SAWarning):
            columns = self.inspector.get_columns(name)
        return [
            SourceColumn(column["name"], type(column["type"]).__name__, _nearest_type(column["type"]))
            for column in columns
        ]

    def primary_key(self, name: str) -> list[str]:
        return self.inspector.get_pk_constraint(name)["constrained_columns"]

    def extract(self, source_table: SourceTable, raw: RawTable) -> Extract:
        table = source_table.table
        # The columns have no type, so that SQLAlchemy converts nothing and a faulty value reaches the landing step.
        columns: dict[str, sa.ColumnClause[object]] = {
            name: sa.column(sa.quoted_name(column.name, True)) for name, column in source_table.columns.items()
        }
        query = sa.select(*(column.label(f"c{number}") for number, column in enumerate(columns.values())))
        query = query.select_from(sa.table(sa.quoted_name(source_table.name, True)))
        query = query.where(*(columns[name].in_(values) for name, values in table.filter.items()))
        if since := self.policy.watermark(table, source_table, raw):
            column = columns[table.watermark or ""]
            query = query.where(sa.or_(column >= sa.literal_column(since), column.is_(None)))
            return Extract(table, self._batches(source_table, query), "watermark", scope_sql="false")
        return Extract(table, self._batches(source_table, query))

    def _batches(self, source_table: SourceTable, query: sa.Executable) -> Iterator[pa.Table]:
        """Streams the query's rows as text, with keyed hashes in place of the values that ask for one."""
        hashed = [source_table.table.column(name).keyed_hash for name in source_table.columns]
        with self.server.errors():
            result = self.driver.execute(query, execution_options={"yield_per": ROWS_PER_BATCH})
            for rows in result.partitions():
                columns = [list(map(format_value, values)) for values in zip(*rows, strict=True)]
                columns = [
                    [keyed_hash(self.settings.hash_key, value) for value in values] if is_hashed else values
                    for values, is_hashed in zip(columns, hashed, strict=True)
                ]
                yield text_batch(list(source_table.columns), columns)


def _nearest_type(native: sa.types.TypeEngine[object]) -> ColumnType | None:
    """The nearest of our types to a SQLAlchemy type, or None if there is no match."""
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
