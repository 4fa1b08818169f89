"""An export to PostgreSQL. All of it is one transaction, changes of columns too."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
import sqlalchemy as sa
from psycopg.sql import Literal

from loaders import sql
from loaders.databases.connection import CONNECT_SECONDS
from starloom.outputs.exports.databases.server import Delivery, PresentTable, Server
from starloom.warehouse.remote.destination import LOCK_SECONDS
from starloom.warehouse.remote.errors import server_error
from starloom.warehouse.remote.rows import Rows, is_decimal

TYPES = {
    **{kind: kind for kind in ("boolean", "date", "timestamp with time zone", "interval", "uuid")},
    **dict.fromkeys(("tinyint", "utinyint", "smallint"), "smallint"),
    **dict.fromkeys(("usmallint", "integer"), "integer"),
    **dict.fromkeys(("uinteger", "bigint"), "bigint"),
    **dict.fromkeys(("ubigint", "hugeint", "uhugeint"), "numeric(39,0)"),
    **dict.fromkeys(("timestamp", "timestamp_s", "timestamp_ms"), "timestamp without time zone"),
    "float": "real",
    "double": "double precision",
    "time": "time without time zone",
    "blob": "bytea",
}
"""PostgreSQL's type for each of DuckDB's, as format_type spells it, but for decimals. Any other goes as text."""
ESCAPES = {"'\\'": r"'\\'", "chr(9)": r"'\t'", "chr(10)": r"'\n'", "chr(13)": r"'\r'", "chr(0)": "chr(65533)"}
"""What COPY needs in the place of some characters, both as DuckDB SQL. PostgreSQL's text cannot hold a NUL."""


@contextmanager
def connect(url: sa.URL, schema: str) -> Iterator["PostgresServer"]:
    defaults = {"connect_timeout": CONNECT_SECONDS, "keepalives_idle": 60}
    arguments: dict[str, Any] = defaults | url.translate_connect_args(username="user", database="dbname")
    arguments |= {**url.query, "client_encoding": "utf8"}
    try:
        # Without prepared statements, it also works through a pooler.
        with psycopg.connect(autocommit=True, prepare_threshold=None, **arguments) as connection:
            yield PostgresServer(connection, schema)
    except psycopg.Error as error:
        raise server_error("PostgreSQL", error) from None


