"""The base class of database readers, which finds the declared tables and columns in a database or its backup."""

import difflib
import re
from abc import abstractmethod
from collections.abc import Collection
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace

from loaders.catalog import Column, Source, Table
from loaders.column_types import NUMBER, TEXT, ColumnType
from loaders.databases.exactness import ValueCheck
from loaders.databases.source_table import SourceColumn, SourceTable
from loaders.errors import LoadError, NotFoundError, SettingError
from loaders.landing.extract import Extract, Reader, Settings
from loaders.landing.raw_table import RawTable
from loaders.messages import Message
from loaders.options import SourceOptions
from loaders.table_options import UntypedColumn


class DatabaseReader(Reader):
    """An open source database. A subclass describes its tables and reads their rows."""

    searched = Message("searched_database")
    """Where a missing table or column was looked for."""

    def __init__(self, source: Source, options: SourceOptions, settings: Settings) -> None:
        self.source, self.options, self.settings = source, options, settings
        self.names = self.table_names()
        self.prefix = options.prefix or ""
        if source.prefixed and options.prefix is None:
            self.prefix = self._find_prefix()

    @abstractmethod
    def table_names(self) -> list[str]:
        """The names of the tables and views that this user can see."""

    @abstractmethod
    def columns_of(self, name: str) -> list[SourceColumn]:
        """A table's columns, in the database's order."""

    @abstractmethod
    def primary_key(self, name: str) -> list[str]:
        """The columns of a table's primary key, or an empty list if it has none."""

    @abstractmethod
    def extract(self, source_table: SourceTable, raw: RawTable) -> Extract:
        """Reads the rows that are needed to bring the raw table up to date."""

    def default_names(self) -> list[str]:
        """The tables that `starloom add` takes if none is named."""
        return self.names

    def errors(self) -> AbstractContextManager[None]:
        """A context that turns the failures of the source into LoadError."""
        return nullcontext()

    def read(self, table: Table, raw: RawTable) -> Extract:
        with self.errors():
            if not (source_table := self._find_table(table, raw)):
                return Extract(table, [], "absent", scope_sql="false")
            extract = self.extract(source_table, raw)
        # A row that would not land exactly gets a fault.
        for check in self.value_checks(source_table) if extract.batches else ():
            extract = replace(extract, batches=map(check.applied, extract.batches))
        return extract

    def value_checks(self, source_table: SourceTable) -> list[ValueCheck]:
        """A check for lost digits in each decimal column that raw cannot be widened for."""
        checks = []
        for ours, theirs in source_table.pairs:
            if ours.type.kind == "decimal" and theirs.is_unsized_decimal:
                fault = Message("too_many_places", table=source_table.table, column=theirs.name, type=ours.type.sql)
                checks.append(ValueCheck(ours.name, rf"\.\d{{{ours.type.scale},}}[1-9]", fault))
        return checks

    def name_of(self, table: Table) -> str | None:
        """What the source calls a declared table, if it has it."""
        return matching_name(self.prefix + table.source_name, self.names)

    def _find_table(self, table: Table, raw: RawTable) -> SourceTable | None:
        """Matches a declared table with the source's. Returns None for a missing optional one with no rows in raw."""
        if not (name := self.name_of(table)):
            if table.optional and not raw.has_values():
                return None
            raise self._not_found(table, self.prefix + table.source_name, self.names)
        source_columns = self.find_columns(table, name, raw)
        for ours, theirs in source_columns.items():
            only_where = _comparable(table.column(ours).only_where, table, source_columns)
            table = table.with_column(ours, type=_landed_type(table.column(ours), theirs, raw), only_where=only_where)
        table = replace(table, filter=_comparable(table.filter, table, source_columns))
        return SourceTable(table, name, source_columns)

    def find_columns(self, table: Table, name: str, raw: RawTable) -> dict[str, SourceColumn]:
        """Matches the declared columns with those of table `name`. An optional one may be missing if raw has none."""
        available = {column.name: column for column in self.columns_of(name)}
        matched = {}
        for column in table.read_columns:
            if actual := matching_name(column.source_name, available):
                matched[column.name] = available[actual]
            elif not column.optional or column.name in table.filter or raw.has_values(column.name):
                raise self._not_found(table, name, available, column)
        # Where the column that an `only_where` asks about is missing, no row meets it.
        unmet = [column for column in table.columns if not column.only_where.keys() <= matched.keys()]
        return {ours: theirs for ours, theirs in matched.items() if table.column(ours) not in unmet}

    def _not_found(self, table: Table, name: str, known: Collection[str], column: Column | None = None) -> LoadError:
        """The error for a table, or a column of it, that is not among the source's `known` names."""
        wanted, searched = column.source_name if column else name, self.searched
        if nearest := difflib.get_close_matches(wanted, known, n=1):
            searched = Message("nearest_in_source", searched=searched, nearest=nearest[0])
        if (column or table).optional:
            advice = Message("accept_loss_of_optional")
        elif self.source.prefixed:
            advice = Message("rename_fixed_column" if column else "rename_fixed_table", table=table)
        else:
            advice = Message("rename_source_column" if column else "rename_source_table", table=table, column=wanted)
        facts = {"source": table.source, "their_table": name, "column": wanted, "searched": searched, "advice": advice}
        return NotFoundError("source_lacks_column" if column else "source_lacks_table", **facts)

    def _find_prefix(self) -> str:
        """Works out the prefix of the source's table names, such as oc_, from the names that end like its first table.

        Extensions add tables whose names end like ours. So the best prefix also leads to several of the other
        tables, and its first table has the required columns.
        """
        first_table, *other_tables = self.source.tables
        suffix = first_table.source_name
        required = {column.source_name.casefold() for column in first_table.columns if not column.optional}
        scores = {}
        for name in self.names:
            if name.casefold().endswith(suffix.casefold()):
                prefix = name[: -len(suffix)]
                has_columns = required <= {column.name.casefold() for column in self.columns_of(name)}
                others = [table for table in other_tables if matching_name(prefix + table.source_name, self.names)]
                scores[prefix] = (len(others) > 1, has_columns)
        best = sorted(prefix for prefix, score in scores.items() if score == max(scores.values()))
        if len(best) > 1:
            raise SettingError("several_prefixes", source=self.source.name, prefixes=best)
        return best[0] if best else ""


