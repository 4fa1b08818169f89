"""Runs the DuckDB scripts of a made-up source, and copies their rows to a database, a workbook or a text file."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import sqlalchemy as sa
from openpyxl import Workbook

BATCH_ROWS = 10_000
LIMITS = {"memory_limit": "1GB", "threads": "2"}


@contextmanager
def scratch_database() -> Iterator[duckdb.DuckDBPyConnection]:
    """A DuckDB that has the macros, and spills to disk what does not fit in its memory."""
    with TemporaryDirectory() as spill, duckdb.connect(config={"temp_directory": spill, **LIMITS}) as db:
        yield db.execute(Path(__file__).with_name("macros.sql").read_text("utf-8"))


@dataclass
class Generator:
    """An entry of `generated` in a demo.yml.

    Its scripts create tables in a schema named for the file, such as `a` for a.db, where later generators can read
    them. A database gets the rows of those that it has too. A workbook gets `sheet`, and a text file `lines`.
    """

    folder: Path
    file: str
    scripts: list[str]
    orders_per_record: int = 1
    """Its size is the demo's number of orders, divided by this."""
    tables: str = ""
    """For a database, the SQLite and MariaDB script that creates its tables. A semicolon ends each statement's line."""
    title: str = ""
    """For a workbook, the line above the header."""

    def write(self, db: duckdb.DuckDBPyConnection, size: int, target: Path | sa.URL) -> None:
        """`target` is a file to write anew, or an empty database."""
        schema = Path(self.file).stem
        db.execute(f"create schema {schema}; set search_path = '{schema},main'")
        db.execute(f"set variable size = {size}; set variable seed = '{schema}'")
        for script in self.scripts:
            db.execute((self.folder / script).read_text("utf-8"))

        if isinstance(target, sa.URL):
            self._fill_database(db, target)
        elif self.tables:
            target.unlink(missing_ok=True)
            self._fill_database(db, sa.URL.create("sqlite", database=str(target)))
        elif target.suffix == ".xlsx":
            book, sheet = Workbook(), db.sql("from sheet")
            for row in [(self.title,), tuple(sheet.columns), *sheet.fetchall()]:
                book.worksheets[0].append(row)
            book.save(target)
        else:
            lines = db.sql("from lines").fetchall()
            target.write_text("".join(f"{line}\n" for (line,) in lines), "utf-8", newline="\r\n")

    def _fill_database(self, db: duckdb.DuckDBPyConnection, url: sa.URL) -> None:
        placeholder = "?" if url.drivername == "sqlite" else "%s"
        generated = {name for (name,) in db.sql("show tables").fetchall()}
        with sa.create_engine(url, poolclass=sa.NullPool).connect() as connection:
            for statement in (self.folder / self.tables).read_text("utf-8").split(";\n")[:-1]:
                connection.exec_driver_sql(statement)
            connection.commit()
            for table in sorted(generated.intersection(sa.inspect(connection).get_table_names())):
                # As text, which both databases convert to the column's type. SQLite's driver takes no decimals.
                rows = db.sql(f"select cast(columns(*) as varchar) from {table}")
                insert = f"insert into `{table}` values ({', '.join([placeholder] * len(rows.columns))})"
                while batch := rows.fetchmany(BATCH_ROWS):
                    connection.exec_driver_sql(insert, batch)
                    connection.commit()
