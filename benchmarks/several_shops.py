"""Five shops of 1,000 orders beside one of 5,000. They may take 1.5 times as long."""

from collections import defaultdict
from pathlib import Path
from random import Random

import duckdb
from support.mariadb import Database, MariaDB

from benchmarks import shops, trading
from benchmarks.measuring import REPEATS, Cost, medians, show, starloom, workspace

ORDERS, SHOPS, TARGET = 5000, 5, 1.5
CONFIRMED = "select count(*), sum(total) from oc_order where order_status_id in (5, 11) and order_id != 2500"
"""Order 2500 is the demo's impossible one."""
PUBLISHED = "select count(*), sum(total_stored) from marts.fct_orders where order_status_id in (5, 11) and shop = ?"


def _runs(server: MariaDB, home: Path, databases: dict[str, Database], chance: Random) -> dict[str, Cost]:
    workspace(home, sources={name: {"kind": "opencart", "url": each.url()} for name, each in databases.items()})
    costs = {"first run": starloom(server, home, "run"), "nothing changed": starloom(server, home, "run")}
    for database in list(databases.values()) * (SHOPS // len(databases)):
        trading.change_one_order(database, chance, among=100)
    costs["five orders changed, one in each shop"] = starloom(server, home, "run")
    with duckdb.connect(home / "warehouse.duckdb", read_only=True) as db:
        for name, database in databases.items():
            assert db.execute(PUBLISHED, [name]).fetchall() == database.sql(CONFIRMED), name
    return costs


def compare(server: MariaDB, folder: Path) -> None:
    one = {"opencart": shops.new_shop(server, "one_of_one", ORDERS)}
    # Shops of one size would have the very same rows, and be taken for one.
    five = {f"shop{n}": shops.new_shop(server, f"one_of_five_{n}", ORDERS // SHOPS + n - 2) for n in range(SHOPS)}
    chance, costs = Random(5), defaultdict(list)
    for repeat in range(REPEATS):
        for databases in (one, five):
            for case, cost in _runs(server, folder / f"{len(databases)}-{repeat}", databases, chance).items():
                costs[case, len(databases)].append(cost)

    rows = []
    for case in dict.fromkeys(case for case, _ in costs):
        alone, together = medians(costs[case, 1]), medians(costs[case, SHOPS])
        ratio = together.wall / alone.wall
        verdict = "met" if ratio <= TARGET else "missed"
        rows.append((case, alone.wall, together.wall, ratio, verdict, together.client_cpu / alone.client_cpu))
    show(
        f"{SHOPS} shops of {ORDERS // SHOPS:,} orders beside one of {ORDERS:,}, median of {REPEATS}.",
        ("case", "one shop, s", "five shops, s", "ratio", f"at most {TARGET}", "ratio of client CPU"),
        rows,
    )
