"""The demo's car dealer: a CRM, a sales database and a workbook."""

from pathlib import Path
from random import Random

from openpyxl import Workbook

from starloom.setup.demo.calendar import moments
from starloom.setup.demo.database import Database, amount

# Brand, model, and what the dealer pays in cents.
MODELS = [
    ("Fiat", "500", 1_350_000),
    ("Renault", "Clio", 1_520_000),
    ("Seat", "León", 1_980_000),
    ("Škoda", "Octavia", 2_390_000),
    ("Peugeot", "3008", 2_850_000),
    ("Toyota", "Corolla", 2_300_000),
    ("Kia", "Sportage", 2_690_000),
    ("Volvo", "XC40", 3_540_000),
]
# Name, and the id of the country.
CITIES = [("Madrid", 1), ("Valencia", 1), ("Málaga", 1), ("Lisbon", 2), ("Porto", 2)]
# Name, and the id of the city.
BRANCHES = [("Madrid North", 1), ("Madrid South", 1), ("Valencia", 2), ("Málaga", 3), ("Lisbon", 4), ("Porto", 5)]
CATEGORIES = ["Private", "Business", "Fleet"]
# A made-up name is a place and a trade, such as Alba Taxis.
PLACES = ["Alba", "Brisa", "Costa", "Delta", "Estrella", "Faro", "Granito", "Horizonte", "Isla", "Luna", "Río", "Sol"]
TRADES = ["Taxis", "Couriers", "Rentals", "Catering", "Builders", "Tours", "Clinic", "Farms", "Studio"]
COLORS = ["white", "white", "grey", "grey", "black", "blue", "red"]

# Planted faults, by the id of the row that has each.
CUSTOMER_OF_UNKNOWN_CATEGORY = 5
CAR_OF_UNKNOWN_MODEL = 11
CAR_NOT_IN_STOCK_LIST = 17


def _customer_count(sales: int) -> int:
    return max(sales * 2 // 3, 5)


def write_crm(db: Database, sales: int, seed: int = 2) -> None:
    """Writes the customers for that number of sales, and their categories. Every fourth customer is a company."""
    rng = Random(seed)
    db.create("category", "idcategory int primary key, name varchar(45)", enumerate(CATEGORIES, 1))
    db.create("customer", "idcustomer int primary key, firstname varchar(45), lastname varchar(45), idcategory int")
    for number in range(1, _customer_count(sales) + 1):
        first, last = rng.choice(PLACES), rng.choice(TRADES)
        names = (None, f"{first} {last} Ltd") if number % 4 == 0 else (first, last)
        category = 9 if number == CUSTOMER_OF_UNKNOWN_CATEGORY else rng.choice((1, 1, 1, 2, 2, 3))
        db.add("customer", number, *names, category)


def write_sales(db: Database, sales: int, seed: int = 3) -> None:
    """Writes the branches with their cities and countries, and the sales, each with a car of the same id."""
    rng = Random(seed)
    db.create("country", "idcountry int primary key, name varchar(45)", enumerate(["Spain", "Portugal"], 1))
    for table, parent, rows in (("city", "country", CITIES), ("branch", "city", BRANCHES)):
        columns = f"id{table} int primary key, name varchar(45), id{parent} int"
        db.create(table, columns, ((number, *row) for number, row in enumerate(rows, 1)))
    db.create("car", "idcar int primary key, idmodel int, color varchar(20), cost decimal(12,2)")
    db.create("sale", "idsale int primary key, idcar int, idcustomer int, idbranch int, date date, price decimal(12,2)")
    for number, moment in enumerate(moments(rng, sales), start=1):
        model = rng.randrange(len(MODELS))
        cost = MODELS[model][2] + rng.randrange(-90_000, 90_000)
        price = round(cost * rng.gauss(1.09, 0.045), -3)
        if number != CAR_NOT_IN_STOCK_LIST:
            model_id = 99 if number == CAR_OF_UNKNOWN_MODEL else model + 1
            db.add("car", number, model_id, rng.choice(COLORS), amount(cost))
        branch = rng.choice((1, 1, 1, 2, 2, 3, 3, 4, 5, 5, 6))
        customer = rng.randint(1, _customer_count(sales))
        db.add("sale", number, number, customer, branch, str(moment.date()), amount(int(price)))


def write_car_details(path: Path) -> None:
    """Writes the workbook of car models, with a title above its header and its first model listed twice."""
    rows = [(number, brand, model, 2023 + number % 3) for number, (brand, model, _) in enumerate(MODELS, 1)]
    book = Workbook()
    for row in [("Car details",), ("Id Model", "Brand", "Model", "Year"), *rows, rows[0]]:
        book.worksheets[0].append(row)
    book.save(path)
