"""The base class of readers of a live database. It decides whether a load may read only a table's recent changes."""

from abc import abstractmethod
from contextlib import AbstractContextManager
from datetime import date, datetime, timedelta

from loaders import sql
from loaders.catalog import Source, Table
from loaders.databases.connection import SourceConnection
from loaders.databases.reader import DatabaseReader
from loaders.databases.source_table import SourceTable
from loaders.landing.extract import Settings, keyed_hash
from loaders.landing.raw_table import RawTable, latest_plausible_time, utc_now
from loaders.options import SourceOptions


class ServerReader(DatabaseReader):
    """A database reader that owns a connection, and applies the options `changes`, `checksum_every` and `overlap`."""

    def __init__(
        self, connection: SourceConnection, source: Source, options: SourceOptions, settings: Settings
    ) -> None:
        self.connection, self.options = connection, options
        try:
            with connection.errors():
                self.begin()
                super().__init__(source, options, settings)
        except BaseException:
            connection.close()
            raise

    @abstractmethod
    def begin(self) -> None:
        """Sets up the session, and starts the transaction in which all tables are read."""

    def errors(self) -> AbstractContextManager[None]:
        return self.connection.errors()

    def close(self) -> None:
        self.connection.close()

    def checksum_is_due(self, landed: Table, raw: RawTable) -> bool:
        """Whether every row must be compared in this load, whatever a watermark or the binlog says.

        `landed` is the table as it lands in raw, with any columns that the reader adds.
        """
        # Only a complete pass can tell that a row which never landed is mended, or gone.
        if not raw.holds(landed) or raw.checked_at is None or raw.count_problems(landed):
            return True
        return not timedelta(0) <= utc_now() - raw.checked_at < self.options.checksum_every

    def watermark(self, landed: Table, source_table: SourceTable, raw: RawTable) -> str | None:
        """The watermark value to read from, as a SQL literal, or None if every row is to be compared."""
        bookmark = self.watermark_bookmark(source_table)
        if not bookmark or bookmark != raw.bookmark or not landed.key or landed.watermark not in source_table.columns:
            return None
        if self.checksum_is_due(landed, raw):
            return None
        column, kind = sql.name(landed.watermark), landed.column(landed.watermark).type.kind
        # Times over a day ahead are ignored. One row dated in the future would otherwise hide all that come before it.
        plausible = "true" if kind == "integer" else f"{column} < timestamp '{latest_plausible_time()}'"
        match raw.scalar(f"select max({column}) from {raw.rows} where {plausible}"):
            case datetime() as moment:
                return f"'{moment.replace(microsecond=0) - self.options.overlap}'"
            case date() as day:
                return f"'{day - self.options.overlap - timedelta(days=1)}'"
            case int() as number:
                return str(number)
        return None

    def watermark_bookmark(self, source_table: SourceTable) -> str | None:
        """The bookmark under `changes: watermark`: the database, table, columns and rules that were read.

        A watermark says nothing of rows that are read from anywhere else. Workspaces store this text, so a change
        to its form has every row compared once.
        """
        if self.options.changes != "watermark":
            return None
        table, columns = source_table.table, [column.name for column in source_table.columns.values()]
        conditions = [(column.name, column.only_where) for column in table.columns if column.only_where]
        # A hash of each hashed column's name stands for its key, which must not be stored.
        keys = [keyed_hash(key, name) for name, key in source_table.hash_keys(self.settings.hash_key).items()]
        return repr((self.connection.address, source_table.name, columns, table.filter, *conditions, *keys))
