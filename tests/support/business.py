"""Small businesses in MariaDB that change at random."""

import re
from datetime import timedelta
from itertools import count

from support.samples import dealer_sources, write_workbook
from support.workspace import ROOT


class Business:
    """A change is a function that gives whether it found anything to change.

    `narrow_changes` are followed by key. `broad_changes` make models reconsider every key, which would hide a fault in
    what they follow.
    """

    def statement(self, database, template):
        """In the template, {a} and {b} are ids that may or may not exist, and {new} is one that does not."""

        def change():
            a, b = self.chance.randint(1, self.size + 2), self.chance.randint(1, self.size + 2)
            small, status = self.chance.randint(1, 7), self.chance.choice((0, 1, 5, 7, 11, 17))
            statement = template.format(a=a, b=b, small=small, status=status, new=next(self.new_ids))
            return database.sql(f"{statement}; select row_count()")[0][0] > 0

        return change

    def make(self, change):
        """Tries a change until it changes something, and gives whether it did."""
        return any(change() for _ in range(30))


class Shop(Business):
    size = 40
    own_model = ("fct_orders", "order_id", "goods_eur", "opencart.order", "order_id")
    """A mart, its key, an amount, and the raw table and column that the key comes from."""
    models = (
        "int_shop__daily_rates",
        "int_shop__orders",
        "int_shop__order_sequence",
        "int_shop__daily_totals",
        "int_shop__product_categories",
        "int_shop__order_details",
        "fct_order_coupons",
        "fct_order_taxes",
        "tax_by_quarter",
        "product_sales",
        "int_shop__closed_revenue",
        "fct_order_changes",
        "fct_orders",
        "fct_order_lines",
        "dim_shop_customers",
        "dim_products",
    )
    NARROW_CHANGES = (
        "insert into oc_order select {new}, store_id, customer_id, email, payment_country, payment_method,"
        " shipping_country, shipping_method, total, 1, currency_code, currency_value,"
        " date_added - interval {b} day, date_modified, ip, payment_code, invoice_prefix, 0"
        " from oc_order where order_id = {a}",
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
        "insert into oc_order_total values ({new}, {a}, 'coupon', -{small}, 'Coupon (C{status})')",
        "insert into oc_order_total values ({new}, {a}, 'tax', {small}, 'Levy {status}')",
        "update oc_order_product set quantity = if(quantity > 9, 1, 2147483647) where order_id = {a} limit 1",
        "update oc_order_product set product_id = 0, model = 'M{small}' where order_id in ({a}, {b})",
        "update oc_order set date_added = '2099-01-01' where order_id = {a}",
        "update oc_order set order_status_id = 16 where order_id = {a};"
        "update oc_order_history set order_status_id = 16 where order_id = {a}",
        "insert into oc_return select {new}, order_id, product_id, 1, 1, '2025-01-01', model, 3, 1, '2025-01-02'"
        " from oc_order_product where order_id = {a} limit 1",
        "update oc_product set quantity = quantity - {small} where product_id = {a}",
        "update oc_order_total set order_id = {b} where order_id = {a} and code != 'total' limit 1",
        "insert into oc_order_history values ({new}, {a}, {status}, '2025-01-01')",
        "delete from oc_order_history where order_id = {a} limit 1",
        "insert into oc_return values ({new}, {a}, {b}, 1, {small}, '2025-01-01', '', 3, 1, '2025-01-02')",
        "delete from oc_return limit 1",
        "update oc_order set currency_value = 0 where order_id in ({a}, {b})",
        "update oc_currency set value = {small} + currency_id",
        "delete from oc_product where product_id = {a}",
        "update oc_product_description set name = 'Ware {b}' where product_id = {a}",
        "update oc_category_description set name = 'Aisle {b}' where category_id = {small}",
        "insert into oc_category values ({new}, 1); insert into oc_category_description values ({new}, 1, 'New {b}');"
        "update ignore oc_product_to_category set category_id = {new} where product_id = {a} and category_id > 1",
    )
    BROAD_CHANGES = (
        "replace into oc_order_status values ({status}, 1, 'Name {b}')",
        "update oc_setting set value = '[\"{status}\"]' where setting_id = 2",
    )

    def __init__(self, ws, mariadb, chance):
        self.ws, self.chance, self.new_ids = ws, chance, count(5000)
        self.database = mariadb.database().fill("shop.db", self.size)
        if chance.random() < 0.5:
            self.database.sql("alter table oc_order engine MyISAM; alter table oc_order_product engine MyISAM")
        self.rates = {}
        ws.write("rates.csv", "date,currency,units_per_eur\n")
        ws.write("costs.csv", (ROOT / "starloom/domains/shop/demo/files/costs.csv").read_bytes())
        files = {"rates": {"path": "rates.csv"}, "product_costs": {"path": "costs.csv"}}
        ws.configure(
            sources={"opencart": {"url": self.database.url()}, **files}, currency=chance.choice(("EUR", "UAH"))
        )
        self.narrow_changes = [
            self.change_a_rate,
            *(self.statement(self.database, each) for each in self.NARROW_CHANGES),
        ]
        self.broad_changes = [self.statement(self.database, each) for each in self.BROAD_CHANGES]

    def change_a_rate(self):
        """Gives a rate, changes one or takes one back, for a week in which an order is placed."""
        [(currency, day)] = self.database.sql(
            "select currency_code, date(date_added) from oc_order where date_added > 0"
            f" order by currency_code != 'UAH', rand({self.chance.randrange(1000)}) limit {self.chance.randrange(6)}, 1"
        )
        key = (day - timedelta(self.chance.randint(0, 7)), currency)
        if len(self.rates) > 1 and self.chance.random() < 0.2:
            del self.rates[self.chance.choice(list(self.rates))]
        else:
            self.rates[key] = self.chance.randint(2, 44)
        lines = (f"{day},{currency},{rate}\n" for (day, currency), rate in self.rates.items())
        self.ws.write("rates.csv", "date,currency,units_per_eur\n" + "".join(lines))
        return True

    def change_several_things(self):
        for change in self.chance.sample(self.narrow_changes, 6):
            change()
        self.database.sql("update oc_order set total = total + 1 limit 1")


class Dealer(Business):
    size = 20
    own_model = ("fct_sales", "sale_id", "profit", "sales.sale", "idsale")
    models = (
        "dim_customer_history",
        "dim_branch_history",
        "fct_sales",
        "dim_cars",
        "dim_customers",
        "dim_branches",
        "status_report",
        "monthly_profit",
    )

    def __init__(self, ws, mariadb, chance):
        self.ws, self.chance, self.new_ids = ws, chance, count(5000)
        crm, sales, sources = dealer_sources(ws, mariadb, self.size)
        orders = mariadb.database().fill("retail.db", self.size)
        ws.configure(sources=sources | {"retail": {"url": orders.url()}})
        statements = [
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
        changes = {template: self.statement(database, template) for database, template in statements}
        is_broad = re.compile(r"(replace into|update) (city|category|SKU) ").match
        self.narrow_changes = [change for template, change in changes.items() if not is_broad(template)]
        self.broad_changes = [self.change_the_workbook, *(changes[each] for each in changes if is_broad(each))]

    def change_the_workbook(self):
        rows = [(number, "Brand", f"M{self.chance.random()}", 2020) for number in self.chance.sample(range(9), 6)]
        write_workbook(self.ws.folder / "cars.xlsx", ("Id Model", "Brand", "Model", "Year"), *rows)
        return True
