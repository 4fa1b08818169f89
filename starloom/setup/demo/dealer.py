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
CITIES = [("Madrid", 1), ("Valencia", 1), ("Málaga", 1), ("Lisbon", 2), ("Porto", 2)]
BRANCHES = [("Madrid North", 1), ("Madrid South", 1), ("Valencia", 2), ("Málaga", 3), ("Lisbon", 4), ("Porto", 5)]
CATEGORIES = ["Private", "Business", "Fleet"]
PLACES = ["Alba", "Brisa", "Costa", "Delta", "Estrella", "Faro", "Granito", "Horizonte", "Isla", "Luna", "Río", "Sol"]
TRADES = ["Taxis", "Couriers", "Rentals", "Catering", "Builders", "Tours", "Clinic", "Farms", "Studio"]
COLORS = ["white", "white", "grey", "grey", "black", "blue", "red"]


def _customers(sales: int) -> int:
    return max(sales * 2 // 3, 5)


def write_crm(db: Database, sales: int, seed: int = 2) -> None:
    chance = Random(seed)
    db.create("category", "idcategory int primary key, name varchar(45)", enumerate(CATEGORIES, 1))
    db.create("customer", "idcustomer int primary key, firstname varchar(45), lastname varchar(45), idcategory int")
    for number in range(1, _customers(sales) + 1):
        first, last = chance.choice(PLACES), chance.choice(TRADES)
        names = (None, f"{first} {last} Ltd") if number % 4 == 0 else (first, last)
        db.add("customer", number, *names, 9 if number == 5 else chance.choice((1, 1, 1, 2, 2, 3)))


def write_sales(db: Database, sales: int, seed: int = 3) -> None:
    chance = Random(seed)
    db.create("country", "idcountry int primary key, name varchar(45)", enumerate(["Spain", "Portugal"], 1))
    for table, parent, rows in (("city", "country", CITIES), ("branch", "city", BRANCHES)):
        columns = f"id{table} int primary key, name varchar(45), id{parent} int"
        db.create(table, columns, ((number, *row) for number, row in enumerate(rows, 1)))
    db.create("car", "idcar int primary key, idmodel int, color varchar(20), cost decimal(12,2)")
    db.create("sale", "idsale int primary key, idcar int, idcustomer int, idbranch int, date date, price decimal(12,2)")
    for number, moment in enumerate(moments(chance, sales), start=1):
        model = chance.randrange(len(MODELS))
        cost = MODELS[model][2] + chance.randrange(-90_000, 90_000)
        price = round(cost * chance.gauss(1.09, 0.045), -3)
        # One car is not in the stock list, and one has a model that the workbook lacks.
        if number != 17:
            db.add("car", number, 99 if number == 11 else model + 1, chance.choice(COLORS), amount(cost))
        branch = chance.choice((1, 1, 1, 2, 2, 3, 3, 4, 5, 5, 6))
        db.add(
            "sale", number, number, chance.randint(1, _customers(sales)), branch, str(moment.date()), amount(int(price))
        )


def write_car_details(path: Path) -> None:
    rows = [(number, brand, model, 2023 + number % 3) for number, (brand, model, _) in enumerate(MODELS, 1)]
    book = Workbook()
    for row in [("Car details",), ("Id Model", "Brand", "Model", "Year"), *rows, rows[0]]:
        book.worksheets[0].append(row)
    book.save(path)
