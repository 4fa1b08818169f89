"""Writes made-up tables to SQLite or MariaDB."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import sqlalchemy as sa

ROWS_AT_ONCE = 10_000

Row = tuple[object, ...]


class Database:
    def __init__(self, engine: sa.Engine) -> None:
        self.connection = engine.raw_connection()
        self.cursor = self.connection.cursor()
        self.placeholder = "?" if engine.dialect.name == "sqlite" else "%s"
        self.waiting: dict[str, list[Row]] = {}

    def create(self, table: str, columns: str, rows: Iterable[Row] = ()) -> None:
        self.cursor.execute(f"create table `{table}` ({columns})")
        for row in rows:
            self.add(table, *row)

    def add(self, table: str, *row: object) -> None:
        rows = self.waiting.setdefault(table, [])
        rows.append(row)
        if len(rows) >= ROWS_AT_ONCE:
            self.flush()

    def flush(self) -> None:
        for table, rows in self.waiting.items():
            places = ", ".join([self.placeholder] * len(rows[0]))
            self.cursor.executemany(f"insert into `{table}` values ({places})", rows)
        self.waiting = {}
        self.connection.commit()


@contextmanager
def filling(target: str | Path) -> Iterator[Database]:
    """`target` is the URL of an empty database, or the path of a SQLite file to write anew."""
    url = sa.URL.create("sqlite", database=str(target)) if isinstance(target, Path) else target
    engine = sa.create_engine(url, poolclass=sa.NullPool)
    database = Database(engine)
    with closing(database.connection):
        yield database
        database.flush()


def amount(cents: int) -> str:
    return f"{'-' if cents < 0 else ''}{abs(cents) // 100}.{abs(cents) % 100:02}"
