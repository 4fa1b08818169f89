"""The sales ledger of one shop in plain Python, from the shop's own tables. It shares nothing with the models.

Each event of an order changes what *stands* of its invoice. That is all of it less the partial refunds so far, or
nothing while the order is cancelled or refunded. An entry of the ledger is that change.
"""

import json
import re
from collections import Counter, namedtuple
from datetime import date, datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from functools import cache, cached_property
from itertools import dropwhile, zip_longest
from typing import NamedTuple

VOID = 16
COMPLETE, REFUNDED, CREDITED = 3, 1, 2
"""The status of a return, and two of its actions."""


class Amounts(NamedTuple):
    """As the shopper was charged them."""

    tax: Decimal = 0
    vouchers_sold: Decimal = 0
    prepaid: Decimal = 0
    amount_due: Decimal = 0

    @property
    def value(self):
        return self.prepaid + self.amount_due

    @property
    def net_sales(self):
        return self.value - self.tax - self.vouchers_sold

    def __sub__(self, other):
        return Amounts(*(mine - theirs for mine, theirs in zip(self, other, strict=True)))


class Books:
    """A shop's tables. Its coupons are remembered as they are now, which must be at its first load."""

    def __init__(self, database, status_classes):
        self.database, self.status_classes = database, status_classes
        self.read = cache(self._read)
        self.coupons = {coupon.code: coupon for coupon in self("coupon")}

    def _read(self, table):
        Row = namedtuple("Row", [column for column, *_ in self.database.sql(f"describe oc_{table}")])
        return [Row(*row) for row in self.database.sql(f"select * from oc_{table} order by 1")]

    def __call__(self, table, **values):
        """The rows that have those values, in the order of their keys."""
        return [row for row in self.read(table) if all(getattr(row, name) == values[name] for name in values)]

    def orders(self, stated):
        """As they are now. `stated` has the order, day and amount of each stated refund."""
        self.read.cache_clear()
        for row in self("order"):
            yield Order(self, row, [(day, amount) for order_id, day, amount in stated if order_id == row.order_id])

    def entry_type(self, status):
        """What that status makes of an order: the owner says, or its name does, or the settings, or its id."""
        if status in self.status_classes:
            return "sale"
        name = "".join(row.name.lower() for row in self("order_status", order_status_id=status))
        if "partial" not in name and (words := re.findall("cancel|fail|void|refund", name)):
            return "refund" if words == ["refund"] else "cancellation"
        if str(status) in json.loads(self("setting", key="config_complete_status")[0].value):
            return "sale"
        return {7: "cancellation", 11: "refund"}.get(status, "sale")

    def takes_points(self, product_id):
        return any(product.points for product in self("product", product_id=product_id))

    def covers(self, coupon, product_id):
        products = [row.product_id for row in self("coupon_product", coupon_id=coupon.coupon_id)]
        categories = [row.category_id for row in self("coupon_category", coupon_id=coupon.coupon_id)]
        is_in_one = any(row.category_id in categories for row in self("product_to_category", product_id=product_id))
        return is_in_one or product_id in products or not (products or categories)


