"""PostgreSQL, for an export. All of an export is one transaction, changes of columns too."""

from collections.abc import Iterable, Sequence
from typing import Any

import psycopg
from psycopg.sql import Literal

from loaders import sql
from loaders.databases.connection import CONNECT_SECONDS
from loaders.urls import Url
from starloom.destinations.base import LOCK_SECONDS, ExportDestination, PresentTable, Table, Upload
from starloom.destinations.rows import Rows, is_decimal, types_of

TYPES = types_of("postgres")
ESCAPES = {"'\\'": r"'\\'", "chr(9)": r"'\t'", "chr(10)": r"'\n'", "chr(13)": r"'\r'", "chr(0)": "chr(65533)"}
"""What COPY needs in the place of some characters, both as DuckDB SQL. PostgreSQL's text cannot hold a NUL."""


class Postgres(ExportDestination):
    title, driver_errors = "PostgreSQL", (psycopg.Error,)
    # information_schema lists only the schemas in which the user has rights.
    schemas_query = "select nspname from pg_namespace where nspname = {}"

    def __init__(self, url: Url) -> None:
        login = {"host": url.host, "port": url.port, "user": url.user, "password": url.password, "dbname": url.database}
        arguments: dict[str, Any] = {"connect_timeout": CONNECT_SECONDS, "keepalives_idle": 60}
        arguments |= {key: value for key, value in login.items() if value} | url.options | {"client_encoding": "utf8"}
        # Without prepared statements, it also works through a pooler.
        self.connection = psycopg.connect(autocommit=True, prepare_threshold=None, **arguments)

    @classmethod
    def literal(cls, text: str) -> str:
        return Literal(text).as_string()

    def describe(self, schema: str) -> dict[str, PresentTable]:
        query = """
            select relname, relkind = 'r', coalesce(obj_description(pg_class.oid, 'pg_class'), ''), (
                select json_object_agg(attname, format_type(atttypid, atttypmod)) from pg_attribute
                where attrelid = pg_class.oid and attnum > 0 and not attisdropped
            )
            from pg_class join pg_namespace on pg_namespace.oid = relnamespace where nspname = %s"""
        rows = self.connection.execute(query, [schema])
        return {name: PresentTable(is_table, comment, types or {}) for name, is_table, comment, types in rows}

    def checksum(self, table: Table) -> str:
        """xmin is the transaction that wrote a row. Summing it is far quicker than hashing the values.

        It is no number, but its age is, and the distance between two ages stays the same.
        """
        query = f"select count(*), sum(age(xmin)::bigint - age('3'::xid)) from {self.name(*table)}"
        return str(self.execute(query)[0])

    def column_types(self, rows: Rows) -> dict[str, str]:
        return {
            name: kind.replace("decimal", "numeric") if is_decimal(kind) else TYPES.get(kind, "text")
            for name, kind in rows.types.items()
        }

    def row_literal(self, types: dict[str, str]) -> str:
        fields = (rf"coalesce({_field(sql.name(name), kind)}, '\N')" for name, kind in types.items())
        return f"concat_ws(chr(9), {', '.join(fields)})"

    def apply(self, changes: Sequence[Upload], dropped: Sequence[Table] = ()) -> None:
        present = {schema: self.describe(schema) for schema in {change.table[0] for change in changes}}
        with self.connection.transaction():
            self.execute(f"set local lock_timeout = '{LOCK_SECONDS}s'", "set local statement_timeout = 0")
            for schema in present:
                self.prepare_schema(schema)
            # ALTER keeps readers out until the commit, so the tables that can need it go last.
            for change in sorted(changes, key=lambda change: change.is_whole):
                if change.is_whole:
                    self._send_whole(change, present[change.table[0]].get(change.table[1]))
                else:
                    self._send_changes(change)
            for table in dropped:
                self._drop(self.name(*table))

    def _send_changes(self, change: Upload) -> None:
        table, key = self.name(*change.table), sql.names(change.definition.key)
        self.execute(f"create temp table starloom_keys as select {key} from {table} limit 0")
        self._copy("pg_temp.starloom_keys", change.deleted_keys())
        self.execute(f"""
            analyze pg_temp.starloom_keys;
            delete from {table} where ({key}) in (select {key} from pg_temp.starloom_keys);
            drop table pg_temp.starloom_keys""")
        self._copy(f"{table} ({sql.names(change.definition.types)})", change.rows())

    def _send_whole(self, change: Upload, present: PresentTable | None) -> None:
        table, definition = self.name(*change.table), change.definition
        # After TRUNCATE, a reader whose transaction began earlier would see no rows.
        self.execute(f"delete from {table}" if present else f"create table {table} ()")
        constraint, key = self._primary_key(table)
        alterations = _column_alterations(present.types if present else {}, definition.types)
        if key and key != definition.key:
            freed = [f"alter column {sql.name(name)} drop not null" for name in key]
            alterations = [f"drop constraint {sql.name(constraint)}", *freed, *alterations]
        self.execute(*(f"alter table {table} {alteration}" for alteration in alterations))
        self._copy(f"{table} ({sql.names(definition.types)})", change.rows())
        if key != definition.key:
            self.execute(f"alter table {table} add primary key ({sql.names(definition.key)})")
        comments = {f"column {table}.{sql.name(name)}": text for name, text in definition.column_comments.items()}
        for subject, text in {f"table {table}": definition.comment, **comments}.items():
            self.execute(f"comment on {subject} is {self.literal(text)}")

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
                self.execute(f"drop table {table}")
        except psycopg.errors.DependentObjectsStillExist:
            self.execute(f"delete from {table}")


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
