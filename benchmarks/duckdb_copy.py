"""A full copy by DuckDB's MySQL extension. Usage: duckdb_copy.py CONNECTION TABLE:COLUMN,COLUMN..."""

import sys
from importlib.resources import files
from pathlib import Path

import duckdb

connection, *tables = sys.argv[1:]
[extension] = Path(str(files("duckdb_extension_mysql_scanner"))).rglob("*.duckdb_extension")
with duckdb.connect("copy.duckdb") as db:
    db.execute(
        f"load '{extension}'; attach '{connection}' as shop (type mysql, read_only); create schema if not exists raw"
    )
    for table, _, columns in (entry.partition(":") for entry in tables):
        listed = ", ".join(f'"{column}"' for column in columns.split(","))
        db.execute(f"create or replace table raw.{table} as select {listed} from shop.{table}")
