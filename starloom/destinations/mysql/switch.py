"""Changes several MySQL tables at once, so that readers see all of them old or all of them new.

Rows change in one transaction. But MySQL commits at each CREATE, ALTER or DROP. So where a table is new, gone or has
other columns, each table that changes is written beside its place, and one RENAME switches them all. Views and grants
go by name, and so outlast that.
"""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

import pymysql
from more_itertools import constrained_batches, flatten

from starloom.destinations.base import LOCK_SECONDS, SCRATCH_PREFIX, Copy, Destination, Table, Upload
from starloom.destinations.mysql.session import SQL, table_definition

INDEX = re.compile(r"^  ((?:FULLTEXT )?KEY .*?),?$", re.MULTILINE)
"""Matches an index that is not unique, in what SHOW CREATE TABLE gives."""
BYTES_PER_INSERT = 2**20
COMMENT_CHARACTERS = 1024
BEYOND_UTF8MB3 = re.compile("[\U00010000-\U0010ffff]")
"""Matches the characters that a comment cannot hold."""


def switch_tables(server: Destination, changes: Sequence[Copy | Upload], dropped: Sequence[Table]) -> None:
    """Makes the changes and drops those tables, all or none."""
    server.execute(f"set session lock_wait_timeout = {LOCK_SECONDS}")
    schemas = {schema for schema, _ in (*(change.table for change in changes), *dropped)}
    for schema in schemas:
        server.prepare_schema(schema)
    _drop_scratch_tables(server, schemas)
    if dropped or any(_is_redefined(server, change) for change in changes if change.is_whole):
        _switch_by_rename(server, changes, dropped)
    else:
        server.execute("begin")
        for change in changes:
            if change.is_whole:
                server.execute(f"delete from {server.name(*change.table)}")
            _write_rows(server, change, change.table)
        server.execute("commit")
    _drop_scratch_tables(server, schemas)


def _switch_by_rename(server: Destination, changes: Sequence[Copy | Upload], dropped: Sequence[Table]) -> None:
    leaving = [table for table in (*(change.table for change in changes), *dropped) if server.kind(table)]
    renames = [(table, _scratch(table, f"old_{number}")) for number, table in enumerate(leaving)]
    for number, change in enumerate(changes):
        staged = _scratch(change.table, f"new_{number}")
        _stage(server, change, staged)
        renames.append((staged, change.table))
    if clauses := [f"{server.name(*old)} to {server.name(*new)}" for old, new in renames]:
        server.execute(f"rename table {', '.join(clauses)}")


def _stage(server: Destination, change: Copy | Upload, staged: Table) -> None:
    """Makes the table as it is to be, under another name. It keeps the indexes that a user has added."""
    _create(server, change, staged)
    for model in (change.source, change.table) if isinstance(change, Copy) else (change.table,):
        if server.kind(model) == "table":
            [(_, definition)] = server.execute(f"show create table {server.name(*model)}")
            for index in INDEX.findall(definition):
                # It may be there already, or be on a column that is gone.
                with suppress(pymysql.OperationalError):
                    server.execute(f"alter table {server.name(*staged)} add {index}")
    server.execute("begin")
    if not change.is_whole:
        server.execute(f"insert into {server.name(*staged)} select * from {server.name(*change.table)}")
    _write_rows(server, change, staged)
    server.execute("commit")


def _create(server: Destination, change: Copy | Upload, table: Table) -> None:
    """Makes an empty table with the columns that the change needs."""

    def comment(text: str) -> str:
        return f"comment {server.literal(BEYOND_UTF8MB3.sub('?', text))}"

    if isinstance(change, Copy):
        definition = f"{table_definition(server.execute)} as select * from {server.name(*change.source)} limit 0"
    else:
        wanted = change.definition
        columns = [
            f"{server.name(name)} {kind} {comment(wanted.column_comments[name][:COMMENT_CHARACTERS])}"
            for name, kind in wanted.types.items()
        ]
        definition = table_definition(server.execute, columns, ", ".join(map(server.name, wanted.key)))
        # The end of the table's comment has the mark of ownership.
        definition += " " + comment(wanted.comment[-COMMENT_CHARACTERS:])
    server.execute(f"drop table if exists {server.name(*table)}", f"create table {server.name(*table)} {definition}")


def _write_rows(server: Destination, change: Copy | Upload, table: Table) -> None:
    """Applies a change to a table, which is empty if the change is whole."""
    name = server.name(*table)
    if isinstance(change, Upload):
        key = ", ".join(map(server.name, change.definition.key))
        for keys in change.deleted_keys():
            server.execute(f"delete from {name} where ({key}) in ({','.join(keys)})")
        insert(server, name, change.rows())
        return
    source = f"({change.source_query})" if change.source_query else server.name(*change.source)
    if change.is_whole:
        server.execute(f"insert into {name} select * from {source} as fresh")
        return
    changed = f"({change.changed_keys}) as changed straight_join"
    same_key = " and ".join(f"kept.{column} <=> changed.{column}" for column in change.key)
    server.execute(
        f"use {server.name(table[0])}",
        f"delete kept from {changed} {name} as kept on {same_key}",
        f"insert into {name} select kept.* from {changed} {source} as kept on {same_key}",
    )


def insert(server: Destination, table: str, literals: Iterable[list[str]]) -> None:
    """Inserts batches of VALUES tuples, in statements of a size that any server takes. LOAD DATA is off in MySQL 8."""
    for rows in constrained_batches(flatten(literals), BYTES_PER_INSERT, strict=False):
        server.execute(f"insert into {table} values {','.join(rows)}")


def _is_redefined(server: Destination, change: Copy | Upload) -> bool:
    """Whether the table is not there as the change needs it. The server spells out both, from a trial table."""
    if server.kind(change.table) != "table":
        return True
    _create(server, change, trial := _scratch(change.table, "trial"))
    wanted, present = (SQL["definition"].format(*map(server.literal, table)) for table in (trial, change.table))
    return server.execute(wanted) != server.execute(present)


def _scratch(beside: Table, name: str) -> Table:
    return beside[0], SCRATCH_PREFIX + name


def _drop_scratch_tables(server: Destination, schemas: Iterable[str]) -> None:
    """Drops what a switch has moved aside, and what one that was killed has left."""
    for schema in schemas:
        for name, kind in server.execute(server.listing(schema)):
            if name.startswith(SCRATCH_PREFIX):
                server.execute(f"drop {kind} if exists {server.name(schema, name)}")
