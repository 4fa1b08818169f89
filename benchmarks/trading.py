"""What happens to a benchmark's shop: an ordinary trading day, or a change to one order."""

from datetime import date, timedelta
from pathlib import Path
from random import Random

from support.mariadb import Database

CURRENCIES = ("USD", "EUR", "GBP", "CHF", "SEK", "PLN", "UAH")

NEW_ORDERS = 1000
RETURNING_PERCENT = 42
RATES_FILE = "rates.csv"
TABLES = ("oc_order", "oc_order_product", "oc_order_total", "oc_order_history", "oc_order_voucher")


def start_rates(home: Path) -> None:
    (home / RATES_FILE).write_text("date,currency,units_per_eur\n")


def trading_day(shop: Database, home: Path, chance: Random, new_orders: int = NEW_ORDERS) -> None:
    """The next day's rates arrive, and then in one commit its orders and OpenCart's daily refresh of oc_currency.

    Each new order repeats a random older one, with its lines, totals and history. So the customers who return are
    spread over the shop's whole past.
    """
    [(last_day, last_id)] = shop.sql("select date(max(date_added)), max(order_id) from oc_order")
    day = last_day + timedelta(1)
    with (home / RATES_FILE).open("a") as rates:
        rates.writelines(f"{day},{code},{chance.uniform(1, 40):.4f}\n" for code in CURRENCIES if code != "EUR")

    drawn = ",".join(map(str, chance.sample(range(1, last_id), min(last_id - 1, 10 * new_orders))))
    old_ids = [row[0] for row in shop.sql(f"select order_id from oc_order where order_id in ({drawn})")]
    new_ids = {old: last_id + number for number, old in enumerate(chance.sample(old_ids, new_orders), start=1)}
    inserts = [_repeated(shop, table, new_ids, day) for table in TABLES]
    shop.sql(";".join(["begin", *inserts, "update oc_currency set value = value * 1.001", "commit"]))


def _repeated(shop: Database, table: str, new_ids: dict[int, int], day: date) -> str:
    """The INSERT of a table's rows for the new orders."""
    columns = [row[0] for row in shop.sql(f"show columns from {table}")]
    [(last_id,)] = shop.sql(f"select max({columns[0]}) from {table}")
    old_rows = shop.sql(f"select * from {table} where order_id in ({','.join(map(str, new_ids))})")
    values = []
    for number, old_row in enumerate(old_rows, start=1):
        row = dict(zip(columns, old_row, strict=True))
        order_id = new_ids[row["order_id"]]
        row |= {columns[0]: last_id + number, "order_id": order_id}
        row |= {name: f"{day} 12:00:00" for name in ("date_added", "date_modified") if name in row}
        if table == "oc_order" and order_id % 100 >= RETURNING_PERCENT:
            row |= {"customer_id": row["customer_id"] and 10**8 + order_id, "email": f"new{order_id}@example.com"}
        values.append(", ".join("'{}'".format(str(value).replace("'", "''")) for value in row.values()))
    return f"insert into {table} values ({'), ('.join(values)})" if values else "do 0"


def change_one_order(shop: Database, chance: Random, among: int = NEW_ORDERS) -> None:
    """Refunds one of the first complete orders."""
    [(order_id,)] = shop.sql(
        f"select order_id from oc_order where order_status_id = 5 limit 1 offset {chance.randrange(among)}"
    )
    shop.sql(f"update oc_order set order_status_id = 11 where order_id = {order_id}")
