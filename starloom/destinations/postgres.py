"""PostgreSQL, for an export. All of an export is one transaction, changes of columns too."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import psycopg
from psycopg.sql import Literal

from loaders import sql
from loaders.databases.connection import CONNECT_SECONDS
from loaders.urls import Url, must_require_tls
from starloom.common.errors import RunError
from starloom.destinations.base import LOCK_SECONDS, ExportDestination, PresentTable, Table, Upload
from starloom.destinations.rows import TYPES, Rows

SQL = sql.statements(Path(__file__).with_suffix(".sql"))
LONGEST_NAME_BYTES = 63


class Postgres(ExportDestination):
    title, driver_errors, types = "PostgreSQL", (psycopg.Error,), TYPES.postgres
    # information_schema lists only the schemas in which the user has rights.
    schemas_query = "select nspname from pg_namespace where nspname = {}"

    def __init__(self, url: Url) -> None:
        login = {"host": url.host, "port": url.port, "user": url.user, "password": url.password, "dbname": url.database}
        arguments: dict[str, Any] = {"connect_timeout": CONNECT_SECONDS, "keepalives_idle": 60}
        arguments |= {key: value for key, value in login.items() if value} | url.options | {"client_encoding": "utf8"}
        arguments |= {"sslmode": "require"} if must_require_tls(url) else {}
        # Without prepared statements, it also works through a pooler.
        self.connection = psycopg.connect(autocommit=True, prepare_threshold=None, **arguments)

    @classmethod
    def literal(cls, text: str) -> str:
        return Literal(text).as_string()

    def column_types(self, rows: Rows) -> dict[str, str]:
        """Long names are cut as PostgreSQL cuts them. Those that would then be alike end in a digest of the whole."""
        uses = Counter(map(_cut, rows.types))
        return {
            _cut(name, "" if uses[_cut(name)] == 1 else f"_{hashlib.sha256(name.encode()).hexdigest()[:8]}"): kind
            for name, kind in super().column_types(rows).items()
        }

    def describe(self, schema: str) -> dict[str, PresentTable]:
        rows = self.connection.execute(SQL["describe"], [schema])
        return {name: PresentTable(is_table, comment, types or {}) for name, is_table, comment, types in rows}

    def checksum(self, table: Table) -> str:
        return str(self.execute(SQL["checksum"].format(table=self.name(*table)))[0])

    def apply(self, changes: Sequence[Upload], dropped: Sequence[Table] = ()) -> None:
        if too_long := [name for change in changes for name in change.table if name != _cut(name)]:
            raise RunError("name_too_long_for_postgres", name=too_long[0], most=LONGEST_NAME_BYTES)
        present = {schema: self.describe(schema) for schema in {change.table[0] for change in changes}}
        with self.connection.transaction():
            self.execute(f"set local lock_timeout = '{LOCK_SECONDS}s'", "set local statement_timeout = 0")
            for schema in present:
                self.prepare_schema(schema)
            # ALTER keeps readers out until the commit, so the tables that can need it go last.
            for change in sorted(map(_with_cut_names, changes), key=lambda change: change.is_whole):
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
        self.execute(SQL["delete_changed_keys"].format(table=table, key=key))
        with self._keyed(table, change.definition.key):
            self._copy(f"{table} ({sql.names(change.definition.types)})", change.rows())

    def _send_whole(self, change: Upload, present: PresentTable | None) -> None:
        table, definition = self.name(*change.table), change.definition
        # After TRUNCATE, a reader whose transaction began earlier would see no rows.
        self.execute(f"delete from {table}" if present else f"create table {table} ()")
        with self._keyed(table, definition.key):
            alterations = _column_alterations(present.types if present else {}, definition.types)
            self.execute(*(f"alter table {table} {alteration}" for alteration in alterations))
            self._copy(f"{table} ({sql.names(definition.types)})", change.rows())
        comments = {f"column {table}.{sql.name(name)}": text for name, text in definition.column_comments.items()}
        for subject, text in {f"table {table}": definition.comment, **comments}.items():
            self.execute(f"comment on {subject} is {self.literal(text)}")

    @contextmanager
    def _keyed(self, table: str, wanted: tuple[str, ...]) -> Iterator[None]:
        """Wraps the writing of rows, after which the table has the wanted primary key.

        A user's view that groups by the present key depends on it. That key then stays while it tells the rows apart.
        """
        constraint, key = self.connection.execute(SQL["primary_key"], [table]).fetchone() or ("", [])
        is_due, refusal = tuple(key) != wanted, None
        if key and is_due:
            freed = "".join(f", alter column {sql.name(name)} drop not null" for name in key)
            try:
                with self.connection.transaction():
                    self.execute(f"alter table {table} drop constraint {sql.name(constraint)}{freed}")
            except psycopg.errors.DependentObjectsStillExist as error:
                is_due, refusal = False, error
        try:
            yield
        except psycopg.errors.UniqueViolation as error:
            raise refusal or error from None
        if is_due:
            self.execute(f"alter table {table} add primary key ({sql.names(wanted)})")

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


def _cut(name: str, ending: str = "") -> str:
    return name.encode()[: LONGEST_NAME_BYTES - len(ending)].decode(errors="ignore") + ending


def _with_cut_names(change: Upload) -> Upload:
    """The change, with its key and its comments under the names that `column_types` gave."""
    definition = change.definition
    names = dict(zip(definition.column_comments, definition.types, strict=True))
    comments = {names[name]: text for name, text in definition.column_comments.items()}
    key = tuple(names[name] for name in definition.key)
    return replace(change, definition=replace(definition, key=key, column_comments=comments))


def _column_alterations(present: dict[str, str], wanted: dict[str, str]) -> list[str]:
    """The clauses of ALTER TABLE that give an emptied table the wanted columns."""
    clauses = [f"drop column {sql.name(name)}" for name in present if name not in wanted]
    for name, kind in wanted.items():
        if name not in present:
            clauses.append(f"add column {sql.name(name)} {kind}")
        elif present[name] != kind:
            clauses.append(f"alter column {sql.name(name)} type {kind} using null")
    return clauses
