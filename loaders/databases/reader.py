"""Finds our tables and columns in a source database."""

import difflib
from abc import abstractmethod
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from loaders import sql
from loaders.catalog import Column, Source, Table
from loaders.column_types import ColumnType
from loaders.databases.connection import SourceConnection
from loaders.errors import ACCEPT_LOSS, LoadError, SettingError
from loaders.landing.extract import Extract, Reader, Settings
from loaders.landing.raw_table import RawTable, utc_now
from loaders.options import SourceOptions


@dataclass(frozen=True)
class SourceColumn:
    """A column as the source has it."""

    name: str
    native_type: str
    type: ColumnType | None
    """The nearest of our types, if one holds its values."""
    nullable: bool = True
    charset: str | None = None
    unsigned: bool = False


@dataclass(frozen=True)
class SourceTable:
    """A table as the source has it."""

    table: Table
    name: str
    columns: dict[str, SourceColumn]
    """By our names. Optional columns that the source lacks are left out."""


class DatabaseReader(Reader):
    def __init__(self, server: SourceConnection, source: Source, options: SourceOptions, settings: Settings) -> None:
        self.server, self.source, self.options, self.settings = server, source, options, settings
        self.names = self.table_names()
        self.prefix = options.prefix or ""
        if source.prefixed and options.prefix is None:
            self.prefix = self._find_prefix()

    @abstractmethod
    def table_names(self) -> list[str]: ...

    @abstractmethod
    def columns_of(self, name: str) -> list[SourceColumn]: ...

    @abstractmethod
    def primary_key(self, name: str) -> list[str]: ...

    @abstractmethod
    def extract(self, layout: SourceTable, raw: RawTable) -> Extract: ...

    def read(self, table: Table, raw: RawTable) -> Extract:
        with self.server.errors():
            if not (layout := self._locate(table, raw)):
                return Extract(table, [], "absent")
            extract = self.extract(layout, raw)
        return replace(extract, bookmark=self._origin(layout)) if self.options.changes == "watermark" else extract

    def _origin(self, layout: SourceTable) -> str:
        """A watermark says nothing of rows that are read from anywhere else."""
        columns = [found.name for found in layout.columns.values()]
        return repr((self.server.place, layout.name, columns, layout.table.filter))

    def close(self) -> None:
        self.server.close()

    def checksum_is_due(self, table: Table, raw: RawTable) -> bool:
        if not raw.holds(table) or raw.checked_at is None:
            return True
        # Only a complete pass can tell that a row which never landed is mended, or gone.
        return (
            bool(raw.count_problems(table))
            or not timedelta(0) <= utc_now() - raw.checked_at < self.options.checksum_every
        )

    def watermark(self, table: Table, layout: SourceTable, raw: RawTable) -> str | None:
        """The value to read from, as a SQL literal. None when every row is to be compared."""
        if self.options.changes != "watermark" or not table.key or table.watermark not in layout.columns:
            return None
        if raw.bookmark != self._origin(layout) or self.checksum_is_due(table, raw):
            return None
        column, kind = sql.name(table.watermark), table.column(table.watermark).type.kind
        # One row dated in the future would otherwise hide all that come before it.
        plausible = "true" if kind == "integer" else f"{column} < timestamp '{utc_now() + timedelta(days=1)}'"
        match raw.scalar(f"select max({column}) from {raw.rows} where {plausible}"):
            case datetime() as moment:
                return f"'{moment.replace(microsecond=0) - self.options.overlap}'"
            case date() as day:
                return f"'{day - self.options.overlap - timedelta(days=1)}'"
            case int() as number:
                return str(number)
        return None

    def _locate(self, table: Table, raw: RawTable) -> SourceTable | None:
        mapping = f"sources.{table.source}.tables.{table.name}"
        wanted = self.prefix + table.source_name
        if not (name := _match(wanted, self.names)):
            if table.optional and not raw.has_values():
                return None
            fix = ACCEPT_LOSS if table.optional else f"If it has another name, give that as {mapping}.from."
            near = _near(wanted, self.names)
            raise LoadError(f"{table.source}: there is no table {wanted!r} that this user may read{near}. {fix}")
        found = {column.name: column for column in self.columns_of(name)}
        matched = {}
        for column in table.columns:
            if actual := _match(column.source_name, found):
                matched[column.name] = found[actual]
            elif not column.optional or raw.has_values(column.name):
                fix = ACCEPT_LOSS if column.optional else f"If it has another name, give that under {mapping}.columns."
                raise LoadError(
                    f"{table.source}: table {name!r} has no column {column.source_name!r} that this user may read"
                    f"{_near(column.source_name, found)}. {fix}"
                )
        columns = tuple(_widened(column, matched.get(column.name)) for column in table.columns)
        return SourceTable(replace(table, columns=columns), name, matched)

    def _find_prefix(self) -> str:
        """Extensions add tables whose names end like ours, so a prefix must also have the columns."""
        main = self.source.tables[0]
        needed = {column.source_name.casefold() for column in main.columns if not column.optional}
        scores = {}
        for name in self.names:
            if name.casefold().endswith(main.source_name.casefold()):
                prefix = name[: -len(main.source_name)]
                has_columns = needed <= {column.name.casefold() for column in self.columns_of(name)}
                others = sum(bool(_match(prefix + table.source_name, self.names)) for table in self.source.tables[1:])
                scores[prefix] = (others > 1, has_columns)
        best = sorted(prefix for prefix, score in scores.items() if score == max(scores.values()))
        if len(best) > 1:
            raise SettingError(
                f"{self.source.name}: the database holds several shops, with the prefixes"
                f" {', '.join(map(repr, best))}. Choose one with sources.{self.source.name}.prefix."
            )
        return best[0] if best else ""


def _widened(column: Column, found: SourceColumn | None) -> Column:
    return replace(column, type=column.type.widened_to(found.type)) if found else column


def _match(wanted: str, names: Collection[str]) -> str | None:
    return wanted if wanted in names else next((name for name in names if name.casefold() == wanted.casefold()), None)


def _near(wanted: str, names: Collection[str]) -> str:
    near = difflib.get_close_matches(wanted, names, n=1)
    return f" (the nearest is {near[0]!r})" if near else ""
