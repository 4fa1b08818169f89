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


@contextmanager
def scratch_database() -> Iterator[duckdb.DuckDBPyConnection]:
    """A DuckDB that has the macros, and spills to disk what does not fit in its memory."""
    with TemporaryDirectory() as spill, duckdb.connect(config={"temp_directory": spill, "memory_limit": "1GB"}) as db:
        yield db.execute(Path(__file__).with_name("macros.sql").read_text("utf-8"))


@dataclass
class Generator:
    """An entry of `generated` in a demo.yml.

    The views that its scripts create are the rows to write, in their order. For a database, each view fills the table
    of its name. A workbook has the view `sheet`, and a text file the view `lines`.
    """

    folder: Path
    file: str
    scripts: list[str]
    orders_per_record: int = 1
    """Its size is the demo's number of orders, divided by this."""
    tables: str = ""
    """For a database, the SQLite and MariaDB script that creates its tables."""
    title: str = ""
    """For a workbook, the line above the header."""

    def write(self, db: duckdb.DuckDBPyConnection, size: int, target: Path | sa.URL) -> None:
        """`target` is a file or an empty database. Later scripts can read the views of a.db in the schema a."""
        schema = Path(self.file).stem
        db.execute(f"create schema {schema}; set search_path = '{schema},main'")
        db.execute(f"set variable size = {size}; set variable seed = '{schema}'")
        for script in self.scripts:
            db.execute((self.folder / script).read_text("utf-8"))
        views = db.execute("select view_name from duckdb_views() where schema_name = ? order by 1", [schema]).fetchall()
        rows = {name: db.sql(f"from {name}") for (name,) in views}
        if isinstance(target, sa.URL) or self.tables:
            _fill_database(target, (self.folder / self.tables).read_text("utf-8"), rows)
        elif target.suffix == ".xlsx":
            book = Workbook()
            for row in [(self.title,), rows["sheet"].columns, *rows["sheet"].fetchall()]:
                book.worksheets[0].append(row)
            book.save(target)
        else:
            target.write_text("".join(f"{line}\n" for (line,) in rows["lines"].fetchall()), "utf-8", newline="\r\n")


def _fill_database(target: Path | sa.URL, tables: str, rows: dict[str, duckdb.DuckDBPyRelation]) -> None:
    """In the script `tables`, each statement ends a line with its semicolon."""
    if isinstance(target, Path):
        target.unlink(missing_ok=True)
        target = sa.URL.create("sqlite", database=str(target))
    placeholder = "?" if target.drivername == "sqlite" else "%s"
    with sa.create_engine(target, poolclass=sa.NullPool).connect() as connection:
        for statement in tables.split(";\n")[:-1]:
            connection.exec_driver_sql(statement)
        for table, view in rows.items():
            insert = f"insert into `{table}` values ({', '.join([placeholder] * len(view.columns))})"
            # As text, which both databases convert to a column's type. SQLite's driver takes no decimals.
            texts = view.select("cast(columns(*) as varchar)")
            while batch := texts.fetchmany(BATCH_ROWS):
                connection.exec_driver_sql(insert, batch)
                connection.commit()
        connection.commit()
