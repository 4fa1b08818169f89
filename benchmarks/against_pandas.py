"""`starloom add`, `starloom load` and a load through pandas, in turn, on the same file."""

import os
import shutil
import sys
from collections import defaultdict
from pathlib import Path

import duckdb
from support.mariadb import MariaDB
from support.workspace import BIN

from benchmarks import sheets
from benchmarks.measuring import REPEATS, Cost, measure, medians, show, workspace

SIZES = [int(rows) for rows in os.environ.get("ROWS", "10000 100000 1000000").split()]
MAIN_FILES = [(file, rows) for file in ("sales.xlsx", "streamed.xlsx", "sales.csv") for rows in SIZES]
OTHER_FORMATS = ("sales.xls", "sales.ods", "sales.html", "sales.parquet", "mt940.sta", "camt.xml")
OTHER_FILES = [*((file, 20_000) for file in OTHER_FORMATS), ("wide.csv", 100)]
STATEMENTS = ("mt940.sta", "camt.xml")


def compare(server: MariaDB, folder: Path, files: list[tuple[str, int]] = MAIN_FILES) -> None:
    show(
        f"Files: seconds, median of {REPEATS}. The rows and the exact sum of each load were checked.",
        ("file", "rows", "pandas", "load", "add", "load over pandas", "add over load", "load's CPU", "load's peak MB"),
        (_figures(server, folder, file, rows) for file, rows in files),
    )


def compare_other_formats(server: MariaDB, folder: Path) -> None:
    compare(server, folder, OTHER_FILES)


def _figures(server: MariaDB, folder: Path, file: str, rows: int) -> tuple[object, ...]:
    path, expected = sheets.sample(file, rows), [(rows, sum(sale[-1] for sale in sheets.sales(rows)))]
    source, table = ("bank", "transactions") if file in STATEMENTS else ("own", path.stem)
    costs: dict[str, list[Cost]] = defaultdict(list)
    for _ in range(REPEATS):
        shutil.rmtree(folder / "home", ignore_errors=True)
        shutil.copy(path, home := workspace(folder / "home", sources={}))
        costs["add"].append(measure(server, home, BIN / "starloom", "add", source, file))
        costs["load"].append(measure(server, home, BIN / "starloom", "load"))
        with duckdb.connect(home / ".starloom/warehouse.duckdb", read_only=True) as db:
            assert db.sql(f"select count(*), sum(amount) from raw.{source}__{table}").fetchall() == expected
            assert not db.sql("from raw._problems").fetchall()
        if file not in STATEMENTS:
            costs["pandas"].append(
                measure(server, home, sys.executable, Path(__file__).with_name("pandas_load.py"), file)
            )
    add, load = medians(costs["add"]), medians(costs["load"])
    pandas = medians(costs["pandas"]).wall if costs["pandas"] else ""
    ratios = pandas and load.wall / pandas, add.wall / load.wall
    return file, f"{rows:,}", pandas, load.wall, add.wall, *ratios, load.client_cpu, round(load.peak_mb)
