"""An export of a whole shop's marts to PostgreSQL and to MariaDB, timed apart from the rest of its run."""

import time
from itertools import pairwise
from pathlib import Path
from random import Random

from support.export_servers import MySQLSchema, PostgresSchema
from support.mariadb import MariaDB
from support.postgres import running_postgres
from support.workspace import Driver

from benchmarks import shops, trading
from benchmarks.measuring import show
from benchmarks.whole_run import DAY, shop_workspace
from loaders.messages import Message
from starloom.common.progress import Progress

TOTALS = "select count(*), sum(revenue_eur), sum(order_status_id) from {}.fct_orders"


class ExportClock(Progress):
    """Notes when each export begins. They are a run's last steps."""

    def __init__(self) -> None:
        self.starts: list[float] = []

    def detail(self, text: Message | str) -> None:
        if str(text).startswith("exporting"):
            self.starts.append(time.perf_counter())


def _export_seconds(home: Path) -> list[float]:
    """Does a run, and gives the time of each export."""
    runner = Driver(home).runner()
    runner.progress = clock = ExportClock()
    runner.run()
    return [end - start for start, end in pairwise([*clock.starts, time.perf_counter()])]


def measure(server: MariaDB, folder: Path) -> None:
    shop, chance = shops.shop(server), Random(5)
    cases = {
        "the first": lambda: None,
        "nothing changed": lambda: None,
        "1,000 changed orders": lambda: shops.change_orders(shop, chance),
        DAY: lambda: trading.trading_day(shop, folder, chance),
    }
    mysql = MySQLSchema(server)
    try:
        with running_postgres() as url:
            schemas = {"PostgreSQL": PostgresSchema(url), "MariaDB": mysql}
            seconds: dict[str, dict[str, float]] = {name: {} for name in schemas}
            shop_workspace(folder, shop, exports=[schema.entry() for schema in schemas.values()])
            for case, change in cases.items():
                change()
                for (name, schema), wall in zip(schemas.items(), _export_seconds(folder), strict=True):
                    seconds[name][case] = wall
                    assert schema.sql(TOTALS.format(schema.name)) == Driver(folder).rows(TOTALS.format("marts"))
    finally:
        mysql.sql(f"drop user {mysql.name}@'127.0.0.1'; drop schema {mysql.name}")
    show(
        f"An export of the marts of {shops.ORDERS:,} orders, once each.",
        ("to", "case", "wall, s", "over the first"),
        [
            (name, case, wall, wall / walls["the first"])
            for name, walls in seconds.items()
            for case, wall in walls.items()
        ],
    )
