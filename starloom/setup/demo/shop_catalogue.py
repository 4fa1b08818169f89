"""Temporary: these names have moved to the domains."""

import shutil
from pathlib import Path

from starloom.common.domains import FOLDER

ORDER_TABLES = ("order", "order_product", "order_total", "order_history", "return")
CURRENCIES = ("USD", "EUR", "GBP", "CHF", "SEK", "PLN", "UAH")


def write_costs(path: Path) -> None:
    shutil.copyfile(FOLDER / "shop/demo/files/costs.csv", path)
