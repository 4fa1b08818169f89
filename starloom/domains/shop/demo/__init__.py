"""The demo's OpenCart shop, with the dirt that real shops have."""

import sqlite3
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from datetime import datetime, timedelta
from itertools import accumulate
from pathlib import Path
from random import Random

from starloom.setup.demo import demo_data
from starloom.setup.demo.calendar import DAYS, START, moments
from starloom.setup.demo.database import Database, amount, filling

HERE = Path(__file__).parent
DATA = demo_data(HERE)
# Each entry is there as often as its weight, so that an even pick from the list is a weighted one.
MARKETS, PAYMENTS, HISTORIES = (
    [entry for entry in DATA[name] for _ in range(entry["weight"])] for name in ("markets", "payments", "histories")
)
COUPONS = DATA["coupons"]
# OpenCart's ids of order statuses.
COMPLETE, REFUNDED = 5, 11
# The probability of a return, by the order's last status.
RETURN_RATES = {COMPLETE: 0.015, REFUNDED: 0.6}
FREE_SHIPPING_FROM_CENTS = 15000

# A planted fault: orders have this product, and the catalogue lacks it.
DELETED_PRODUCT = 27
# A planted fault: an order whose id is a multiple of this has no lines.
NO_LINES_EVERY = 997
# A planted fault: this order had a barcode typed into a quantity, and MySQL stored its type's maximum.
ORDER_WITH_A_BARCODE, CUT_OFF_QUANTITY = 2500, 2**31 - 1


def write(folder: Path, size: int) -> None:
    with filling(folder / "shop.db") as db:
        write_shop(db, size)


def before_first_run(folder: Path, load: Callable[[list[str]], object]) -> None:
    """Moves a closed month: a load closes the past months, and then November's last complete order is refunded."""
    load(["opencart"])
    last = f"select max(order_id) from oc_order where order_status_id = {COMPLETE} and date_added < '2025-12'"
    with closing(sqlite3.connect(folder / "shop.db")) as db, db:
        db.execute(f"update oc_order set order_status_id = {REFUNDED} where order_id = ({last})")


def write_shop(db: Database, orders: int, seed: int = 1) -> None:
    """Writes the catalogue and that number of orders."""
    db.run_script(HERE / "tables.sql")
    shop = Shop(db, Random(seed))
    for table in ("oc_product", "oc_product_description", "oc_product_to_category"):
        db.cursor.execute(f"delete from {table} where product_id = {DELETED_PRODUCT}")
    for order_id, moment in enumerate(moments(shop.rng, orders), start=1):
        shop.add_order(order_id, moment)
    # A planted fault: a line of an order that does not exist.
    shop.add("order_product", orders + 1000, *shop.products[0][:3], 1, "79", "79", "0")


class Shop:
    """Generates orders one at a time, each with its lines, totals, status history and any return."""

    def __init__(self, db: Database, rng: Random) -> None:
        self.db, self.rng = db, rng
        self.shopper_count = 0
        self.last_id: Counter[str] = Counter()
        self.rates = dict(db.rows("select code, value from oc_currency"))
        products = db.rows(
            "select product_id, name, model, price from oc_product join oc_product_description using (product_id)"
        )
        self.products = [(*product, round(price * 100)) for *product, price in sorted(products)]
        self.cumulative_popularity = list(accumulate(rng.uniform(1, 3) ** 2 for _ in self.products))

    def add(self, table: str, *row: object) -> None:
        """Adds a row to an OpenCart table, under that table's next id."""
        self.last_id[table] += 1
        self.db.add(f"oc_{table}", self.last_id[table], *row)

    def add_order(self, order_id: int, moment: datetime) -> None:
        shopper = self._pick_shopper()
        # A shopper always has the same market. The prime scatters consecutive shoppers over the list.
        market = MARKETS[shopper * 7919 % len(MARKETS)]
        country, currency, vat = market["country"], market["currency"], market["vat_percent"]
        subtotal, product_id = self._add_lines(order_id, vat)
        total = self._add_totals(order_id, subtotal, vat)
        status, modified = self._add_history(order_id, moment)
        if status in RETURN_RATES and self.rng.random() < RETURN_RATES[status]:
            reason_id = self.rng.randint(1, 3)
            self.add("return", order_id, product_id, 1, reason_id, str(modified))

        store_id = int(shopper % 7 == 0)
        # Every third shopper is a guest, which OpenCart stores as customer 0.
        customer_id = shopper if shopper % 3 else 0
        email = f"shopper{shopper}@example.com"
        if order_id % 5 == 0:
            email = email.title()
        payment = self.rng.choice(PAYMENTS)
        shipping_method = "Free shipping" if subtotal >= FREE_SHIPPING_FROM_CENTS else "Flat rate"
        self.add(
            "order",
            *(store_id, customer_id, email, country, payment["method"], country, shipping_method),
            *(amount(total), status, currency, self.rates[currency], str(moment), str(modified), "192.0.2.1"),
            *(payment["code"], f"INV-{moment.year}-", order_id if status == COMPLETE else 0),
        )

    def _pick_shopper(self) -> int:
        """The number of a new shopper, or of a returning one. Recent shoppers are the likeliest to return."""
        if self.shopper_count and self.rng.random() < 0.42:
            return self.shopper_count - int(self.shopper_count * self.rng.random() ** 2)
        self.shopper_count += 1
        return self.shopper_count

    def _add_lines(self, order_id: int, vat: int) -> tuple[int, int]:
        """Adds an order's lines. Returns their subtotal in cents, and the id of the first product."""
        count = self.rng.choice((1, 1, 1, 2, 2, 2, 3, 4))
        chosen = self.rng.choices(self.products, cum_weights=self.cumulative_popularity, k=count)
        subtotal = 0
        for product_id, name, model, price in dict.fromkeys(chosen):
            quantity = self.rng.choice((1, 1, 1, 1, 1, 1, 2, 2, 3))
            subtotal += (net := price * quantity)
            if order_id == ORDER_WITH_A_BARCODE:
                quantity = CUT_OFF_QUANTITY
            if order_id % NO_LINES_EVERY:
                line = (amount(price), amount(net), amount(price * vat // 100))
                self.add("order_product", order_id, product_id, name, model, quantity, *line)
        return subtotal, chosen[0][0]

    def _add_totals(self, order_id: int, subtotal: int, vat: int) -> int:
        """Adds an order's rows of oc_order_total. Returns its total in cents."""
        parts = {"sub_total": subtotal}
        if self.rng.random() < 0.14:
            parts["coupon"] = -(subtotal // 10)
        parts["shipping"] = 0 if subtotal >= FREE_SHIPPING_FROM_CENTS else 690
        if vat:
            parts["tax"] = sum(parts.values()) * vat // 100
        if self.rng.random() < 0.02:
            parts["voucher"] = -1500
        total = sum(parts.values())
        titles = {"coupon": f"Coupon ({COUPONS[order_id % len(COUPONS)]})", "tax": f"VAT ({vat}%)"}
        for code, cents in (parts | {"total": total}).items():
            self.add("order_total", order_id, code, amount(cents), titles.get(code, code.title()))
        return total

    def _add_history(self, order_id: int, moment: datetime) -> tuple[int, datetime]:
        """Adds an order's changes of status, up to the demo's last day. Returns the last status and its time."""
        status, modified = 0, moment
        for next_status in self.rng.choice(HISTORIES)["statuses"]:
            if moment >= START + timedelta(DAYS):
                break
            status, modified = next_status, moment
            self.add("order_history", order_id, status, str(moment))
            moment += timedelta(minutes=self.rng.randint(600, 6000))
        return status, modified
