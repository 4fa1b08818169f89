"""The demo's orders from retailers."""

from random import Random

from starloom.setup.demo.calendar import moments
from starloom.setup.demo.database import Database
from starloom.setup.demo.shop_catalogue import WARES

RETAILERS = ["Corner Hardware", "Harbour Homeware", "Market Hall Kitchens", "Old Town Cookshop"]
ORDER_WITH_UNKNOWN_SKU = 8


def write_retail(db: Database, orders: int, seed: int = 4) -> None:
    """Writes products, orders that list their SKUs in one column, and a status for every order but the last."""
    rng = Random(seed)
    products = {f"W{number}": name for number, (name, _, _) in enumerate(WARES, 1)}
    db.create("SKU", "SKU varchar(20) primary key, Product varchar(45)", products.items())
    db.create("ORDERS", "OrderID int primary key, SKUs varchar(200), RetailerName varchar(45), OrderDate datetime")
    db.create("ORDER_STATUS", "OrderID int primary key, Status varchar(20)")
    for number, moment in enumerate(moments(rng, orders), start=1):
        skus = rng.choices(list(products), k=rng.randint(1, 4))
        if number == ORDER_WITH_UNKNOWN_SKU:
            skus.append("W99")
        db.add("ORDERS", number, ",".join(skus), rng.choice(RETAILERS), str(moment))
        if number != orders:
            db.add("ORDER_STATUS", number, "Delivered" if number < orders * 0.97 else "Shipped")