class PostgresServer(Server):
    def __init__(self, connection: psycopg.Connection, schema: str) -> None:
        self.connection, self.schema = connection, schema

    def tables(self) -> dict[str, PresentTable]:
        query = """
            select relname, relkind = 'r', coalesce(obj_description(pg_class.oid, 'pg_class'), ''), (
                select json_object_agg(attname, format_type(atttypid, atttypmod)) from pg_attribute
                where attrelid = pg_class.oid and attnum > 0 and not attisdropped
            )
            from pg_class join pg_namespace on pg_namespace.oid = relnamespace where nspname = %s"""
        rows = self.connection.execute(query, [self.schema])
        return {name: PresentTable(is_table, comment, types or {}) for name, is_table, comment, types in rows}

    def checksum(self, table: str) -> str:
        """xmin is the transaction that wrote a row. Summing it is far quicker than hashing the values.

        It is no number, but its age is, and the distance between two ages stays the same.
        """
        query = f"select count(*), sum(age(xmin)::bigint - age('3'::xid)) from {self._table(table)}"
        return str(self.connection.execute(query).fetchone())

    def column_types(self, rows: Rows) -> dict[str, str]:
        return {
            name: kind.replace("decimal", "numeric") if is_decimal(kind) else TYPES.get(kind, "text")
            for name, kind in rows.types.items()
        }

    def row_literal(self, types: dict[str, str]) -> str:
        fields = (rf"coalesce({_field(sql.name(name), kind)}, '\N')" for name, kind in types.items())
        return f"concat_ws(chr(9), {', '.join(fields)})"

    def apply(self, deliveries: list[Delivery], dropped: list[str]) -> None:
        present, execute = self.tables(), self.connection.execute
        with self.connection.transaction():
            execute(f"set local lock_timeout = '{LOCK_SECONDS}s'; set local statement_timeout = 0")
            # A user who was given a schema may lack the right even to try.
            if not execute("select 1 from pg_namespace where nspname = %s", [self.schema]).fetchone():
                execute(f"create schema {sql.name(self.schema)}")
            # ALTER keeps readers out until the commit, so the tables that can need it go last.
            for delivery in sorted(deliveries, key=lambda delivery: delivery.is_whole):
                if delivery.is_whole:
                    self._send_whole(delivery, present.get(delivery.name))
                else:
                    self._send_changes(delivery)
            for name in dropped:
                self._drop(self._table(name))

    def _send_changes(self, delivery: Delivery) -> None:
        table, key = self._table(delivery.name), sql.names(delivery.definition.key)
        self.connection.execute(f"create temp table starloom_keys as select {key} from {table} limit 0")
        self._copy("pg_temp.starloom_keys", delivery.deleted_keys())
        self.connection.execute(f"""
            analyze pg_temp.starloom_keys;
            delete from {table} where ({key}) in (select {key} from pg_temp.starloom_keys);
            drop table pg_temp.starloom_keys""")
        self._copy(f"{table} ({sql.names(delivery.definition.types)})", delivery.rows())

    def _send_whole(self, delivery: Delivery, present: PresentTable | None) -> None:
        table, definition, execute = self._table(delivery.name), delivery.definition, self.connection.execute
        # After TRUNCATE, a reader whose transaction began earlier would see no rows.
        execute(f"delete from {table}" if present else f"create table {table} ()")
        constraint, key = self._primary_key(table)
        alterations = _column_alterations(present.types if present else {}, definition.types)
        if key and key != definition.key:
            freed = [f"alter column {sql.name(name)} drop not null" for name in key]
            alterations = [f"drop constraint {sql.name(constraint)}", *freed, *alterations]
        for alteration in alterations:
            execute(f"alter table {table} {alteration}")
        self._copy(f"{table} ({sql.names(definition.types)})", delivery.rows())
        if key != definition.key:
            execute(f"alter table {table} add primary key ({sql.names(definition.key)})")
        comments = {f"column {table}.{sql.name(name)}": text for name, text in definition.column_comments.items()}
        for subject, text in {f"table {table}": definition.comment, **comments}.items():
            execute(f"comment on {subject} is {Literal(text).as_string(self.connection)}")

    def _primary_key(self, table: str) -> tuple[str, tuple[str, ...]]:
        """The name of its constraint, and its columns. Both are empty if there is none."""
        query = """
            select conname, attname
            from pg_constraint cross join unnest(conkey) with ordinality as key_column (number, place)
            join pg_attribute on attrelid = conrelid and attnum = key_column.number
            where conrelid = %s::regclass and contype = 'p' order by key_column.place"""
        rows = self.connection.execute(query, [table]).fetchall()
        return rows[0][0] if rows else "", tuple(column for _, column in rows)

    def _copy(self, destination: str, batches: Iterable[list[str]]) -> None:
        with self.connection.cursor().copy(f"copy {destination} from stdin") as copy:
            for lines in batches:
                copy.write("\n".join(lines) + "\n")

    def _drop(self, table: str) -> None:
        """A table that a user's view reads is only emptied, since the view would go with it."""
        try:
            with self.connection.transaction():
                self.connection.execute(f"drop table {table}")
        except psycopg.errors.DependentObjectsStillExist:
            self.connection.execute(f"delete from {table}")

    def _table(self, name: str) -> str:
        return f"{sql.name(self.schema)}.{sql.name(name)}"


def _field(value: str, kind: str) -> str:
    """DuckDB SQL for a value in the text format of COPY."""
    if kind == "blob":
        return rf"'\\x' || hex({value})"
    text = f"cast({value} as varchar)"
    if kind not in TYPES and not is_decimal(kind):
        for character, escape in ESCAPES.items():
            text = f"replace({text}, {character}, {escape})"
    return text


def _column_alterations(present: dict[str, str], wanted: dict[str, str]) -> list[str]:
    """The clauses of ALTER TABLE that give an emptied table the wanted columns."""
    clauses = [f"drop column {sql.name(name)}" for name in present if name not in wanted]
    for name, kind in wanted.items():
        if name not in present:
            clauses.append(f"add column {sql.name(name)} {kind}")
        elif present[name] != kind:
            clauses.append(f"alter column {sql.name(name)} type {kind} using null")
    return clauses
