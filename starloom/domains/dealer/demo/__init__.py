"""The demo's car dealer: a CRM, a sales database and a workbook."""

from pathlib import Path
from random import Random

from openpyxl import Workbook

from starloom.setup.demo import demo_data
from starloom.setup.demo.calendar import moments
from starloom.setup.demo.database import Database, amount, filling

HERE = Path(__file__).parent
DATA = demo_data(HERE)
# Planted faults, by the id of the row that has each.
CUSTOMER_OF_UNKNOWN_CATEGORY = 5
CAR_OF_UNKNOWN_MODEL = 11
CAR_NOT_IN_STOCK_LIST = 17


def write(folder: Path, size: int) -> None:
    with filling(folder / "crm.db") as crm, filling(folder / "sales.db") as sales:
        write_crm(crm, size // 2)
        write_sales(sales, size // 2)
    write_car_details(folder / "cars.xlsx")


def _customer_count(sales: int) -> int:
    return max(sales * 2 // 3, 5)


def write_crm(db: Database, sales: int, seed: int = 2) -> None:
    """Writes the customers for that number of sales, and their categories. Every fourth customer is a company."""
    rng = Random(seed)
    db.run_script(HERE / "crm.sql")
    for number in range(1, _customer_count(sales) + 1):
        first, last = rng.choice(DATA["places"]), rng.choice(DATA["trades"])
        names = (None, f"{first} {last} Ltd") if number % 4 == 0 else (first, last)
        category = 9 if number == CUSTOMER_OF_UNKNOWN_CATEGORY else rng.choice((1, 1, 1, 2, 2, 3))
        db.add("customer", number, *names, category)


def write_sales(db: Database, sales: int, seed: int = 3) -> None:
    """Writes the branches with their cities and countries, and the sales, each with a car of the same id."""
    rng = Random(seed)
    db.run_script(HERE / "sales.sql")
    for number, moment in enumerate(moments(rng, sales), start=1):
        model = rng.choice(DATA["models"])
        cost = model["cost"] + rng.randrange(-90_000, 90_000)
        price = round(cost * rng.gauss(1.09, 0.045), -3)
        if number != CAR_NOT_IN_STOCK_LIST:
            model_id = 99 if number == CAR_OF_UNKNOWN_MODEL else model["id"]
            db.add("car", number, model_id, rng.choice(DATA["colors"]), amount(cost))
        branch = rng.choice((1, 1, 1, 2, 2, 3, 3, 4, 5, 5, 6))
        customer = rng.randint(1, _customer_count(sales))
        db.add("sale", number, number, customer, branch, str(moment.date()), amount(int(price)))


def write_car_details(path: Path) -> None:
    """Writes the workbook of car models, with a title above its header and its first model listed twice."""
    rows = [(model["id"], model["brand"], model["model"], model["year"]) for model in DATA["models"]]
    book = Workbook()
    for row in [("Car details",), ("Id Model", "Brand", "Model", "Year"), *rows, rows[0]]:
        book.worksheets[0].append(row)
    book.save(path)