def _landed_type(column: Column, theirs: SourceColumn, raw: RawTable) -> ColumnType:
    """The declared type, made wide enough for the source's values. An id that raw has as a number stays one."""
    is_text_id = column.id_of and theirs.type == TEXT and not raw.has_numbers(column.name)
    declared = theirs.default_type if is_text_id or isinstance(column, UntypedColumn) else column.type
    return declared.widened_to(theirs.type)


def _comparable(condition: dict[str, list[str]], table: Table, theirs: dict[str, SourceColumn]) -> dict[str, list[str]]:
    """A `filter` or an `only_where`, with numbers for numbers and flags. MySQL reads any word as 0, and true too."""
    condition = dict(condition)
    for name in condition.keys() & theirs.keys():
        if (kind := theirs[name].default_type.kind) in ("integer", "decimal", "float", "boolean"):
            condition[name] = [{"true": "1", "false": "0"}.get(value.lower(), value) for value in condition[name]]
            if kind != "boolean" and not all(re.fullmatch(NUMBER, value) for value in condition[name]):
                raise LoadError("filter_needs_numbers", table=table, column=theirs[name].name)
    return condition


def matching_name(wanted: str, names: Collection[str]) -> str | None:
    """The name that equals `wanted`, or else the first that differs only in case."""
    if wanted in names:
        return wanted
    return next((name for name in names if name.casefold() == wanted.casefold()), None)
