"""The demo's orders from retailers."""

from pathlib import Path
from random import Random

from starloom.setup.demo import demo_data
from starloom.setup.demo.calendar import moments
from starloom.setup.demo.database import Database, filling

HERE = Path(__file__).parent
RETAILERS = demo_data(HERE)["retailers"]
ORDER_WITH_UNKNOWN_SKU = 8


def write(folder: Path, size: int) -> None:
    with filling(folder / "retail.db") as db:
        write_retail(db, size // 10)


def write_retail(db: Database, orders: int, seed: int = 4) -> None:
    """Writes products, orders that list their SKUs in one column, and a status for every order but the last."""
    rng = Random(seed)
    db.run_script(HERE / "tables.sql")
    products = [sku for (sku,) in db.rows("select SKU from SKU order by length(SKU), SKU")]
    for number, moment in enumerate(moments(rng, orders), start=1):
        skus = rng.choices(products, k=rng.randint(1, 4))
        if number == ORDER_WITH_UNKNOWN_SKU:
            skus.append("W99")
        db.add("ORDERS", number, ",".join(skus), rng.choice(RETAILERS), str(moment))
        if number != orders:
            db.add("ORDER_STATUS", number, "Delivered" if number < orders * 0.97 else "Shipped")
