"""`starloom report` for 10 years and 20 stores, beside release 0.2.0."""

from pathlib import Path

import duckdb
from support.mariadb import Database, MariaDB

from benchmarks import shops
from benchmarks.measuring import CURRENT, RELEASE, REPEATS, measure, medians, show, workspace

ORDERS, YEARS, STORES = 50_000, 10, 20
PROGRAMS = {"release": RELEASE, "current": CURRENT}
LAST_MONTH = "select round(sum(revenue)) from marts.fct_orders where strftime(ordered_at, '%Y-%m') = '2025-12'"
DATES = {
    "order": ("date_added", "date_modified"),
    "order_history": ("date_added",),
    "return": ("date_added", "date_modified"),
}


def _ten_years(server: MariaDB) -> Database:
    """The demo's shop, which has two years and two stores, with its orders spread over more."""
    shop = shops.new_shop(server, "ten_years", ORDERS)
    for table, columns in DATES.items():
        earlier = (f"{name} = {name} - interval order_id % {YEARS // 2} * 2 year" for name in columns)
        shop.sql(f"update oc_{table} set {', '.join(earlier)}")
    shop.sql(f"update oc_order set store_id = order_id div {YEARS} % {STORES}")
    return shop


def compare(server: MariaDB, folder: Path) -> None:
    sources = {"opencart": {"url": _ten_years(server).url()}}
    homes = {workspace(folder / name, sources=sources): program for name, program in PROGRAMS.items()}
    for home, program in homes.items():
        measure(server, home, program, "run")
    costs = [[measure(server, home, program, "report") for home, program in homes.items()] for _ in range(REPEATS)]
    for home in homes:
        with duckdb.connect(home / "warehouse.duckdb", read_only=True) as db:
            [(revenue,)] = db.execute(LAST_MONTH).fetchall()
        assert f"€{revenue:,}" in (home / "report.html").read_text().partition("</main>")[0]

    then, now = map(medians, zip(*costs, strict=True))
    figures = {
        "wall, s": (then.wall, now.wall),
        "CPU, s": (then.client_cpu, now.client_cpu),
        "peak MB": (then.peak_mb, now.peak_mb),
        "the file, MB": tuple((home / "report.html").stat().st_size / 1e6 for home in homes),
    }
    show(
        f"The report of {ORDERS:,} orders in {YEARS} years and {STORES} stores. Median of {REPEATS}.",
        ("", "0.2.0", "now", "ratio"),
        [(name, old, new, new / old) for name, (old, new) in figures.items()],
    )
