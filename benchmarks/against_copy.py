"""`starloom load` and a full copy by DuckDB's MySQL extension, in turn, on the whole shop."""

from collections import defaultdict
from pathlib import Path

import duckdb
from support.loader import CATALOG
from support.mariadb import MariaDB

from benchmarks import shops
from benchmarks.measuring import COSTS, FOLDER, REPEATS, Cost, measure, medians, show, starloom, workspace

SUMS = {
    "order": "total * (order_id % 97)",
    "order_product": "total * quantity",
    "order_total": "value",
    "order_history": "order_status_id * order_id",
}
COPY = "a full copy by DuckDB's extension"


def compare(server: MariaDB, folder: Path) -> None:
    shop = shops.shop(server)
    present = shop.sql("select table_name, column_name from information_schema.columns where table_schema = schema()")
    # The copy takes the columns that Starloom takes, but for the email in place of its hash.
    copied = {
        name: [column.source_name for column in table.columns if (name, column.source_name) in present]
        for table in CATALOG["opencart"].tables
        if (name := f"oc_{table.source_name}") in dict(present)
    }
    tables = [f"{name}:{','.join(columns)}" for name, columns in copied.items()]
    copy = (FOLDER / "duckdb/bin/python", Path(__file__).with_name("duckdb_copy.py"))
    connection = f"host=127.0.0.1 port={server.port} user=root database={shop.name}"

    costs: dict[str, list[Cost]] = defaultdict(list)
    for repeat in range(REPEATS):
        home = workspace(folder / str(repeat), sources={"opencart": {"url": shop.url()}})
        costs[COPY].append(measure(server, home, *copy, connection, *tables))
        for case in ("a first load", "a load with no change"):
            costs[case].append(starloom(server, home, "load"))
        for file, prefix in (("copy.duckdb", "oc_"), (".starloom/warehouse.duckdb", "opencart__")):
            with duckdb.connect(home / file, read_only=True) as db:
                for table, amount in SUMS.items():
                    query = f"select count(*), sum({amount}) from "
                    assert db.sql(f"{query} raw.{prefix}{table}").fetchall() == shop.sql(f"{query} oc_{table}"), table

    found = {case: medians(each) for case, each in costs.items()}
    show(
        f"Loading a whole shop of {shops.ORDERS:,} orders, median of {REPEATS}. Each result was checked.",
        ("case", *COSTS, "wall over the copy"),
        [(case, cost, cost.wall / found[COPY].wall) for case, cost in found.items()],
    )
