"""`starloom load` and dlt, in turn, on one order table."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from random import Random

import duckdb
from support.loader import CATALOG
from support.mariadb import Database, MariaDB

from benchmarks import shops
from benchmarks.measuring import COSTS, FOLDER, REPEATS, Cost, measure, medians, show, starloom, workspace

COLUMNS = [column.source_name for column in CATALOG["opencart"].tables[0].columns]
FINGERPRINT = (
    "select count(*), sum(total * (order_id % 97)), sum(order_status_id * order_id), max(date_modified) from {}"
)
FIRST, CHANGED, SAME = "first load", f"{shops.CHANGES:,} changes", "no change"


@dataclass(frozen=True)
class Tool:
    load: Callable[[], Cost]
    file: Path
    table: str

    def rows(self, query: str) -> list[tuple[object, ...]]:
        with duckdb.connect(self.file, read_only=True) as db:
            return db.execute(query.format(self.table)).fetchall()


def tools(server: MariaDB, orders: Database, folder: Path) -> dict[str, Tool]:
    def ours(changes: str) -> Tool:
        home = workspace(folder / changes, sources={"opencart": {"url": orders.url("replica"), "changes": changes}})
        return Tool(lambda: starloom(server, home, "load"), home / ".starloom/warehouse.duckdb", "raw.opencart__order")

    (home := folder / "dlt").mkdir(parents=True)
    command = (FOLDER / "dlt/bin/python", Path(__file__).with_name("dlt_load.py"), orders.url("replica"), *COLUMNS)
    theirs = Tool(lambda: measure(server, home, *command), home / "dlt.duckdb", "raw.oc_order")
    return {"dlt": theirs, **{changes: ours(changes) for changes in ("checksum", "watermark", "binlog")}}


def compare(server: MariaDB, folder: Path) -> None:
    shop = shops.shop(server)
    server.root.sql(
        f"drop schema if exists orders; create schema orders; create table orders.oc_order like {shop.name}.oc_order;"
        f"insert into orders.oc_order select * from {shop.name}.oc_order"
    )
    orders, chance = Database(server.port, "orders"), Random(1)
    client = ("mariadb", "--no-defaults", "--quick", "-h127.0.0.1", f"-P{server.port}", "-uroot", "-e")
    costs: dict[tuple[str, str], list[Cost]] = defaultdict(list)
    for repeat in range(REPEATS):
        compared = tools(server, orders, folder / str(repeat))
        costs[FIRST, "the mariadb client"].append(
            measure(server, folder, *client, f"select {', '.join(COLUMNS)} from orders.oc_order")
        )
        for case in (FIRST, CHANGED, SAME):
            if case == CHANGED:
                shops.change_orders(orders, chance)
            for name, tool in compared.items():
                costs[case, name].append(tool.load())
                assert tool.rows(FINGERPRINT) == orders.sql(FINGERPRINT.format("oc_order")), (case, name)

    found = {key: medians(each) for key, each in costs.items()}
    rows = [
        (case, name, cost, cost.wall / found[case, "dlt"].wall, cost.peak_mb / found[case, "dlt"].peak_mb)
        for (case, name), cost in found.items()
    ]
    title = f"Loading {shops.ORDERS:,} orders, median of {REPEATS}. Each result was checked against the source."
    show(title, ("case", "tool", *COSTS, "wall over dlt", "memory over dlt"), rows)
    show(
        "Which changes the next load caught.",
        ("tool", "hard delete", "late commit", "update without a timestamp"),
        caught(orders, compared),
    )


def caught(orders: Database, compared: dict[str, Tool]) -> list[tuple[str, ...]]:
    [(latest,)] = orders.sql("select max(date_modified) from oc_order")
    with closing(orders.connect(autocommit=False)) as slow:
        slow.cursor().execute(
            f"update oc_order set total = -1, date_modified = '{latest}' + interval 1 second where order_id = 2"
        )
        orders.sql(f"update oc_order set date_modified = '{latest}' + interval 1 minute where order_id = 4")
        for tool in compared.values():
            tool.load()
        slow.commit()
    orders.sql("delete from oc_order where order_id = 1; update oc_order set total = -1 where order_id = 3")
    rows = []
    for name, tool in compared.items():
        tool.load()
        totals = dict(tool.rows("select order_id, total from {} where order_id <= 3"))
        rows.append((name, *("yes" if seen else "no" for seen in (1 not in totals, totals[2] == -1, totals[3] == -1))))
    return rows
