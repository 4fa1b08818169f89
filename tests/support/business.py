"""Small businesses in MariaDB that change at random."""

import os
import re
from datetime import date, timedelta
from itertools import count, cycle, permutations

from support.ledger_check import assert_ledger
from support.money import Money
from support.oracle import Books
from support.samples import dealer_sources, write_workbook
from support.workspace import ROOT


class Business:
    """A change is a function that gives whether it found anything to change.

    `narrow_changes` are followed by key. `broad_changes` make models reconsider every key, which would hide a fault in
    what they follow.
    """

    def statement(self, template, *databases):
        """A change to one of the databases.

        In the template, {a} and {b} are ids that may or may not exist. {new} does not, nor do the nine after it.
        """

        def change():
            a, b = self.chance.randint(1, self.size + 2), self.chance.randint(1, self.size + 2)
            small, status = self.chance.randint(1, 7), self.chance.choice((0, 1, 5, 7, 11, 17, 18, 19))
            statement = template.format(a=a, b=b, small=small, status=status, new=next(self.new_ids))
            return self.chance.choice(databases).sql(f"{statement}; select row_count()")[0][0] > 0

        return change

    def make(self, change):
        """Tries a change until it changes something, and gives whether it did."""
        return any(change() for _ in range(30))

    def assert_figures(self, fresh):
        """What else must hold of the marts, once they equal those of the FreshWorkspace."""


def given_status(status, after="{small} * {small} day", number=0):
    """The SQL by which OpenCart gives order {a} a status, that long after its last."""
    return (
        f"insert into oc_order_history select {{new}} + {number}, {{a}}, {status},"
        f" coalesce(max(date_added), '2025-06-01') + interval {after} from oc_order_history where order_id = {{a}};"
        f"update oc_order set order_status_id = {status} where order_id = {{a}};"
    )


def added_to_total(code, amount, title="", number=0):
    """The SQL for one more part of the total of order {a}."""
    return (
        f"insert into oc_order_total values ({{new}} + {number}, {{a}}, '{code}', {amount}, '{title}');"
        f"update oc_order_total set value = value + {amount} where order_id = {{a}} and code = 'total';"
        f"update oc_order set total = total + {amount} where order_id = {{a}};"
    )


