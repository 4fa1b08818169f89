"""`starloom run` on a whole shop. Its main case is a trading day."""

import os
import time
from pathlib import Path
from random import Random
from statistics import median

import duckdb
from support.mariadb import PASSWORD, Database, MariaDB
from support.processes import wait_for
from support.server import serving
from support.trino import running_trino
from support.workspace import Driver

from benchmarks import shops, trading
from benchmarks.measuring import COSTS, CURRENT, REPEATS, Cost, medians, show, starloom, workspace

IN_THE_SHOP = "select count(*), sum(total), sum(order_status_id) from oc_order"
# An order that is not in fct_orders was never confirmed, or is a problem.
IN_THE_MARTS = """
select count(*), sum(total), sum(order_status_id) from (
    select total_stored as total, order_status_id from {0}marts.fct_orders
    union all
    select total, order_status_id from {0}raw.opencart__order
    where order_id in (select order_id from {0}marts.fct_unconfirmed_orders) or concat(order_id) in (
        select record from {0}audit.problems where table_name = 'order' and reason = 'impossible amount'
    )
) as orders"""
FIRST, ONE_ORDER, DAY = "first run", "one order changed", "a trading day"
SERVED = "a trading day by binlog under serve, from commit to publish"


def shop_workspace(home: Path, shop: Database, changes: str = "checksum", **config: object) -> Path:
    sources = {"opencart": {"url": shop.url("replica"), "changes": changes}, "rates": {"path": trading.RATES_FILE}}
    workspace(home, sources=sources, **config)
    if not (home / trading.RATES_FILE).exists():
        trading.start_rates(home)
    return home


def check(home: Path, shop: Database) -> None:
    """The published orders and their summary tie to the source, and the last day's orders have that day's rates."""
    with duckdb.connect(home / "warehouse.duckdb", read_only=True) as db:
        assert db.execute(IN_THE_MARTS.format("")).fetchall() == shop.sql(IN_THE_SHOP)
        confirmed = db.execute("select count(*) from marts.fct_orders").fetchall()
        assert db.execute("select sum(orders) from marts.daily_sales").fetchall() == confirmed
        assert db.execute("""
            select distinct eur_rate_origin, eur_rate_date = cast(ordered_at as date) from marts.fct_orders
            where currency_code != 'EUR' and cast(ordered_at as date) = (select max(date) from raw.rates__file)
        """).fetchall() == [("file", True)]


def _runs(server: MariaDB, shop: Database, home: Path, chance: Random) -> dict[str, Cost]:
    """The runs of a new workspace, each as a process of its own."""
    shop_workspace(home, shop)
    costs = {FIRST: starloom(server, home, "run"), "nothing changed": starloom(server, home, "run")}
    trading.change_one_order(shop, chance)
    costs[ONE_ORDER] = starloom(server, home, "run")
    trading.trading_day(shop, home, chance)
    costs[DAY] = starloom(server, home, "run")
    check(home, shop)
    return costs


def served_days(
    shop: Database, home: Path, chance: Random, new_orders: int = trading.NEW_ORDERS, program: Path = CURRENT
) -> float:
    """The median seconds from a trading day's commit to its publish, in a workspace that has had its first run."""
    shop_workspace(home, shop, "binlog")
    published, seconds = home / "warehouse.duckdb", []
    with serving(Driver(home), program=program) as client:

        def runs_ended() -> float:
            lines = client.get("/metrics").text.splitlines()
            return sum(float(line.split()[-1]) for line in lines if line.startswith("starloom_runs_total"))

        wait_for(runs_ended, 600)
        for _ in range(REPEATS + 1):
            file_before, ended_before = published.stat().st_ino, runs_ended()
            trading.trading_day(shop, home, chance, new_orders)
            started = time.perf_counter()
            wait_for(lambda file_before=file_before: published.stat().st_ino != file_before, 600)
            seconds.append(time.perf_counter() - started)
            wait_for(lambda ended_before=ended_before: runs_ended() > ended_before)
            check(home, shop)
    # The first of them includes reading the dbt project.
    return median(seconds[1:])


