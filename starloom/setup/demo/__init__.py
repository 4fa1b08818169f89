"""A made-up business. Its generators are seeded, take a size, and can fill MariaDB for tests and benchmarks."""

from pathlib import Path

from loaders.errors import SettingError
from starloom import BUILT_IN_PROJECT
from starloom.setup.demo import dealer, factory, office, retail, shop, shop_catalogue, transfers
from starloom.setup.demo.database import filling
from starloom.warehouse.built_in import reading_built_in
from starloom.warehouse.targets import open_warehouse
from starloom.workspace.config import FILE_NAME, read_config
from starloom.workspace.folder import Workspace

ORDERS = 4000
HEADLINES = {
    "Shop orders": "count(*) from fct_orders",
    "Shop revenue, USD": "sum(revenue) from fct_orders",
    "Orders without a rate, left out of that": "count(*) - count(revenue) from fct_orders",
    "Margin on goods": "sum(margin) from product_sales",
    "Goods with no cost, left out of that": "sum(revenue_without_cost) from product_sales",
    "Checkouts never confirmed": "count(*) from fct_unconfirmed_orders",
    "Cars sold": "count(*) from fct_sales",
    "Dealer profit": "sum(profit) from fct_sales",
    "Monthly payroll": "sum(total_salary) from dim_employees",
    "Bank entries": "count(*) from fct_bank_transactions",
    "Orders not paid in full": "count(*) from unpaid_orders",
}


def write_demo(folder: Path, orders: int = ORDERS) -> None:
    if (folder / FILE_NAME).exists():
        if read_config(folder).sources != read_config(BUILT_IN_PROJECT).sources:
            raise SettingError(
                f"{folder / FILE_NAME} has sources of your own. Give the demo a new folder: starloom demo DIR"
            )
    elif (folder / "demo").exists() or (folder / "warehouse.duckdb").exists():
        raise SettingError(
            f"The demo would overwrite files in {folder.resolve()}. Give it a new folder: starloom demo DIR"
        )
    else:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / FILE_NAME).write_text((BUILT_IN_PROJECT / FILE_NAME).read_text())

    (sources := folder / "demo").mkdir(exist_ok=True)
    databases = {
        "shop": (shop.write_shop, orders),
        "crm": (dealer.write_crm, orders // 2),
        "sales": (dealer.write_sales, orders // 2),
        "retail": (retail.write_retail, orders // 10),
        "factory": (factory.write_production, orders // 20),
    }
    for name, (write, size) in databases.items():
        with filling(sources / f"{name}.db") as db:
            write(db, size)
    dealer.write_car_details(sources / "cars.xlsx")
    shop_catalogue.write_costs(sources / "costs.csv")
    office.write_payroll(sources / "employees.csv")
    office.write_statements(sources / "statements")
    transfers.write_transfers(sources / "statements/transfers.sta", sources / "shop.db")


def headlines(folder: Path) -> list[tuple[str, int]]:
    tables = {f"marts.{query.split()[-1]}" for query in HEADLINES.values()}
    with reading_built_in(open_warehouse(Workspace(folder)), tables) as db:
        return [(name, round(db.execute(f"select {query}").fetchall()[0][0])) for name, query in HEADLINES.items()]
