"""Small businesses in MariaDB that change at random."""

from itertools import count

from starloom.setup.demo import retail, shop
from support.samples import dealer_sources, write_workbook


class Business:
    def apply(self, database, statement):
        """{a} and {b} are ids that may or may not exist, and {new} is one that does not."""
        a, b = self.chance.randint(1, self.size + 2), self.chance.randint(1, self.size + 2)
        small, status = self.chance.randint(1, 7), self.chance.choice((0, 1, 5, 7, 11, 17))
        database.sql(statement.format(a=a, b=b, small=small, status=status, new=next(self.new_ids)))


class Shop(Business):
    size = 40
    own_model = ("fct_orders", "order_id", "goods_eur", {"order_id": {"opencart.order": "order_id"}})
    models = (
        "int_shop__daily_rates",
        "int_shop__orders",
        "int_shop__unbalanced_orders",
        "fct_orders",
        "fct_order_lines",
        "dim_shop_customers",
        "dim_products",
    )
    ORDER_CHANGES = (
        "insert into oc_order select {new}, store_id, customer_id, email, payment_country, payment_method,"
        " shipping_country, shipping_method, total, 1, currency_code, currency_value,"
        " date_added - interval {b} day, date_modified, ip from oc_order where order_id = {a}",
        "update oc_order set order_status_id = {status} where order_id in ({a}, {b})",
        "update oc_order set total = total + {small}, currency_value = {small} mod 3 where order_id = {a}",
        "update oc_order set date_added = if({small} = 1, '0000-00-00', '2024-01-0{small}') where order_id = {a}",
        "update oc_order set customer_id = {small} mod 3, email = 'g{small}@example.com' where order_id in ({a}, {b})",
        "update oc_order set currency_code = 'UAH', date_added = '2024-02-0{small}' where order_id = {a}",
        "update oc_order set order_id = {new} where order_id = {a}",
        "update ignore oc_order set order_id = {a} order by order_id desc limit 1",
        "delete from oc_order where order_id = {a}",
        "update oc_order_product set order_id = {b} where order_id = {a} limit 1",
        "update oc_order_product set order_product_id = {new}, product_id = {b} * 2 where order_id = {a} limit 1",
        "delete from oc_order_product where order_id = {a} limit 1",
        "insert into oc_order_total values ({new}, {a}, 'coupon', -{small})",
        "update oc_order_total set order_id = {b} where order_id = {a} and code != 'total' limit 1",
        "insert into oc_order_history values ({new}, {a}, {status}, '2025-01-01')",
        "delete from oc_order_history where order_id = {a} limit 1",
        "insert into oc_return values ({new}, {a}, {b}, 1, {small}, '2025-01-01')",
        "delete from oc_return limit 1",
    )
    OTHER_CHANGES = (
        "replace into oc_order_status values ({status}, 1, 'Name {b}')",
        "update oc_setting set value = '[\"{status}\"]' where setting_id = 2",
        "update oc_currency set value = {small}",
        "delete from oc_product where product_id = {a}",
        "update oc_product_description set name = 'Ware {b}' where product_id = {a}",
        "update oc_category_description set name = 'Aisle {b}' where category_id = {small}",
    )

    def __init__(self, ws, mariadb, chance):
        self.ws, self.chance, self.new_ids = ws, chance, count(5000)
        self.database = mariadb.database().fill(shop.write_shop, self.size)
        if chance.random() < 0.5:
            self.database.sql("alter table oc_order engine MyISAM; alter table oc_order_product engine MyISAM")
        self.rates = {}
        ws.write("rates.csv", "date,currency,units_per_eur\n")
        ws.configure(sources={"opencart": {"url": self.database.url()}, "rates": {"path": "rates.csv"}})

    def change(self):
        # Mostly changes that the models follow by key, since any other makes them reconsider every key.
        kind = self.chance.random()
        if kind < 0.04:
            self.rates[self.chance.randint(1, 7)] = self.chance.randint(38, 44)
            lines = (f"2024-02-0{day},UAH,{rate}\n" for day, rate in self.rates.items())
            self.ws.write("rates.csv", "date,currency,units_per_eur\n" + "".join(lines))
        else:
            self.apply(self.database, self.chance.choice(self.OTHER_CHANGES if kind < 0.1 else self.ORDER_CHANGES))

    def change_everything(self):
        for statement in self.chance.sample(self.ORDER_CHANGES, 6):
            self.apply(self.database, statement)
        self.database.sql("update oc_order set total = total + 1 limit 1")


class Dealer(Business):
    size = 20
    own_model = ("fct_sales", "sale_id", "profit", {"sale_id": {"sales.sale": "idsale"}})
    models = ("fct_sales", "dim_cars", "dim_customers", "dim_branches", "status_report", "monthly_profit")

    def __init__(self, ws, mariadb, chance):
        self.ws, self.chance, self.new_ids = ws, chance, count(5000)
        crm, sales, sources = dealer_sources(ws, mariadb, self.size)
        orders = mariadb.database().fill(retail.write_retail, self.size)
        ws.configure(sources=sources | {"retail": {"url": orders.url()}})
        self.changes = [
            (sales, "insert into sale values ({new}, {a}, {b}, {small}, '2024-0{small}-01', {a}000)"),
            (sales, "update sale set idcar = nullif({b}, 3), price = nullif({small}, 1) where idsale = {a}"),
            (sales, "update sale set idsale = {new} where idsale = {a}"),
            (sales, "delete from sale where idsale = {a}"),
            (sales, "replace into car values ({a}, {small}, 'red', {b}00.25)"),
            (sales, "update car set idcar = {new} where idcar = {a}"),
            (sales, "replace into branch values ({small}, 'Branch {a}', {b} mod 7)"),
            (sales, "update city set idcountry = {b} mod 4 where idcity = {small}"),
            (crm, "replace into customer values ({a}, null, 'Firm {b}', {small})"),
            (crm, "delete from customer where idcustomer = {a}"),
            (crm, "replace into category values ({small}, 'Class {a}')"),
            (orders, "replace into ORDERS values ({a}, 'W{b},W{small}', 'Shop', '2024-01-01')"),
            (orders, "delete from ORDERS where OrderID = {a}"),
            (orders, "update ignore ORDER_STATUS set OrderID = {b} + 5, Status = 'S{small}' where OrderID = {a}"),
            (orders, "replace into SKU values ('W{a}', 'Ware {b}')"),
        ]

    def change(self):
        if self.chance.random() < 0.05:
            rows = [(number, "Brand", f"M{self.chance.random()}", 2020) for number in self.chance.sample(range(9), 6)]
            write_workbook(self.ws.folder / "cars.xlsx", ("Id Model", "Brand", "Model", "Year"), *rows)
        else:
            self.apply(*self.chance.choice(self.changes))
