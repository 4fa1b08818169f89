"""Holds what a workspace has published to the oracle."""

from collections import defaultdict
from decimal import Decimal

from pytest import approx

AMOUNTS = ("net_sales", "tax", "vouchers_sold", "prepaid", "amount_due")
LEDGER = f"""
select order_id, coalesce(entry_date, date '0001-01-01'), entry_type,
    [{", ".join(f"{name}_charged" for name in AMOUNTS)}], [{", ".join(AMOUNTS)}]
from marts.fct_sales_ledger where shop = ? order by order_id, entry_number"""
ORDERS = "select order_id, (eur_rate, total, revenue, revenue_eur) from marts.fct_orders where shop = ?"


def assert_ledger(ws, shop, orders, units_per_eur):
    """`units_per_eur(day)` is the reporting currency's rate. An order's own is taken from fct_orders."""
    with ws.runner().warehouse.reading("marts.fct_sales_ledger", "marts.fct_orders") as db:
        ledger, published = defaultdict(list), dict(db.execute(ORDERS, [shop]).fetchall())
        for order_id, *entry in db.execute(LEDGER, [shop]).fetchall():
            ledger[order_id].append(entry)
    assert len(ledger) > 10

    for order in orders:
        which, entries = f"order {order.row.order_id} of {shop}", ledger.pop(order.row.order_id, [])
        if order.rate is None:
            assert not any(amount is not None for entry in entries for amount in entry[2] + entry[3]), which
            continue
        known = AMOUNTS if order.totals else ["vouchers_sold", "amount_due"]
        expected = [
            [day, kind, [getattr(amounts, name) if name in known else None for name in AMOUNTS]]
            for day, kind, amounts in order.entries
        ]
        assert [entry[:3] for entry in entries] == expected, which
        # An unconfirmed checkout is not among the orders, and nor is an impossible order.
        eur_rate, total, revenue, revenue_eur = published.get(order.row.order_id, (None, None, 0, 0))
        if len(entries) == 1 and order.revenue == order.row.total * order.rate:
            assert revenue == total, which
        elif not order.revenue:
            assert (revenue, revenue_eur) == (0, 0), which
        else:
            assert revenue_eur == (eur_rate and close_to(order.revenue / eur_rate)), which

        if order.row.currency_code == ws.config["currency"]:
            rate = 1
        else:
            rate = eur_rate and units_per_eur(order.day) and units_per_eur(order.day) / eur_rate
        # What stands is rounded to a cent before and after an entry, and net_sales takes the differences.
        for *_, charged, converted in entries:
            exact = [None if None in (amount, rate) else amount * rate for amount in charged]
            assert converted == approx(exact, abs=Decimal("0.04")), which
        if not any(sums(entry[2] for entry in entries)):
            assert not any(sums(entry[3] for entry in entries)), which
    assert not ledger


def sums(rows):
    return [sum(filter(None, column)) for column in zip(*rows, strict=True)]


def close_to(amount):
    """Within the rounding of a few amounts to four places."""
    return approx(amount, abs=Decimal("0.0005"))
