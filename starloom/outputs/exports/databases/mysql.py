"""An export to MySQL or MariaDB. Its tables change as the marts of `target: mysql` do."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import sqlalchemy as sa

from loaders.databases.connection import CONNECT_SECONDS
from loaders.databases.mysql.connection import url_arguments
from loaders.errors import SettingError
from starloom.common.errors import RunError
from starloom.outputs.exports.databases.server import Delivery, PresentTable, Server
from starloom.warehouse.remote import mysql_connection, mysql_values
from starloom.warehouse.remote.mysql_connection import Cursor, quoted
from starloom.warehouse.remote.mysql_session import table_definition
from starloom.warehouse.remote.mysql_switch import TableChange, switch_tables
from starloom.warehouse.remote.rows import Rows

SILENT_SECONDS = 3600
"""How long either side may leave the other waiting."""
COMMENT_CHARACTERS = 1024
BEYOND_UTF8MB3 = re.compile("[\U00010000-\U0010ffff]")
"""Matches the characters that a comment cannot hold."""


@contextmanager
def connect(url: sa.URL, schema: str) -> Iterator["MySQLServer"]:
    timeouts = {"connect_timeout": CONNECT_SECONDS, "read_timeout": SILENT_SECONDS, "write_timeout": SILENT_SECONDS}
    with ExitStack() as stack:
        try:
            arguments = url_arguments("", url.set(database=schema).render_as_string(hide_password=False))
            # The schema need not exist yet.
            cursor = stack.enter_context(mysql_connection.connect("MySQL", timeouts | arguments | {"database": None}))
        except (SettingError, TypeError, ValueError, NotImplementedError):
            raise RunError("unknown_driver_option") from None
        cursor.execute(f"set session wait_timeout = {SILENT_SECONDS}")
        yield MySQLServer(cursor, schema)


class MySQLServer(Server):
    def __init__(self, cursor: Cursor, schema: str) -> None:
        self.cursor, self.schema = cursor, schema

    def tables(self) -> dict[str, PresentTable]:
        query = "select table_name, {} from information_schema.{} where table_schema = %s"
        tables = self.cursor.fetch(query.format("table_type, table_comment", "tables"), [self.schema])
        present = {name: PresentTable(kind == "BASE TABLE", comment, {}) for name, kind, comment in tables}
        for name, column, kind in self.cursor.fetch(query.format("column_name, column_type", "columns"), [self.schema]):
            if name in present:
                present[name].types[column] = kind
        return present

    def checksum(self, table: str) -> str:
        return str(self.cursor.fetch(f"checksum table {quoted(self.schema, table)}")[0][1])

    def column_types(self, rows: Rows) -> dict[str, str]:
        return mysql_values.column_types(rows)

    def row_literal(self, types: dict[str, str]) -> str:
        return mysql_values.row_literal(types)

    def apply(self, deliveries: list[Delivery], dropped: list[str]) -> None:
        changes = list(map(self._table_change, deliveries))
        switch_tables(self.cursor, changes, [(self.schema, name) for name in dropped])

    def _table_change(self, delivery: Delivery) -> TableChange:
        definition = delivery.definition
        key = ", ".join(map(quoted, definition.key))
        columns = [
            f"{quoted(name)} {kind} comment {self._comment(definition.column_comments[name][:COMMENT_CHARACTERS])}"
            for name, kind in definition.types.items()
        ]
        # The end of the table's comment has the mark of ownership.
        comment = self._comment(definition.comment[-COMMENT_CHARACTERS:])

        def statements(table: str) -> Iterator[str]:
            for keys in delivery.deleted_keys():
                yield f"delete from {table} where ({key}) in ({','.join(keys)})"
            yield from mysql_values.insert_statements(table, delivery.rows())

        create = f"{table_definition(self.cursor.fetch, columns, key)} comment {comment}"
        return TableChange((self.schema, delivery.name), create, statements, delivery.is_whole)

    def _comment(self, text: str) -> str:
        return self.cursor.mogrify("%s", [BEYOND_UTF8MB3.sub("?", text)])
