"""The demo's orders from retailers."""

from random import Random

from starloom.setup.demo.calendar import moments
from starloom.setup.demo.database import Database
from starloom.setup.demo.shop_catalogue import WARES

RETAILERS = ["Corner Hardware", "Harbour Homeware", "Market Hall Kitchens", "Old Town Cookshop"]


def write_retail(db: Database, orders: int, seed: int = 4) -> None:
    chance = Random(seed)
    products = {f"W{number}": name for number, (name, _, _) in enumerate(WARES, 1)}
    db.create("SKU", "SKU varchar(20) primary key, Product varchar(45)", products.items())
    db.create("ORDERS", "OrderID int primary key, SKUs varchar(200), RetailerName varchar(45), OrderDate datetime")
    db.create("ORDER_STATUS", "OrderID int primary key, Status varchar(20)")
    for number, moment in enumerate(moments(chance, orders), start=1):
        skus = chance.choices(list(products), k=chance.randint(1, 4)) + (["W99"] if number == 8 else [])
        db.add("ORDERS", number, ",".join(skus), chance.choice(RETAILERS), str(moment))
        if number != orders:
            db.add("ORDER_STATUS", number, "Delivered" if number < orders * 0.97 else "Shipped")
