"""The same load in dlt, as its docs advise for speed. Usage: dlt_load.py URL COLUMN..."""

import os
import sys

os.environ["RUNTIME__DLTHUB_TELEMETRY"] = "false"

import dlt
from dlt.sources.sql_database import sql_table

url, *columns = sys.argv[1:]
orders = sql_table(
    credentials=url.replace("mysql://", "mysql+pymysql://"),
    table="oc_order",
    included_columns=columns,
    incremental=dlt.sources.incremental("date_modified"),
    backend="connectorx",
    backend_kwargs={"conn": url},
)
pipeline = dlt.pipeline(
    "shop", pipelines_dir="state", destination=dlt.destinations.duckdb("dlt.duckdb"), dataset_name="raw"
)
pipeline.run(orders, write_disposition="merge", primary_key="order_id")
