"""The demo's shop at benchmark sizes. Each large one is made once, and kept in .bench."""

import os
from datetime import datetime, timedelta
from random import Random

from support.mariadb import Database, MariaDB

ORDER_TABLES = ("order", "order_product", "order_total", "order_history", "order_voucher", "return")
MADE = "made_2"
"""The table that marks a shop as whole. Its name changes with the demo's tables, so that older shops are made anew."""

ORDERS = int(os.environ.get("ORDERS", 500_000))
CHANGES = 1000
LAST_DAY = "2025-12-31"
"""The demo's, as in starloom/setup/demo/macros.sql."""


def _made(server: MariaDB, name: str) -> tuple[Database, bool]:
    is_made = bool(server.root.sql(f"show schemas like '{name}'")) and bool(
        server.root.sql(f"show tables from {name} like '{MADE}'")
    )
    if not is_made:
        print(f"Making {name}", flush=True)
        server.root.sql(f"drop schema if exists {name}; create schema {name}")
    return Database(server.port, name), is_made


def shop(server: MariaDB) -> Database:
    database, is_made = _made(server, f"shop_{ORDERS}")
    if not is_made:
        database.fill("shop.db", ORDERS).sql(f"create table {MADE} (n int); reset master")
    return _without_trading_days(database)


def new_shop(server: MariaDB, name: str, orders: int) -> Database:
    """A small one, which is made anew."""
    server.root.sql(f"drop schema if exists {name}; create schema {name}")
    return Database(server.port, name).fill("shop.db", orders)


def shop_times_ten(server: MariaDB) -> Database:
    """Ten copies of its orders, under new ids and with new customers."""
    small = shop(server)
    database, is_made = _made(server, f"shop_{ORDERS * 10}")
    if not is_made:
        for (table,) in small.sql("show tables like 'oc%'"):
            database.sql(f"create table {table} like {small.name}.{table}")
            columns = [row[0] for row in small.sql(f"show columns from {table}")]
            for copy in range(10 if table.removeprefix("oc_") in ORDER_TABLES else 1):
                shifted = {name: f"`{name}` + {copy * ORDERS * 5}" for name in (columns[0], "order_id")}
                shifted |= {
                    "customer_id": f"customer_id + {copy * ORDERS} * sign(customer_id)",
                    "email": f"concat({copy}, email)",
                }
                values = ", ".join(shifted.get(name, f"`{name}`") for name in columns)
                database.sql(f"set sql_log_bin = 0; insert into {table} select {values} from {small.name}.{table}")
        database.sql(f"create table {MADE} (n int)")
    return _without_trading_days(database)


def _without_trading_days(database: Database) -> Database:
    """Takes out the orders that earlier benchmarks added, so that the shop has its stated size."""
    [(first_added,)] = database.sql(f"select min(order_id) from oc_order where date(date_added) > '{LAST_DAY}'")
    for table in ORDER_TABLES if first_added else ():
        database.sql(f"delete from oc_{table} where order_id >= {first_added}")
    return database


def change_orders(database: Database, chance: Random) -> None:
    """Scattered orders change their status, each a minute after the one before, and each in its own transaction."""
    [(latest,)] = database.sql("select max(date_modified) from oc_order")
    moments = (latest + timedelta(minutes=number + 1) for number in range(CHANGES))
    script = ";".join(map(_change, chance.sample(range(1, ORDERS), CHANGES), moments))
    database.sql(script)


def _change(order_id: int, moment: datetime) -> str:
    status = "if(order_status_id = 5, 11, 5)"
    return f"update oc_order set order_status_id = {status}, date_modified = '{moment}' where order_id = {order_id}"
