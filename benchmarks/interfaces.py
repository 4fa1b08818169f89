"""Each command that reads, each page of the console and each call of the API, on a small shop and on a large one."""

import time
from pathlib import Path

from support.mariadb import Database, MariaDB
from support.server import idle, serving
from support.workspace import Driver

from benchmarks import shops
from benchmarks.against_release import SMALL
from benchmarks.measuring import CURRENT, measure, show
from benchmarks.whole_run import shop_workspace

COMMANDS = (
    ["--help"],
    ["status"],
    ["problems"],
    ["query", "from daily_sales"],
    ["report"],
    ["report", "--month", "2025-11", "-o", "month.xlsx"],
    ["docs", "-o", "docs.html"],
    ["publish"],
    ["verify"],
)
PAGES = """
/ /add /problems /problems.xlsx /runs /runs/1 /schedules /settings /sources/opencart /tables /tables/marts.fct_orders
/tables/marts.fct_orders?search=germany /tables/marts.fct_orders?search=3000 /tables/marts.fct_orders/download.csv
/tables/marts.fct_orders/download.xlsx /months?month=2025-11 /months/2025-11.xlsx /report /report#again
/api/status /api/jobs /api/runs /metrics /health
"""


def _seconds(server: MariaDB, shop: Database, home: Path) -> dict[str, float]:
    measure(server, shop_workspace(home, shop), CURRENT, "run")
    seconds = {" ".join(command): measure(server, home, CURRENT, *command).wall for command in COMMANDS}
    with serving(Driver(home)) as client:
        idle(client)
        for page in PAGES.split():
            started = time.perf_counter()
            assert client.get(page).status_code == 200, page
            seconds[page] = time.perf_counter() - started
    return seconds


def compare(server: MariaDB, folder: Path) -> None:
    small = _seconds(server, shops.new_shop(server, "small", SMALL), folder / "small")
    large = _seconds(server, shops.shop(server), folder / "large")
    rows = [(name, small[name], large[name]) for name in small]
    show("Commands and pages: seconds, once each.", ("", f"{SMALL:,} orders", f"{shops.ORDERS:,} orders"), rows)
