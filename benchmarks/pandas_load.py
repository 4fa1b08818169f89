"""Loads a file into DuckDB through pandas, which checks nothing. Usage: pandas_load.py FILE"""

import sys

import duckdb
import pandas as pd

file = sys.argv[1]
if file.endswith(".csv"):
    frame = pd.read_csv(file)
elif file.endswith(".parquet"):
    frame = pd.read_parquet(file)
elif file.endswith(".html"):
    [frame] = pd.read_html(file, header=0)
else:
    frame = pd.read_excel(file, engine="calamine")
with duckdb.connect("pandas.duckdb") as db:
    db.execute("create table sales as from frame")
