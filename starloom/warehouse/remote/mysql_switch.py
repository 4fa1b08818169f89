"""Changes several MySQL tables at once, so that readers see all of them old or all of them new.

Rows change in one transaction. But MySQL commits at each CREATE, ALTER or DROP. So where a table is new, gone or has
other columns, each table that changes is written beside its place, and one RENAME switches them all. Views and grants
go by name, and so outlast that.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import pymysql

from starloom.warehouse.remote.destination import LOCK_SECONDS, SCRATCH_PREFIX
from starloom.warehouse.remote.mysql_connection import Cursor, quoted

INDEX = re.compile(r"^  ((?:FULLTEXT )?KEY .*?),?$", re.MULTILINE)
"""Matches an index that is not unique, in what SHOW CREATE TABLE gives."""

Table = tuple[str, str]
"""A schema, and a name in it."""


@dataclass(frozen=True)
class TableChange:
    table: Table
    definition: str
    """What follows the name in the CREATE TABLE that makes it, empty."""
    statements: Callable[[str], Iterable[str]]
    """Gives the statements that write the rows, for a table's name in SQL."""
    is_whole: bool
    """Whether they expect an empty table. Otherwise they change the present rows, whose columns stay."""
    indexed_like: Table | None = None


def switch_tables(cursor: Cursor, changes: Sequence[TableChange], dropped: Sequence[Table]) -> None:
    """Makes the changes and drops those tables, all or none."""
    cursor.execute(f"set session lock_wait_timeout = {LOCK_SECONDS}")
    schemas = {schema for schema, _ in (*(change.table for change in changes), *dropped)}
    for schema in schemas:
        cursor.create_schema(schema)
    _drop_scratch_tables(cursor, schemas)
    if dropped or any(_is_redefined(cursor, change) for change in changes if change.is_whole):
        _switch_by_rename(cursor, changes, dropped)
    else:
        _change_in_place(cursor, changes)
    _drop_scratch_tables(cursor, schemas)


def _change_in_place(cursor: Cursor, changes: Sequence[TableChange]) -> None:
    cursor.execute("begin")
    for change in changes:
        table = quoted(*change.table)
        cursor.execute(f"use {quoted(change.table[0])}")
        if change.is_whole:
            cursor.execute(f"delete from {table}")
        cursor.run(change.statements(table))
    cursor.execute("commit")


def _switch_by_rename(cursor: Cursor, changes: Sequence[TableChange], dropped: Sequence[Table]) -> None:
    leaving = [table for table in (*(change.table for change in changes), *dropped) if _kind(cursor, table)]
    renames = [(table, _scratch(table, f"old_{number}")) for number, table in enumerate(leaving)]
    for number, change in enumerate(changes):
        staged = _scratch(change.table, f"new_{number}")
        _stage(cursor, change, quoted(*staged))
        renames.append((staged, change.table))
    if renames:
        cursor.execute("rename table " + ", ".join(f"{quoted(*old)} to {quoted(*new)}" for old, new in renames))


def _stage(cursor: Cursor, change: TableChange, staged: str) -> None:
    """Makes the table as it is to be, under another name. It keeps the indexes that a user has added."""
    cursor.run([f"use {quoted(change.table[0])}", f"create table {staged} {change.definition}"])
    for model in (change.indexed_like, change.table):
        if model and _kind(cursor, model) == "table":
            [(_, definition)] = cursor.fetch(f"show create table {quoted(*model)}")
            for index in INDEX.findall(definition):
                # It may be there already, or be on a column that is gone.
                with suppress(pymysql.OperationalError):
                    cursor.execute(f"alter table {staged} add {index}")
    cursor.execute("begin")
    if not change.is_whole:
        cursor.execute(f"insert into {staged} select * from {quoted(*change.table)}")
    cursor.run(change.statements(staged))
    cursor.execute("commit")


def _is_redefined(cursor: Cursor, change: TableChange) -> bool:
    """Whether the table is not there as its definition has it. The server spells out both, from a trial table."""
    if _kind(cursor, change.table) != "table":
        return True
    trial = _scratch(change.table, "trial")
    cursor.run([f"drop table if exists {quoted(*trial)}", f"create table {quoted(*trial)} {change.definition}"])
    return _described(cursor, trial) != _described(cursor, change.table)


def _described(cursor: Cursor, table: Table) -> list[Any]:
    where = "where table_schema = %s and table_name = %s"
    columns = "column_name, column_type, collation_name, is_nullable, column_key = 'PRI', column_comment"
    return [
        *cursor.fetch(f"select engine, table_comment from information_schema.tables {where}", table),
        *cursor.fetch(f"select {columns} from information_schema.columns {where} order by ordinal_position", table),
    ]


def _kind(cursor: Cursor, table: Table) -> str | None:
    query = "select table_type from information_schema.tables where table_schema = %s and table_name = %s"
    return next(("view" if kind == "VIEW" else "table" for (kind,) in cursor.fetch(query, table)), None)


def _scratch(beside: Table, name: str) -> Table:
    return beside[0], SCRATCH_PREFIX + name


def _drop_scratch_tables(cursor: Cursor, schemas: Iterable[str]) -> None:
    """Drops what a switch has moved aside, and what one that was killed has left."""
    for schema in schemas:
        for name, kind in cursor.fetch(f"show full tables from {quoted(schema)}"):
            if name.startswith(SCRATCH_PREFIX):
                cursor.execute(f"drop {'view' if kind == 'VIEW' else 'table'} if exists {quoted(schema, name)}")
