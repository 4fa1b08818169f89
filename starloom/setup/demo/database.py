"""Writes made-up tables to SQLite or MariaDB."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa

BATCH_ROWS = 10_000


class Database:
    """A connection that inserts rows in batches."""

    def __init__(self, engine: sa.Engine) -> None:
        self.connection = engine.raw_connection()
        self.cursor = self.connection.cursor()
        self.placeholder = "?" if engine.dialect.name == "sqlite" else "%s"
        self.pending: dict[str, list[tuple[object, ...]]] = {}

    def run_script(self, path: Path) -> None:
        """Runs a SQL file, in which each statement ends a line with its semicolon."""
        for statement in path.read_text("utf-8").split(";\n")[:-1]:
            self.cursor.execute(statement)

    def rows(self, query: str) -> list[Any]:
        self.cursor.execute(query)
        return list(self.cursor.fetchall())

    def add(self, table: str, *row: object) -> None:
        rows = self.pending.setdefault(table, [])
        rows.append(row)
        if len(rows) >= BATCH_ROWS:
            self.flush()

    def flush(self) -> None:
        """Inserts the pending rows of every table, and commits."""
        for table, rows in self.pending.items():
            placeholders = ", ".join([self.placeholder] * len(rows[0]))
            self.cursor.executemany(f"insert into `{table}` values ({placeholders})", rows)
        self.pending = {}
        self.connection.commit()


@contextmanager
def filling(target: str | Path) -> Iterator[Database]:
    """Opens a database for writing, and flushes it at the end.

    `target` is the URL of an empty database, or the path of a SQLite file to write anew.
    """
    if isinstance(target, Path):
        target.unlink(missing_ok=True)
    url = sa.URL.create("sqlite", database=str(target)) if isinstance(target, Path) else target
    engine = sa.create_engine(url, poolclass=sa.NullPool)
    database = Database(engine)
    with closing(database.connection):
        yield database
        database.flush()


def amount(cents: int) -> str:
    """Cents as decimal text: -1250 gives -12.50."""
    sign = "-" if cents < 0 else ""
    whole, fraction = divmod(abs(cents), 100)
    return f"{sign}{whole}.{fraction:02}"
