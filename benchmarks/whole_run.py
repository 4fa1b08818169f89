"""`starloom run` on a whole shop."""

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

from benchmarks import shops
from benchmarks.measuring import COSTS, REPEATS, Cost, medians, show, starloom, workspace

CONFIRMED = "select count(*), sum(total), sum(order_status_id) from oc_order where order_status_id > 0"
IN_THE_MART = "select count(*), sum(total_stored), sum(order_status_id) from {}marts.fct_orders"


def _sources(shop: Database, changes: str = "checksum") -> dict[str, object]:
    return {"opencart": {"url": shop.url("replica"), "changes": changes}}


def _published(folder: Path) -> list[tuple[object, ...]]:
    with duckdb.connect(folder / "warehouse.duckdb", read_only=True) as db:
        return db.execute(IN_THE_MART.format("")).fetchall()


def _over_the_first(title: str, costs: dict[str, Cost]) -> None:
    first = next(iter(costs.values()))
    show(
        title,
        ("case", *COSTS, "wall over the first"),
        [(case, cost, cost.wall / first.wall) for case, cost in costs.items()],
    )


def _three_runs(server: MariaDB, shop: Database, home: Path, chance: Random) -> dict[str, Cost]:
    workspace(home, sources=_sources(shop))
    costs = {"first run": starloom(server, home, "run"), "no change": starloom(server, home, "run")}
    shops.change_orders(shop, chance)
    costs["1,000 changed orders"] = starloom(server, home, "run")
    assert _published(home) == shop.sql(CONFIRMED)
    return costs


def on_duckdb(server: MariaDB, folder: Path) -> None:
    shop, chance, home = shops.shop(server), Random(2), folder / "0"
    runs = [_three_runs(server, shop, folder / str(repeat), chance) for repeat in reversed(range(min(REPEATS, 3)))]
    costs = {case: medians(each[case] for each in runs) for case in runs[0]}
    _over_the_first(f"A whole shop of {shops.ORDERS:,} orders, median of {len(runs)}.", costs)

    workspace(home, sources=_sources(shop, "binlog"))
    published, seconds = home / "warehouse.duckdb", []
    with serving(Driver(home)) as client:
        wait_for(lambda: 'command="follow",status="unchanged"' in client.get("/metrics").text, 600)
        for _ in range(REPEATS + 1):
            before = published.stat().st_ino
            shops.change_orders(shop, chance, together=True)
            started = time.perf_counter()
            wait_for(lambda before=before: published.stat().st_ino != before, 600)
            seconds.append(time.perf_counter() - started)
            assert _published(home) == shop.sql(CONFIRMED)
            time.sleep(1)
    # The first of them includes dbt's start.
    latency = median(seconds[1:])
    show(
        "By binlog under serve.",
        ("case", "commit to publish, s", "over the first run"),
        [("1,000 changed orders", latency, latency / costs["first run"].wall)],
    )


def at_ten_times_the_size(server: MariaDB, folder: Path) -> None:
    small, large = shops.shop(server), shops.shop_times_ten(server)
    home = workspace(folder / "small", sources=_sources(small))
    costs = {f"{shops.ORDERS:,} orders, first run": starloom(server, home, "run")}
    assert _published(home) == small.sql(CONFIRMED)
    for case, cost in _three_runs(server, large, folder / "large", Random(4)).items():
        costs[f"{shops.ORDERS * 10:,} orders, {case}"] = cost
    _over_the_first("Two sizes, once each.", costs)


def on_mysql(server: MariaDB, folder: Path) -> None:
    shop = shops.shop(server)
    for layer in ("raw", "staging", "intermediate", "marts", "audit"):
        server.root.sql(f"drop schema if exists bench_{layer}")
    server.root.sql(f"grant all on `bench%`.* to bench@'127.0.0.1' identified by '{PASSWORD}'")
    settings = {"PORT": str(server.port), "USER": "bench", "PASSWORD": PASSWORD, "SCHEMA": "bench"}
    os.environ.update({f"STARLOOM_MYSQL_{name}": value for name, value in settings.items()})
    home = workspace(folder, sources=_sources(shop), target="mysql")
    costs = {"first run": starloom(server, home, "run")}
    shops.change_orders(shop, Random(3))
    costs["1,000 changed orders"] = starloom(server, home, "run")
    assert shop.sql(IN_THE_MART.format("bench_")) == shop.sql(CONFIRMED)
    _over_the_first(f"target: mysql, {shops.ORDERS:,} orders, once each.", costs)


def on_trino(server: MariaDB, folder: Path) -> None:
    shop = shops.shop(server)

    def load(target: str) -> Cost:
        return starloom(server, workspace(folder / target, sources=_sources(shop), target=target), "load")

    # Before the cluster starts, since its compiler threads would slow this one down.
    costs = {"duckdb": load("duckdb")}
    with running_trino(folder) as cluster:
        os.environ.update(cluster.environment("bench"))
        costs["trino"] = load("trino")
        assert cluster.sql(CONFIRMED.replace("oc_order", "bench_raw.opencart__order")) == shop.sql(CONFIRMED)
    _over_the_first(f"The first load of {shops.ORDERS:,} orders, once each, on a cluster that has just started.", costs)
