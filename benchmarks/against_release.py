"""`starloom run` beside release 0.2.0, in turn on the same shop. Both tools' results are checked against the source."""

import shutil
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import median

from support.mariadb import Database, MariaDB

from benchmarks import shops, trading
from benchmarks.measuring import CURRENT, RELEASE, REPEATS, measure, show
from benchmarks.whole_run import IN_THE_MARTS, IN_THE_SHOP, check, empty_warehouse_on, served_days, shop_workspace

SMALL, SMALL_DAY = 5000, 10
PROGRAMS = {"release": RELEASE, "current": CURRENT}
FIRST, DAY, SERVED = "the first run", "a day's orders", "a day by binlog under serve"
Seconds = dict[tuple[str, str], list[float]]
"""The times of a case and a program."""


def _runs(server: MariaDB, shop: Database, folder: Path, new_orders: int, repeats: int) -> Seconds:
    seconds, chance = defaultdict(list), Random(6)
    for repeat in range(repeats):
        homes = {name: shop_workspace(folder / f"{shop.name}-{name}-{repeat}", shop) for name in PROGRAMS}
        for case in (FIRST, DAY):
            if case == DAY:
                trading.trading_day(shop, homes["release"], chance, new_orders)
                shutil.copy(homes["release"] / trading.RATES_FILE, homes["current"])
            for name, home in homes.items():
                seconds[case, name].append(measure(server, home, PROGRAMS[name], "run").wall)
        for home in homes.values():
            check(home, shop)
    for name, home in homes.items():
        seconds[SERVED, name].append(served_days(shop, home, chance, new_orders, PROGRAMS[name]))
    return seconds


def _show(title: str, seconds: Seconds) -> None:
    cases = dict.fromkeys(case for case, _ in seconds)
    times = [(case, median(seconds[case, "release"]), median(seconds[case, "current"])) for case in cases]
    show(title, ("case", "0.2.0, s", "now, s", "ratio"), [(*row, row[2] / row[1]) for row in times])


def compare_small(server: MariaDB, folder: Path) -> None:
    seconds = _runs(server, shops.new_shop(server, "small", SMALL), folder, SMALL_DAY, REPEATS)
    _show(f"{SMALL:,} orders, and {SMALL_DAY} in a day. Median of {REPEATS}.", seconds)


def compare(server: MariaDB, folder: Path) -> None:
    seconds = _runs(server, shops.shop(server), folder, trading.NEW_ORDERS, REPEATS)
    _show(f"{shops.ORDERS:,} orders, and {trading.NEW_ORDERS:,} in a day. Median of {REPEATS}.", seconds)


def compare_at_ten_times_the_size(server: MariaDB, folder: Path) -> None:
    seconds = _runs(server, shops.shop_times_ten(server), folder, trading.NEW_ORDERS, 1)
    _show(f"{shops.ORDERS * 10:,} orders, and {trading.NEW_ORDERS:,} in a day. Once each.", seconds)


def compare_on_mysql(server: MariaDB, folder: Path) -> None:
    shop, seconds = shops.shop(server), {}
    for name, program in PROGRAMS.items():
        empty_warehouse_on(server)
        home = shop_workspace(folder / name, shop, target="mysql")
        seconds[FIRST, name] = [measure(server, home, program, "run").wall]
        assert shop.sql(IN_THE_MARTS.format("bench_")) == shop.sql(IN_THE_SHOP)
    _show(f"target: mysql, {shops.ORDERS:,} orders. Once each.", seconds)
