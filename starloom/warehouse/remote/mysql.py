"""The warehouse of `target: mysql`, on MySQL or MariaDB."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from pymysql.constants import FIELD_TYPE

from loaders.errors import SettingError
from starloom.warehouse.remote.destination import MartUpdate
from starloom.warehouse.remote.mysql_connection import Cursor, connect
from starloom.warehouse.remote.mysql_session import certificate_authority, table_definition
from starloom.warehouse.remote.mysql_switch import Table, TableChange, switch_tables
from starloom.warehouse.remote.mysql_values import column_types, insert_statements, row_literal
from starloom.warehouse.remote.rows import Rows, text_batches
from starloom.warehouse.remote.warehouse import RemoteWarehouse

INDEXED_CHARACTERS = 190
DUCKDB_TYPES = {
    **dict.fromkeys(
        (FIELD_TYPE.TINY, FIELD_TYPE.SHORT, FIELD_TYPE.INT24, FIELD_TYPE.LONG, FIELD_TYPE.LONGLONG), "bigint"
    ),
    **dict.fromkeys((FIELD_TYPE.FLOAT, FIELD_TYPE.DOUBLE), "double"),
    **dict.fromkeys((FIELD_TYPE.DATETIME, FIELD_TYPE.TIMESTAMP), "timestamp"),
    FIELD_TYPE.DATE: "date",
}


class MySQLWarehouse(RemoteWarehouse):
    quote, text_type = "`", "char"

    @property
    def description(self) -> str:
        return f"{self.prefix}marts on {self.target['server']}:{self.target['port']}"

    @contextmanager
    def cursor(self, *, reading: bool = False) -> Iterator[Cursor]:
        with connect(f"The warehouse ({self.description})", self._driver_arguments()) as cursor:
            if reading:
                cursor.execute("set session transaction read only")
                if cursor.fetch(f"show schemas like '{self.prefix}marts'"):
                    cursor.execute(f"use {self.prefix}marts")
            yield cursor

    def _driver_arguments(self) -> dict[str, Any]:
        target = self.target
        arguments = {
            "host": target["server"],
            "port": int(target["port"]),
            "user": target["username"],
            "password": str(target["password"]),
        }
        if authority := certificate_authority(target.get("ssl_ca")):
            if not (file := self.workspace.folder / authority).is_file():
                raise SettingError("target_ca_missing", file=authority)
            # With a CA, PyMySQL requires TLS, and checks the certificate and its name.
            arguments["ssl"] = {"ca": str(file)}
        return arguments

    def duckdb_type(self, column: Sequence[Any]) -> str:
        if column[1] == FIELD_TYPE.NEWDECIMAL:
            return f"decimal(38, {min(column[5], 18)})"
        return DUCKDB_TYPES.get(column[1], "varchar")

    def create_raw_schema(self) -> None:
        with self.cursor() as cursor:
            cursor.create_schema(f"{self.prefix}raw")

    def table_options(self) -> str:
        with self.cursor() as cursor:
            return table_definition(cursor.fetch)

    def shape_of(self, rows: Rows) -> str:
        return str(column_types(rows))

    def stage(self, table: str, rows: Rows) -> None:
        name, types = self.table(f"raw.{table}"), column_types(rows)
        definitions = [f"{self.name(column)} {kind}" for column, kind in types.items()]
        indexes = [
            ", ".join(
                self.name(each) + (f"({INDEXED_CHARACTERS})" if types[each] in ("longtext", "varchar(255)") else "")
                for each in columns
            )
            for columns in (rows.key, *((column,) for column in rows.references))
            if columns
        ]
        with self.cursor() as cursor:
            cursor.execute(f"drop table if exists {name}")
            cursor.execute(f"create table {name} {table_definition(cursor.fetch, definitions)}")
            cursor.execute("begin")
            literals = text_batches(rows.db, f"select {row_literal(rows.types)} from ({rows.query})")
            cursor.run(insert_statements(name, literals))
            cursor.execute("commit")
            if indexes:
                cursor.execute(f"alter table {name} {', '.join(f'add index ({index})' for index in indexes)}")

    def swap(self, staged: str, table: str) -> None:
        new, current, old = (self.table(f"raw.{name}") for name in (staged, table, f"{table}__old"))
        self.execute(
            f"drop table if exists {old}",
            f"create table if not exists {current} like {new}",
            f"rename table {current} to {old}, {new} to {current}",
            f"drop table {old}",
        )

    def merge(self, staged: str, table: str, rows: Rows) -> None:
        new, current = self.table(f"raw.{staged}"), self.table(f"raw.{table}")
        same_key = " and ".join(f"kept.{name} <=> fresh.{name}" for name in map(self.name, rows.key))
        columns = ", ".join(map(self.name, rows.types))
        self.execute(
            f"use {self.prefix}raw",
            "begin",
            f"delete kept from {new} as fresh straight_join {current} as kept on {same_key} where fresh._is_last",
            f"insert into {current} ({columns}) select {columns} from {new} where _is_last and _image = 'after'",
            "commit",
        )

    def update_marts(self, updates: list[MartUpdate], dropped: list[str]) -> None:
        options = self.table_options()
        changes = [self._table_change(update, options) for update in updates]
        with self.cursor() as cursor:
            switch_tables(cursor, changes, list(map(self._located, dropped)))

    def _table_change(self, update: MartUpdate, options: str) -> TableChange:
        built = self.table(self.where_built(update.table))
        same_key = " and ".join(f"kept.{name} <=> changed.{name}" for name in update.key)

        def statements(table: str) -> list[str]:
            if not update.changed_keys:
                return [f"insert into {table} select * from {built}"]
            changed = f"({update.changed_keys}) as changed straight_join"
            return [
                f"delete kept from {changed} {table} as kept on {same_key}",
                f"insert into {table} select kept.* from {changed} {built} as kept on {same_key}",
            ]

        return TableChange(
            self._located(update.table),
            f"{options} as select * from {built} limit 0",
            statements,
            is_whole=not update.changed_keys,
            indexed_like=self._located(self.where_built(update.table)),
        )

    def _located(self, table: str) -> Table:
        layer, _, name = table.partition(".")
        return self.prefix + layer, name

    def drop_schema(self, schema: str) -> None:
        self.execute(f"drop schema if exists {self.name(schema)}")
