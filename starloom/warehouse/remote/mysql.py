"""The warehouse of `target: mysql`, on MySQL or MariaDB."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

import pymysql
from pymysql.constants import FIELD_TYPE
from pymysql.cursors import SSCursor

from loaders import sql
from starloom.common.errors import RunError
from starloom.warehouse.remote.destination import Shipment
from starloom.warehouse.remote.mysql_session import session_statements
from starloom.warehouse.remote.warehouse import RemoteWarehouse

BYTES_PER_INSERT = 2**20
# The widths that a column of text gets where it fits one. Unbounded text would send every sort and join to disk.
WIDTHS = (64, 255)
# A row holds 64 kB of bounded text at most, so a table with more columns of text than this gets none bounded.
MOST_BOUNDED_COLUMNS = 50
INDEXED_CHARACTERS = 190
TYPES = {"timestamp": "datetime(6)"}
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
    def cursor(self, *, reading: bool = False) -> Iterator[Any]:
        target = self.target
        try:
            connection = pymysql.connect(
                host=target["server"],
                port=int(target["port"]),
                user=target["username"],
                password=str(target["password"]).encode(),
            )
            with closing(connection):
                cursor = connection.cursor(SSCursor)
                for statement in session_statements(str(connection.get_server_info())):
                    cursor.execute(statement)
                if reading:
                    cursor.execute("set session transaction read only")
                    if cursor.execute(f"show schemas like '{self.prefix}marts'") and cursor.fetchall():
                        cursor.execute(f"use {self.prefix}marts")
                yield cursor
        except pymysql.Error as error:
            raise RunError(f"The warehouse ({self.description}) answered: {error.args[-1]}.") from None

    def duckdb_type(self, column: Sequence[Any]) -> str:
        if column[1] == FIELD_TYPE.NEWDECIMAL:
            return f"decimal(38, {min(column[5], 18)})"
        return DUCKDB_TYPES.get(column[1], "varchar")

    def create_raw_schema(self) -> None:
        [(collation,)] = self.execute("select @@collation_connection")
        self.execute(f"create schema if not exists {self.prefix}raw collate {collation}")

    def shape_of(self, shipment: Shipment) -> str:
        return str(_column_types(shipment))

    def stage(self, table: str, shipment: Shipment) -> None:
        name, types = self.table(f"raw.{table}"), _column_types(shipment)
        definitions = ", ".join(f"{self.name(column)} {kind}" for column, kind in types.items())
        indexes = [
            ", ".join(
                self.name(each) + (f"({INDEXED_CHARACTERS})" if types[each] in ("longtext", "varchar(255)") else "")
                for each in columns
            )
            for columns in (shipment.key, *((column,) for column in shipment.references))
            if columns
        ]
        with self.cursor() as cursor:
            cursor.execute(f"drop table if exists {name}")
            cursor.execute(f"create table {name} ({definitions}) engine InnoDB")
            cursor.execute("begin")
            for values in _values(shipment):
                cursor.execute(f"insert into {name} values {values}")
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

    def merge(self, staged: str, table: str, shipment: Shipment) -> None:
        new, current = self.table(f"raw.{staged}"), self.table(f"raw.{table}")
        same_key = " and ".join(f"kept.{name} <=> fresh.{name}" for name in map(self.name, shipment.key))
        columns = ", ".join(map(self.name, shipment.types))
        self.execute(
            f"use {self.prefix}raw",
            "begin",
            f"delete kept from {new} as fresh straight_join {current} as kept on {same_key} where fresh._is_last",
            f"insert into {current} ({columns}) select {columns} from {new} where _is_last and _image = 'after'",
            "commit",
        )

    def drop_schema(self, schema: str) -> None:
        self.execute(f"drop schema if exists {self.name(schema)}")

    def paged(self, query: str, offset: int, limit: int) -> str:
        return f"{query} limit {limit} offset {offset}"


def _column_types(shipment: Shipment) -> dict[str, str]:
    """The MySQL type of each column. That of a text depends on its longest value."""
    types = {name: TYPES.get(kind, kind) for name, kind in shipment.types.items()}
    if texts := [name for name, kind in types.items() if kind == "varchar"]:
        lengths = ", ".join(f"coalesce(max(length({sql.name(name)})), 0)" for name in texts)
        for name, longest in zip(
            texts, shipment.db.execute(f"select {lengths} from ({shipment.query})").fetchall()[0], strict=True
        ):
            fitting = [width for width in WIDTHS if longest <= width and len(texts) <= MOST_BOUNDED_COLUMNS]
            types[name] = f"varchar({fitting[0]})" if fitting else "longtext"
    return types


def _values(shipment: Shipment) -> Iterator[str]:
    """The rows as VALUES lists. DuckDB writes them far faster than a driver, and LOAD DATA is off in MySQL 8."""
    literals = []
    for name, kind in shipment.types.items():
        value = sql.name(name)
        if kind == "varchar":
            value = f"replace(replace({value}, '\\', '\\\\'), '''', '''''')"
        literal = (
            f"'''' || {value} || ''''" if kind in ("varchar", "date", "timestamp") else f"cast({value} as varchar)"
        )
        literals.append(f"coalesce({literal}, 'null')")
    result = shipment.db.execute(f"select '(' || concat_ws(',', {', '.join(literals)}) || ')' from ({shipment.query})")
    rows: list[str] = []
    size = 0
    while fetched := result.fetchmany(10_000):
        for (row,) in fetched:
            rows.append(row)
            if (size := size + len(row)) > BYTES_PER_INSERT:
                yield ",".join(rows)
                rows, size = [], 0
    if rows:
        yield ",".join(rows)
