"""What a database server can do for Starloom. MySQL takes both a target and an export, and the others one each."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from duckdb import DuckDBPyConnection

from loaders import sql
from starloom.destinations.rows import Rows, is_decimal, text_batches

LOCK_SECONDS = 60
"""The longest that a change of columns waits for a reader's open transaction. Other readers queue behind it."""
SCRATCH_PREFIX = "_starloom_"
"""What a table's name starts with while it is on its way into or out of a schema that readers see."""
KEYS_PER_BATCH = 500

Table = tuple[str, str]
"""A schema, and a name in it."""


@dataclass(frozen=True)
class TableChange:
    """What is to change in one table: the rows at the changed keys are deleted, and the new rows are inserted."""

    table: Table
    changed_keys: str | None
    """A query, to run where the new rows are. None replaces the whole table, and only then can its columns change."""

    @property
    def is_whole(self) -> bool:
        return self.changed_keys is None


@dataclass(frozen=True)
class Copy(TableChange):
    """A change whose rows are on the server already."""

    key: Sequence[str]
    """The key's columns, as SQL."""
    source: Table
    source_query: str = ""
    """The rows, where they are not all of `source`."""


@dataclass(frozen=True)
class Definition:
    """A table as the server is to have it. `types` has the server's own type for each column."""

    types: dict[str, str]
    key: tuple[str, ...]
    comment: str
    column_comments: dict[str, str]


@dataclass(frozen=True)
class Upload(TableChange):
    """A change whose rows are in DuckDB. Its queries give each key and each row as the text of `row_literal`."""

    definition: Definition
    db: DuckDBPyConnection
    rows_query: str

    def deleted_keys(self) -> Iterator[list[str]]:
        return text_batches(self.db, self.changed_keys, KEYS_PER_BATCH) if self.changed_keys else iter(())

    def rows(self) -> Iterator[list[str]]:
        return text_batches(self.db, self.rows_query)


@dataclass(frozen=True)
class PresentTable:
    """A table or view that the server has now."""

    is_table: bool
    comment: str
    types: dict[str, str]


class Destination:
    """An open connection to a server. The class itself spells standard SQL, which DuckDB takes too."""

    title: ClassVar[str]
    driver_errors: ClassVar[tuple[type[Exception], ...]]
    quote, text_type = '"', "varchar"
    """The mark around an identifier, and the type of text as CAST spells it."""
    schemas_query = "select schema_name from information_schema.schemata where schema_name = {}"
    schema_options = ""
    connection: Any
    """A connection of the Python database API."""

    @classmethod
    def name(cls, *parts: str) -> str:
        """A quoted identifier, or a qualified one such as a schema and its table."""
        return ".".join(cls.quote + part.replace(cls.quote, cls.quote * 2) + cls.quote for part in parts)

    @classmethod
    def literal(cls, text: str) -> str:
        return sql.text(text)

    @classmethod
    def listing(cls, schema: str, name: str = "") -> str:
        """A query of the names in a schema, or of one name, each with the word for it: table or view."""
        return (
            "select table_name, case when table_type = 'VIEW' then 'view' else 'table' end"
            f" from information_schema.tables where table_schema = {cls.literal(schema)}"
            + (f" and table_name = {cls.literal(name)}" if name else "")
        )

    def execute(self, *statements: str) -> list[tuple[Any, ...]]:
        """Runs statements, and returns the rows of the last."""
        cursor, rows = self.connection.cursor(), []
        for statement in statements:
            cursor.execute(statement)
            rows = list(map(tuple, cursor.fetchall())) if cursor.description else []
        return rows

    def kind(self, table: Table) -> str | None:
        """Whether it is a table or a view. None if it is not there."""
        return next((kind for _, kind in self.execute(self.listing(*table))), None)

    def has_schema(self, schema: str) -> bool:
        return bool(self.execute(self.schemas_query.format(self.literal(schema))))

    def prepare_schema(self, schema: str) -> None:
        """Readies a schema for Starloom's tables. Targets and exports both call this before they write to one."""
        # A user who was given a schema may lack the right even to try creating it.
        if not self.has_schema(schema):
            self.execute(f"create schema {self.name(schema)} {self.schema_options}")

    def column_types(self, rows: Rows) -> dict[str, str]:
        """The server's own type for each column. Empty where it takes DuckDB's types as they are."""
        return {}


class TargetDestination(Destination, ABC):
    """A server that dbt builds on."""

    drop_schema = "drop schema if exists {}"
    has_transactions = True
    """Whether `apply` changes all its tables at once. Otherwise each changes in a commit of its own."""

    @abstractmethod
    def apply(self, changes: Sequence[Copy], dropped: Sequence[Table] = ()) -> None:
        """Makes the changes and drops those tables. Doing so twice does no harm. A view gives way to a table."""

    @abstractmethod
    def stage(self, table: Table, rows: Rows) -> None:
        """Creates a table in bulk, in the place of any that has the name."""

    @abstractmethod
    def swap(self, staged: Table, table: Table) -> None:
        """Replaces a table with a staged one, atomically."""

    @abstractmethod
    def forbid_writing(self, statement: str) -> None:
        """Makes sure that a user's statement, which is to run next, only reads."""

    @abstractmethod
    def duckdb_type(self, column: Sequence[Any]) -> str:
        """The DuckDB type for an entry of a cursor's description."""

    def table_options(self) -> str:
        """What must follow the name in a CREATE TABLE ... AS."""
        return ""


class ExportDestination(Destination, ABC):
    """A server that takes copies of the marts."""

    types: ClassVar[dict[str, Any]]
    """Its part of types.yml."""

    @abstractmethod
    def apply(self, changes: Sequence[Upload], dropped: Sequence[Table] = ()) -> None:
        """Makes the changes and drops those tables, so that readers see all of it or none."""

    def reserve(self, schema: str) -> None:
        """Keeps other exports out of a schema while the connection lasts, if they could disturb this one."""

    @abstractmethod
    def describe(self, schema: str) -> dict[str, PresentTable]: ...

    @abstractmethod
    def checksum(self, table: Table) -> str:
        """A value that differs after any program has changed the table's rows, or has restored older ones."""

    def column_types(self, rows: Rows) -> dict[str, str]:
        types = rows.types.items()
        return {name: self._entry(kind)["type"].format(digits=kind.removeprefix("decimal")) for name, kind in types}

    def row_literal(self, types: dict[str, str]) -> str:
        """DuckDB SQL for columns of those DuckDB types as one text, in the form that the server is sent."""
        literals = self.types["literals"]
        values = (literals[self._entry(kind)["literal"]].format(sql.name(name)) for name, kind in types.items())
        return str(self.types["row"].format(", ".join(map(self.types["value"].format, values))))

    def _entry(self, kind: str) -> Any:
        return self.types["types"].get("decimal" if is_decimal(kind) else kind, self.types["types"]["text"])