class Order:
    """An order, with the day and the amount of each of its stated refunds."""

    def __init__(self, shop, row, stated):
        self.shop, self.row, self.stated, self.day = shop, row, stated, day_of(row.date_added)
        self.lines, self.totals = self.own("order_product"), self.own("order_total")
        self.is_impossible = self.day.year == 2099 or any(line.quantity > 2e9 for line in self.lines)
        currencies = shop("currency", code=row.currency_code)
        self.rate = row.currency_value or (currencies[0].value if currencies else None)
        self.places = int(currencies[0].decimal_place) if currencies else 2

    def own(self, table):
        return self.shop(table, order_id=self.row.order_id)

    def parts(self, *codes):
        return [total.value for total in self.totals if total.code in codes]

    @cached_property
    def invoice(self):
        """An invoice rounds each of its rows by itself."""

        def shown(amounts):
            return sum(rounded(amount * self.rate, self.places) for amount in amounts)

        return Amounts(
            tax=shown(self.parts("tax")),
            vouchers_sold=shown(voucher.amount for voucher in self.own("order_voucher")),
            prepaid=-shown(self.parts("voucher", "credit")),
            amount_due=shown([self.row.total]),
        )

    def statuses(self):
        """The day and the entry type of each status. None is dated before the order, or before the one that it follows.

        An edit passes through 0, or for a moment through the void status. The present status comes last.
        """
        history, day = self.own("order_history"), self.day
        for row, after in zip_longest(history, history[1:]):
            is_left_at_once = after and after.date_added <= row.date_added + timedelta(minutes=1)
            if row.order_status_id and not (row.order_status_id == VOID and is_left_at_once):
                yield (day := max(day, day_of(row.date_added))), self.shop.entry_type(row.order_status_id)
        last_day = day_of(history[-1].date_added) if history else day
        yield max(day, last_day), self.shop.entry_type(self.row.order_status_id)

    def discounts(self):
        """What coupons and points took off each line. Each is shared by value among the lines that it reduced."""
        taken = Counter()
        for total in (total for total in self.totals if total.code in ("coupon", "reward")):
            lines, amount = [], -total.value
            if total.code == "reward":
                lines = [line for line in self.lines if self.shop.takes_points(line.product_id)]
            elif coupon := self.shop.coupons.get(re.search(r"\((.*)\)", total.title)[1].upper()):
                covered = [line for line in self.lines if self.shop.covers(coupon, line.product_id)]
                value = sum(line.total for line in covered)
                on_goods = value * coupon.discount / 100 if coupon.type == "P" else min(value, coupon.discount)
                on_shipping = coupon.shipping * sum(self.parts("shipping"))
                if abs(on_goods + on_shipping - amount) < 0.01:
                    lines, amount = covered, amount - on_shipping
            # Where nothing tells, or what tells does not fit, all the lines share it.
            lines = lines or self.lines
            taken.update({line: amount * line.total / sum(each.total for each in lines) for line in lines})
        return taken

    def completed_on(self, row):
        completions = self.shop("return_history", return_id=row.return_id, return_status_id=COMPLETE)
        return day_of(min((each.date_added for each in completions), default=row.date_modified))

    def returns(self):
        """The day, the value and the tax of each complete return that was refunded or credited. A unit returns once."""
        complete = [row for row in self.own("return") if row.return_status_id == COMPLETE]
        discounts, left = self.discounts(), {line: line.quantity for line in self.lines}
        for day, row in sorted((self.completed_on(row), row) for row in complete):
            wanted, net, tax = row.quantity, 0, 0
            for line in self.lines:
                if line.product_id == row.product_id if row.product_id else line.model == row.model:
                    units = min(wanted, left[line])
                    wanted, left[line] = wanted - units, left[line] - units
                    paid_for = units * (1 - discounts[line] / line.total)
                    net += rounded(paid_for * line.total / line.quantity) * self.rate
                    tax += rounded(paid_for * line.tax) * self.rate
            if row.return_action_id in (REFUNDED, CREDITED):
                yield day, net + tax, tax

    def refund(self, value, tax_of_returns):
        """What partial refunds of that value take. Money is given back before vouchers and credit are."""
        invoice, value = self.invoice, rounded(value, self.places)
        if not value or value >= invoice.value:
            return invoice if value else Amounts()
        shares = (rounded(part * value / invoice.value) for part in (invoice.tax, invoice.vouchers_sold))
        tax, vouchers = (rounded(part, self.places) for part in (shares if self.stated else (tax_of_returns, 0)))
        money = min(value, max(invoice.amount_due, 0))
        return Amounts(min(tax, invoice.tax), vouchers, value - money, money)

    @cached_property
    def entries(self):
        """The day, the entry type and the amounts of each row of the ledger."""
        statuses = list(self.statuses())
        if self.stated:
            # The amounts then say all. They also show that a refunded order was sold.
            partials = [(day, amount, 0) for day, amount in sorted(self.stated)]
            statuses = [(self.day, "sale")] * any(kind != "cancellation" for _, kind in statuses)
        else:
            partials, statuses = self.returns(), list(dropwhile(lambda status: status[1] != "sale", statuses))
        if self.is_impossible or not self.row.order_status_id or not statuses:
            return []

        # On one day, the partial refunds come first.
        events = [(max(day, self.day), "sale" if amounts[0] < 0 else "refund", amounts) for day, *amounts in partials]
        events += [(day, kind, None) for day, kind in statuses[1:]]
        entries, stands, is_sold, value, tax = [(self.day, "sale", self.invoice)], self.invoice, True, 0, 0
        for day, kind, partial in sorted(events, key=lambda event: event[0]):
            was_sold = is_sold
            if partial:
                value, tax = value + partial[0], tax + partial[1]
            else:
                is_sold = kind == "sale"
            before, stands = stands, self.invoice - self.refund(value, tax) if is_sold else Amounts()
            if stands != before or (is_sold != was_sold and not any(self.invoice)):
                entries.append((day, kind, stands - before))
        return entries

    @cached_property
    def revenue(self):
        """What it sold with tax, as charged but not rounded, less its refunds. It is 0 once nothing stands."""
        stands = Amounts(*map(sum, zip(*(amounts for *_, amounts in self.entries), strict=True)))
        if not any(stands):
            return 0
        sold = (
            self.row.total - sum(self.parts("voucher", "credit")) - sum(row.amount for row in self.own("order_voucher"))
        )
        refunded = self.invoice - stands
        return sold * self.rate - refunded.net_sales - refunded.tax


def rounded(amount, places=4):
    return Decimal(amount).quantize(Decimal(10) ** -places, ROUND_HALF_UP)


def day_of(moment):
    """MySQL's zero date is the earliest."""
    return moment.date() if isinstance(moment, datetime) else date.min
