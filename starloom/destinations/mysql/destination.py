"""MySQL or MariaDB, for `target: mysql` and for an export."""

from collections.abc import Sequence
from typing import Any

import pymysql
from pymysql.converters import escape_string
from pymysql.cursors import SSCursor

from loaders.databases.connection import CONNECT_SECONDS
from loaders.databases.mysql.connection import DriverConnection, driver_arguments
from loaders.urls import Url
from starloom.common.errors import RunError
from starloom.destinations.base import Copy, ExportDestination, PresentTable, Table, TargetDestination, Upload
from starloom.destinations.mysql import session
from starloom.destinations.mysql.switch import insert, switch_tables
from starloom.destinations.rows import TYPES, Rows, text_batches

SILENT_SECONDS = 3600
"""How long either side may leave the other waiting."""
INDEXED_CHARACTERS = 190
# A row holds 64 kB of bounded text at most, so a table with more columns of text than this gets none bounded.
MOST_BOUNDED_COLUMNS = 50


class MySQL(TargetDestination, ExportDestination):
    title, driver_errors, types = "MySQL", (pymysql.Error,), TYPES.mysql
    quote, text_type = "`", "char"

    def __init__(self, url: Url) -> None:
        waits = {"connect_timeout": CONNECT_SECONDS, "read_timeout": SILENT_SECONDS, "write_timeout": SILENT_SECONDS}
        # The schema need not exist yet. The password goes as UTF-8, as the server's own clients send it.
        fixed = {"database": None, "password": url.password.encode(), "cursorclass": SSCursor}
        try:
            self.connection = DriverConnection(**waits | driver_arguments(url) | fixed)
        except (TypeError, ValueError, NotImplementedError):
            raise RunError("unknown_driver_option") from None
        version = self.connection.get_server_info()
        self.schema_options = f"collate {session.collation(version)}"
        self.execute(*session.session_statements(version), f"set session wait_timeout = {SILENT_SECONDS}")

    @classmethod
    def literal(cls, text: str) -> str:
        return f"'{escape_string(text)}'"

    def column_types(self, rows: Rows) -> dict[str, str]:
        """Text is bounded where it fits, or every sort and join would go to disk."""
        widths = rows.text_widths if len(rows.text_widths) <= MOST_BOUNDED_COLUMNS else {}
        return super().column_types(rows) | {name: f"varchar({width})" for name, width in widths.items() if width}

    def apply(self, changes: Sequence[Copy | Upload], dropped: Sequence[Table] = ()) -> None:
        switch_tables(self, changes, dropped)

    def stage(self, table: Table, rows: Rows) -> None:
        name, types = self.name(*table), self.column_types(rows)
        definitions = [f"{self.name(column)} {kind}" for column, kind in types.items()]
        indexes = [
            ", ".join(
                self.name(each) + (f"({INDEXED_CHARACTERS})" if types[each] in ("longtext", "varchar(255)") else "")
                for each in columns
            )
            for columns in (rows.key, *((column,) for column in rows.references))
            if columns
        ]
        definition = session.table_definition(self.execute, definitions)
        self.execute(f"drop table if exists {name}", f"create table {name} {definition}", "begin")
        insert(self, name, text_batches(rows.db, f"select {self.row_literal(rows.types)} from ({rows.query})"))
        self.execute("commit")
        if indexes:
            self.execute(f"alter table {name} {', '.join(f'add index ({index})' for index in indexes)}")

    def swap(self, staged: Table, table: Table) -> None:
        new, current, old = self.name(*staged), self.name(*table), self.name(table[0], f"{table[1]}__old")
        self.execute(*session.SQL["swap"].format(new=new, current=current, old=old).split(";\n"))

    def forbid_writing(self, statement: str) -> None:
        self.execute("set session transaction read only")

    def duckdb_type(self, column: Sequence[Any]) -> str:
        return str(self.types["results"].get(column[1], "varchar")).format(scale=min(column[5], 18))

    def table_options(self) -> str:
        return session.table_definition(self.execute)

    def reserve(self, schema: str) -> None:
        """Another workspace's switch would use the same scratch tables."""
        self.execute(f"do get_lock({self.literal(f'starloom {schema}'[:64])}, {2 * SILENT_SECONDS})")

    def describe(self, schema: str) -> dict[str, PresentTable]:
        where = f"where table_schema = {self.literal(schema)}"
        tables = self.execute(f"select table_name, table_type, table_comment from information_schema.tables {where}")
        columns = self.execute(f"select table_name, column_name, column_type from information_schema.columns {where}")
        return {
            name: PresentTable(kind == "BASE TABLE", comment, {row[1]: row[2] for row in columns if row[0] == name})
            for name, kind, comment in tables
        }

    def checksum(self, table: Table) -> str:
        return str(self.execute(f"checksum table {self.name(*table)}")[0][1])
