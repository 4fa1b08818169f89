"""The demo's OpenCart orders, with the dirt that real shops have."""

from collections import Counter
from datetime import datetime, timedelta
from itertools import accumulate
from random import Random

from starloom.setup.demo.calendar import DAYS, START, moments
from starloom.setup.demo.database import Database, amount
from starloom.setup.demo.shop_catalogue import CURRENCIES, PRODUCTS, escape, model_of, write_catalogue

# Country, currency, VAT in percent, and share of the shoppers. The ECB has no rate for the last.
MARKETS = [
    ("Germany", "EUR", 19, 230),
    ("United States", "USD", 0, 200),
    ("United Kingdom", "GBP", 20, 150),
    ("France", "EUR", 20, 120),
    ("Netherlands", "EUR", 21, 90),
    ("Spain", "EUR", 21, 60),
    ("Switzerland", "CHF", 8, 55),
    ("Sweden", "SEK", 25, 50),
    ("Poland", "PLN", 23, 43),
    ("Ukraine", "UAH", 0, 2),
]
MARKET_BY_SHARE = [market for market in MARKETS for _ in range(market[3])]
PAYMENTS = ["Card", "Card", "Card", "PayPal", "PayPal", '{"code":"bank.bank","name":"Bank transfer"}']
# The statuses that an order goes through, and how often. The first is a checkout that is never confirmed.
LIVES = [((), 9), ((1, 5), 42), ((1, 3, 5), 33), ((1, 2), 4), ((1, 7), 6), ((10,), 2), ((1, 5, 11), 4)]
LIFE_BY_SHARE = [life for life, share in LIVES for _ in range(share)]
DIRTY_EVERY = 997


def write_shop(db: Database, orders: int, seed: int = 1) -> None:
    write_catalogue(db)
    shop = Shop(db, Random(seed))
    for order_id, moment in enumerate(moments(shop.chance, orders), start=1):
        shop.order(order_id, moment)
    shop.add("order_product", orders + 1000, 1, escape(PRODUCTS[0][0]), model_of(1), 1, "79", "79", "0")


class Shop:
    def __init__(self, db: Database, chance: Random) -> None:
        self.db, self.chance, self.shoppers = db, chance, 0
        self.last_id: Counter[str] = Counter()
        self.popularity = list(accumulate(chance.uniform(1, 3) ** 2 for _ in PRODUCTS))

    def add(self, table: str, *row: object) -> None:
        self.last_id[table] += 1
        self.db.add(f"oc_{table}", self.last_id[table], *row)

    def order(self, order_id: int, moment: datetime) -> None:
        chance = self.chance
        if self.shoppers and chance.random() < 0.42:
            shopper = self.shoppers - int(self.shoppers * chance.random() ** 2)
        else:
            shopper = self.shoppers = self.shoppers + 1
        country, currency, vat, _ = MARKET_BY_SHARE[shopper * 7919 % len(MARKET_BY_SHARE)]
        goods, product_id = self._lines(order_id, vat)
        total = self._totals(order_id, goods, vat)
        status, modified = self._history(order_id, moment)
        if status in (5, 11) and chance.random() < (0.6 if status == 11 else 0.015):
            self.add("return", order_id, product_id, 1, chance.randint(1, 3), str(modified))
        email = f"shopper{shopper}@example.com"
        self.add(
            "order",
            *(int(shopper % 7 == 0), shopper if shopper % 3 else 0, email.title() if order_id % 5 == 0 else email),
            *(country, chance.choice(PAYMENTS), country, "Free shipping" if goods >= 15000 else "Flat rate"),
            *(amount(total), status, currency, CURRENCIES[currency], str(moment), str(modified), "192.0.2.1"),
        )

    def _lines(self, order_id: int, vat: int) -> tuple[int, int]:
        count = self.chance.choice((1, 1, 1, 2, 2, 2, 3, 4))
        chosen = self.chance.choices(range(1, len(PRODUCTS) + 1), cum_weights=self.popularity, k=count)
        goods = 0
        for product_id in dict.fromkeys(chosen):
            name, _, price = PRODUCTS[product_id - 1]
            quantity = self.chance.choice((1, 1, 1, 1, 1, 1, 2, 2, 3))
            goods += price * quantity
            if order_id % DIRTY_EVERY:
                line = (amount(price), amount(price * quantity), amount(price * vat // 100))
                self.add("order_product", order_id, product_id, escape(name), model_of(product_id), quantity, *line)
        return goods, chosen[0]

    def _totals(self, order_id: int, goods: int, vat: int) -> int:
        parts = {"sub_total": goods}
        if self.chance.random() < 0.14:
            parts["coupon"] = -(goods // 10)
        parts["shipping"] = 0 if goods >= 15000 else 690
        if vat:
            parts["tax"] = sum(parts.values()) * vat // 100
        if self.chance.random() < 0.02:
            parts["voucher"] = -1500
        total = sum(parts.values())
        for code, cents in (parts | {"total": total}).items():
            self.add("order_total", order_id, code, amount(cents))
        return total

    def _history(self, order_id: int, moment: datetime) -> tuple[int, datetime]:
        status, modified = 0, moment
        for next_status in self.chance.choice(LIFE_BY_SHARE):
            if moment >= START + timedelta(DAYS):
                break
            status, modified = next_status, moment
            self.add("order_history", order_id, status, str(moment))
            moment += timedelta(minutes=self.chance.randint(600, 6000))
        return status, modified