def _show_runs(title: str, costs: dict[str, Cost], served: float | None = None) -> None:
    first = next(iter(costs.values()))
    rows = [(case, cost, cost.wall / first.wall) for case, cost in costs.items()]
    served_rows = [(SERVED, f"{served:.2f} | | |", served / first.wall)] if served else []
    show(title, ("case", *COSTS, "wall over the first"), rows + served_rows)


def on_duckdb(server: MariaDB, folder: Path) -> None:
    shop, chance = shops.shop(server), Random(2)
    homes = [folder / str(repeat) for repeat in range(min(REPEATS, 3))]
    runs = [_runs(server, shop, home, chance) for home in homes]
    costs = {case: medians(each[case] for each in runs) for case in runs[0]}
    served = served_days(shop, homes[-1], chance)
    _show_runs(f"A whole shop of {shops.ORDERS:,} orders, median of {len(runs)}.", costs, served)
    print(f"\nA trading day over a run for one order: {costs[DAY].wall / costs[ONE_ORDER].wall:.2f}")


def at_ten_times_the_size(server: MariaDB, folder: Path) -> None:
    small, large, chance = shops.shop(server), shops.shop_times_ten(server), Random(4)
    small_first = starloom(server, shop_workspace(folder / "small", small), "run")
    small_served = served_days(small, folder / "small", chance)
    costs = _runs(server, large, folder / "large", chance)
    served = served_days(large, folder / "large", chance)
    _show_runs(f"A whole shop of {shops.ORDERS * 10:,} orders, once each.", costs, served)
    sizes = [(FIRST, small_first.wall, costs[FIRST].wall), (SERVED, small_served, served)]
    show(
        "Ten times the orders.",
        ("case", f"{shops.ORDERS:,}, s", f"{shops.ORDERS * 10:,}, s", "ratio"),
        [(case, before, after, after / before) for case, before, after in sizes],
    )


def empty_warehouse_on(server: MariaDB) -> None:
    """Readies the server for `target: mysql`, in schemas whose names start with bench."""
    for layer in ("raw", "staging", "intermediate", "marts", "audit", "state", "build_marts", "build_audit"):
        server.root.sql(f"drop schema if exists bench_{layer}")
    server.root.sql(f"grant all on `bench%`.* to bench@'127.0.0.1' identified by '{PASSWORD}'")
    settings = {"PORT": str(server.port), "USER": "bench", "PASSWORD": PASSWORD, "SCHEMA": "bench"}
    os.environ.update({f"STARLOOM_MYSQL_{name}": value for name, value in settings.items()})


def on_mysql(server: MariaDB, folder: Path) -> None:
    shop, chance = shops.shop(server), Random(3)
    empty_warehouse_on(server)
    home = shop_workspace(folder, shop, target="mysql")
    costs = {FIRST: starloom(server, home, "run")}
    shops.change_orders(shop, chance)
    costs["1,000 changed orders"] = starloom(server, home, "run")
    trading.trading_day(shop, home, chance)
    costs[DAY] = starloom(server, home, "run")
    assert shop.sql(IN_THE_MARTS.format("bench_")) == shop.sql(IN_THE_SHOP)
    _show_runs(f"target: mysql, {shops.ORDERS:,} orders, once each.", costs)


def on_trino(server: MariaDB, folder: Path) -> None:
    shop = shops.shop(server)

    def load(target: str) -> Cost:
        return starloom(server, shop_workspace(folder / target, shop, target=target), "load")

    # Before the cluster starts, since its compiler threads would slow this one down.
    costs = {"duckdb": load("duckdb")}
    with running_trino(folder) as cluster:
        os.environ.update(cluster.environment("bench"))
        costs["trino"] = load("trino")
        assert cluster.sql(IN_THE_SHOP.replace("oc_order", "bench_raw.opencart__order")) == shop.sql(IN_THE_SHOP)
    _show_runs(f"The first load of {shops.ORDERS:,} orders, once each, on a cluster that has just started.", costs)