class Shop(Business):
    """Two shops, whose ids collide. Their statuses 17 and 18 mean opposite things."""

    size = int(os.environ.get("STARLOOM_ORDERS", 40))
    own_model = ("fct_orders", "shop = 'opencart'", "order_id", "goods_eur", "opencart.order", "order_id")
    """A mart, which of its rows, their key, an amount, and the raw table and column that the key comes from."""
    models = tuple(
        sorted(
            path.stem
            for domain in ("shop", "providers", "journal")
            for path in ROOT.glob(f"models/*/{domain}/*.sql")
            if "starloom.changed(" in path.read_text()
        )
    )
    TRADE = (
        given_status("{status}"),
        given_status(11),
        # An order comes back.
        given_status("if({b} mod 2, 7, 11)") + given_status(5, number=1),
        # An edit adds a unit, and writes the lines anew. It passes through status 0, or in OpenCart 4.1 through 16.
        "select @status := max(order_status_id) from oc_order where order_id = {a};"
        "select @price := coalesce(sum(price), 0), @tax := coalesce(sum(tax), 0)"
        " from oc_order_product where order_id = {a} and quantity < 9;"
        "update oc_order_product set order_product_id = order_product_id + {new} * 1000, total = total + price,"
        " quantity = quantity + 1 where order_id = {a} and quantity < 9;"
        "update oc_order_total set value = value + @price where order_id = {a} and code in ('sub_total', 'total');"
        "update oc_order set total = total + @price where order_id = {a};"
        + added_to_total("tax", "@tax", "VAT (20%)")
        + given_status("16 * ({b} mod 2)")
        + given_status("coalesce(@status, 1)", "1 second", number=1),
        # A gift voucher is sold. One is spent, or store credit is.
        "insert into oc_order_voucher values ({new}, {a}, {b}.125);" + added_to_total("sub_total", "{b}.125"),
        added_to_total("voucher", "-{small}.505"),
        "select @all := coalesce(max(total), 0) from oc_order where order_id = {a};"
        "insert into oc_customer_transaction values ({new}, 1, 0, @all, '2025-01-0{small}'),"
        " ({new} + 1, 1, {a}, -@all, '2025-02-01');" + added_to_total("credit", "-@all"),
        # A line comes back, named by its product or only by its model. Most are complete, and refunded or credited.
        "insert into oc_return select {new}, order_id, product_id * sign({b} mod 3), 1 + {b} mod 2, 1, date_added,"
        " model, least({small}, 3), 1 + {b} mod 5 mod 3, date_added + interval {b} day"
        " from oc_order_product join oc_order using (order_id) where order_id = {a} order by rand({b}) limit 1",
        "update oc_return set return_status_id = 3, return_action_id = {b} mod 4 where order_id = {a}",
        "insert into oc_return_history select {new}, return_id, return_status_id, date_modified - interval 1 day"
        " from oc_return where order_id = {a} limit 1",
    )
    """What happens in a shop. Each shop has a past of these before its first load."""
    NARROW_CHANGES = (
        *TRADE,
        "update oc_coupon set discount = discount + {small} where coupon_id = {small}",
        "delete from oc_coupon where coupon_id = {small}",
        "update oc_product set points = if(points, 0, 100) where product_id = {a}",
        "update oc_currency set decimal_place = {small} mod 4 where currency_id = 1 + {b} mod 3",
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
        "update oc_tax_rate set rate = rate + 1 order by rand({a}) limit 1",
    )

    def __init__(self, ws, mariadb, chance):
        self.ws, self.chance, self.new_ids = ws, chance, count(5000, 10)
        files = {"opencart": "shop.db", "uk": "uk.db"}
        self.databases = {shop: mariadb.database().fill(file, self.size) for shop, file in files.items()}
        for database in self.databases.values():
            database.sql("insert into oc_order_status values (19, 1, 'Partially refunded')")
        self.databases[chance.choice(list(files))].sql(
            "alter table oc_order engine MyISAM; alter table oc_order_product engine MyISAM"
        )
        self.refunds, self.turns = [], cycle(permutations(self.databases))
        weeks = chance.sample(range(120), 60)
        self.rates = {(date(2024, 1, 1) + timedelta(weeks=week), "UAH"): chance.randint(38, 44) for week in weeks}
        self.write_rates()
        ws.write("costs.csv", (ROOT / "starloom/domains/shop/demo/files/costs.csv").read_bytes())
        sources = {
            "opencart": {"url": self.databases["opencart"].url()},
            "uk": {"kind": "opencart", "url": self.databases["uk"].url(), "status_classes": {17: "complete"}},
            "rates": {"path": "rates.csv"},
            "product_costs": {"path": "costs.csv", "currency": "USD"},
            "refunds": {"path": "refunds.csv"},
        }
        self.money = Money(self)
        ws.configure(sources=sources | self.money.sources, currency=chance.choice(("EUR", "UAH")))

        def changes(templates):
            return [self.statement(each.rstrip(";"), *self.databases.values()) for each in templates]

        self.narrow_changes = [self.change_a_rate, self.state_a_refund, self.unstate_a_refund, *self.money.changes]
        self.narrow_changes += changes(self.NARROW_CHANGES)
        self.broad_changes = [self.change_the_currency, *changes(self.BROAD_CHANGES)]
        past = [self.state_a_refund, self.money.pay, *self.money.changes, *changes(self.TRADE)]
        for change in past * (self.size // 3):
            change()
        self.books = {
            shop: Books(database, sources[shop].get("status_classes", {})) for shop, database in self.databases.items()
        }

    def assert_figures(self, fresh):
        orders = {
            shop: list(books.orders([refund[1:] for refund in self.refunds if refund[0] == shop]))
            for shop, books in self.books.items()
        }
        paid = self.money.orders_paid(orders)
        self.money.state_refunds(paid)
        for shop in self.databases:
            assert_ledger(self.ws, shop, orders[shop], self.units_per_eur)
        self.money.assert_marts(paid)
        fresh.assert_same_alone(*next(self.turns))

    def change_the_currency(self):
        self.ws.configure(**self.ws.config | {"currency": {"EUR": "UAH", "UAH": "EUR"}[self.ws.config["currency"]]})
        return True

    def units_per_eur(self, day):
        """Of the reporting currency, if it has a rate."""
        if self.ws.config["currency"] == "EUR":
            return 1
        rates = (self.rates.get((day - timedelta(age), "UAH")) for age in range(8) if day != date.min)
        return next(filter(None, rates), None)

    def state_a_refund(self):
        """Of a part of an order's total, of all, or of more. Some orders get several."""
        shop, order_id = self.chance.choice(list(self.databases)), self.chance.randint(1, self.size // 3) * 3
        for day, total in self.databases[shop].sql(
            "select date(date_added), total * currency_value from oc_order"
            f" where order_id = {order_id} and date_added > 0 and total * currency_value > 1"
        ):
            amount = total * self.chance.choice((5, 5, 30, 50, 100, 110)) / 100
            self.refunds.append((shop, order_id, day + timedelta(self.chance.randrange(90)), round(amount, 2)))
            return self.write_refunds()
        return False

    def unstate_a_refund(self):
        return (
            len(self.refunds) > 1
            and self.refunds.pop(self.chance.randrange(len(self.refunds)))
            and self.write_refunds()
        )

    def write_refunds(self):
        lines = (",".join(map(str, refund)) for refund in self.refunds)
        self.ws.write("refunds.csv", "\n".join(["shop,order_id,date,amount", *lines]))
        return True

    def change_a_rate(self):
        """Gives a rate, changes one or takes one back, for a week in which an order is placed."""
        [(currency, day)] = self.databases["opencart"].sql(
            "select currency_code, date(date_added) from oc_order where date_added > 0"
            f" order by currency_code != 'UAH', rand({self.chance.randrange(1000)}) limit {self.chance.randrange(6)}, 1"
        )
        key = (day - timedelta(self.chance.randint(0, 7)), currency)
        if len(self.rates) > 1 and self.chance.random() < 0.2:
            del self.rates[self.chance.choice(list(self.rates))]
        else:
            self.rates[key] = self.chance.randint(2, 44)
        return self.write_rates()

    def write_rates(self):
        lines = (f"{day},{currency},{rate}\n" for (day, currency), rate in self.rates.items())
        self.ws.write("rates.csv", "date,currency,units_per_eur\n" + "".join(lines))
        return True

    def change_several_things(self):
        for change in self.chance.sample(self.narrow_changes, 6):
            change()
        self.databases["opencart"].sql("update oc_order set total = total + 1 limit 1")


class Dealer(Business):
    size = 20
    own_model = ("fct_sales", "true", "sale_id", "profit", "sales.sale", "idsale")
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
        self.ws, self.chance, self.new_ids = ws, chance, count(5000, 10)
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
        changes = {template: self.statement(template, database) for database, template in statements}
        is_broad = re.compile(r"(replace into|update) (city|category|SKU) ").match
        self.narrow_changes = [change for template, change in changes.items() if not is_broad(template)]
        self.broad_changes = [self.change_the_workbook, *(changes[each] for each in changes if is_broad(each))]

    def change_the_workbook(self):
        rows = [(number, "Brand", f"M{self.chance.random()}", 2020) for number in self.chance.sample(range(9), 6)]
        write_workbook(self.ws.folder / "cars.xlsx", ("Id Model", "Brand", "Model", "Year"), *rows)
        return True
