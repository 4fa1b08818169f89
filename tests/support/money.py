"""The euros that pay for the random shops' orders, at PayPal, at Stripe and at the bank, and what must come of them."""

from collections import Counter
from datetime import date, timedelta
from decimal import Decimal
from itertools import count
from typing import NamedTuple

from support.statements import Entry, mt940

HEADERS = {
    "paypal": "Date,Description,Currency,Gross,Fee,Net,Transaction ID,Invoice ID,Reference Txn ID",
    "stripe": "balance_transaction_id,created_utc,currency,gross,fee,net,reporting_category,charge_id,description",
}
TYPES = {
    "payment": ("Express Checkout Payment", "charge"),
    "refund": ("Payment Refund", "refund"),
    "payout": ("General Withdrawal", "payout"),
    "other": ("Something New", "something_new"),
}
"""What PayPal and Stripe call each kind of transaction."""


class Transaction(NamedTuple):
    provider: str
    id: str
    day: date
    kind: str
    gross: Decimal
    fee: Decimal = 0
    order_id: int | str = ""
    payment_id: str = ""
    """Of the payment itself, or of the one that a refund gives back."""

    def line(self):
        net, (at_paypal, at_stripe) = self.gross + self.fee, TYPES[self.kind]
        if self.provider == "paypal":
            refers_to = self.payment_id * (self.kind == "refund")
            return f"{self.day},{at_paypal},EUR,{self.gross},{self.fee},{net},{self.id},{self.order_id},{refers_to}"
        text = self.order_id and f"Order #{self.order_id}"
        charge = self.payment_id and f"ch_{self.payment_id}"
        return f"{self.id},{self.day} 12:00:00,eur,{self.gross},{-self.fee},{net},{at_stripe},{charge},{text}"


class Money:
    def __init__(self, shops):
        self.shops, self.ws, self.chance, self.numbers = shops, shops.ws, shops.chance, count(1)
        self.transactions, self.bank, self.arrivals = [], [], {}
        self.sources = {name: {"path": f"{name}/*"} for name in ("paypal", "stripe", "bank")}
        self.changes = [self.pay, self.refund, self.win_back, self.pay_out]
        self.changes += [self.receive_a_transfer, self.move_the_balance]
        for database in shops.databases.values():
            # Orders in other currencies are not paid at a provider, where a converted payment need not fit exactly.
            database.sql("update oc_order set payment_code = 'cod' where currency_code != 'EUR' and payment_code != ''")
        for provider in HEADERS:
            self.add(provider, date(2024, 1, 1), "other", Decimal(1000))

    def add(self, provider, day, kind, gross, **more):
        """Saves the download that has the new transaction. Each has ten, and the last three of the one before."""
        transaction_id = f"T{next(self.numbers)}X"
        more.setdefault("payment_id", transaction_id * (kind == "payment"))
        self.transactions.append(Transaction(provider, transaction_id, day, kind, gross, **more))
        lines = [each.line() for each in self.transactions if each.provider == provider]
        first = (len(lines) - 1) // 10 * 10
        self.ws.write(f"{provider}/{first}.csv", "\n".join([HEADERS[provider], *lines[max(first - 3, 0) :]]))
        return True

    def credit(self, day, amount, text):
        self.bank.append(Entry((day - date(2025, 5, 31)).days, amount, text))
        self.ws.write("bank/all.sta", mt940(0, sorted(self.bank)))
        return True

    def an_order(self):
        """Its id, day, amount due and invoice number."""
        shop = self.chance.choice(["opencart", *self.shops.databases])
        [order] = self.shops.databases[shop].sql(
            "select order_id, date(date_added), round(total * currency_value, 2), concat(invoice_prefix, invoice_no)"
            " from oc_order where total * currency_value > 1 and year(date_added) between 2023 and 2026"
            f" order by currency_code != 'EUR', rand({self.chance.randrange(1000)}) limit 1"
        )
        return order

    def pay(self):
        """One payment in six has the wrong amount."""
        order_id, day, due, _ = self.an_order()
        gross, provider = due + (self.chance.random() < 1 / 6), self.chance.choice(list(HEADERS))
        return self.add(provider, day, "payment", gross, fee=-round(gross / 30, 2), order_id=order_id)

    def refund(self):
        """Of a part or all of what is left of a payment. The owner sometimes lists it too, a little later."""
        payment = self.chance.choice([each for each in self.transactions if each.kind == "payment"])
        refunded = -sum(each.gross for each in self.transactions if each.payment_id == payment.id and each != payment)
        amount = round((payment.gross - refunded) * self.chance.choice((5, 50, 100)) / 100, 2)
        day = payment.day + timedelta(self.chance.randrange(40))
        if amount and self.chance.random() < 0.5:
            self.shops.refunds.append(
                ("opencart", payment.order_id, day + timedelta(self.chance.randrange(10)), amount)
            )
            self.shops.write_refunds()
        return amount and self.add(payment.provider, day, "refund", -amount, payment_id=payment.id)

    def win_back(self):
        """All that has gone back of a payment returns, as when a chargeback is won. No refund is dated later."""
        refunds = [each for each in self.transactions if each.kind == "refund"]
        if not refunds:
            return False
        payment_id = self.chance.choice(refunds).payment_id
        payment, *refunds = (each for each in self.transactions if each.payment_id == payment_id)
        amount, day = -sum(each.gross for each in refunds), payment.day + timedelta(60)
        return amount and self.add(payment.provider, day, "refund", amount, payment_id=payment_id)

    def pay_out(self):
        """One payout in four never arrives."""
        provider, day, amount = self.chance.choice(list(HEADERS)), self.an_order()[1], Decimal(next(self.numbers))
        self.add(provider, day, "payout", -amount)
        if self.chance.random() < 0.75:
            self.arrivals[amount] = day + timedelta(2)
            self.credit(self.arrivals[amount], amount, f"{provider.upper()} PAYOUT")
        return True

    def receive_a_transfer(self):
        _, day, due, invoice = self.an_order()
        return self.credit(day + timedelta(2), due, self.chance.choice((f"Invoice {invoice}", "Rent for the shed")))

    def move_the_balance(self):
        return self.add(self.chance.choice(list(HEADERS)), self.an_order()[1], "other", Decimal("-7.77"))

    def orders_paid(self, orders):
        """The (shop, order) of each payment that has one, by its id. `orders` has each shop's, from the oracle.

        The number, the currency and the amount must fit one order. Of two payments for it, the least refunded counts.
        One that was wholly refunded gives way to a transfer. The bank's matches are taken from the marts.
        """
        with self.ws.runner().warehouse.reading("marts.fct_order_payments") as db:
            in_full = "from marts.fct_order_payments group by all having sum(amount) >= min(amount_due)"
            transferred = db.sql(f"select shop, order_id {in_full}").fetchall()

        def rank(payment):
            refunds = (each.gross for each in self.transactions if each.payment_id == payment.id and each != payment)
            return -sum(refunds), payment.day, payment.provider, payment.id

        paid = {}
        for payment in sorted((each for each in self.transactions if each.kind == "payment"), key=rank):
            fitting = [
                (shop, order)
                for shop in orders
                for order in orders[shop]
                if (order.row.order_id, order.row.currency_code) == (payment.order_id, "EUR")
                and not order.is_impossible
                and order.invoice.amount_due == payment.gross
                and order.day <= payment.day + timedelta(1)
            ]
            if len(fitting) == 1 and fitting[0] not in paid.values():
                [(shop, order)] = fitting
                if rank(payment)[0] < payment.gross or (shop, order.row.order_id) not in transferred:
                    paid[payment.id] = shop, order
        return paid

    def state_refunds(self, paid):
        """Gives the orders the providers' refunds. One that the owner's list has within 7 days counts once."""
        listed = {order: list(order.stated) for _, order in paid.values()}
        for refund in sorted(self.transactions, key=lambda each: each.day):
            if refund.kind == "refund" and refund.payment_id in paid:
                _, order = paid[refund.payment_id]
                for day, amount in sorted(listed[order]):
                    if amount == -refund.gross and abs(day - refund.day).days <= 7:
                        listed[order].remove((day, amount))
                        order.stated.remove((day, amount))
                        break
                order.stated.append((refund.day, -refund.gross))

    def assert_marts(self, paid):
        marts = ("fct_provider_transactions", "fct_payouts", "fct_order_payments", "fct_sales_ledger", "fct_journal")
        with self.ws.runner().warehouse.reading(*(f"marts.{name}" for name in (*marts, "unmatched_money"))) as db:

            def rows(columns, mart):
                return Counter(db.sql(f"select {columns} from marts.{mart}").fetchall())

            tied = {payment_id: (shop, order.row.order_id) for payment_id, (shop, order) in paid.items()}
            assert rows("transaction_id, kind, gross, fee, shop, order_id", "fct_provider_transactions") == Counter(
                (each.id, each.kind, each.gross, each.fee, *tied.get(each.payment_id, (None, None)))
                for each in self.transactions
            )
            payouts = [-each.gross for each in self.transactions if each.kind == "payout"]
            assert rows("amount, transaction_key is not null", "fct_payouts") == Counter(
                (amount, amount in self.arrivals) for amount in payouts
            )
            if self.ws.config["currency"] != "EUR":
                return
            [(net_sales, tax)] = rows("sum(net_sales), sum(tax)", "fct_sales_ledger where entry_date is not null")
            [(transferred,)] = rows("coalesce(sum(amount), 0)", "fct_order_payments")
            balances = dict(rows("account, sum(debit - credit)", "fct_journal group by account").keys())

        def total(amount, **wanted):
            those = (each for each in self.transactions if all(getattr(each, k) == v for k, v in wanted.items()))
            return sum(map(amount, those))

        in_the_bank, arrived = sum(entry.amount for entry in self.bank), sum(self.arrivals)
        for_orders = total(lambda each: each.gross * (each.payment_id in paid))
        expected = {
            "sales": -net_sales,
            "tax": -tax,
            "paypal": total(lambda each: each.gross + each.fee, provider="paypal"),
            "stripe": total(lambda each: each.gross + each.fee, provider="stripe"),
            "bank": in_the_bank,
            "in_transit": sum(payouts) - arrived,
            "fees": -total(lambda each: each.fee),
            "unmatched": for_orders
            + transferred
            + arrived
            - in_the_bank
            - total(lambda each: each.gross)
            - sum(payouts),
        }
        assert {account: balances.get(account, 0) for account in expected} == expected
        # Where a shop gives the euro three places, the cents that the journal rounds go to `exchange`.
        rounding = balances.get("exchange", 0)
        assert balances["customers"] + balances["prepaid"] + rounding == net_sales + tax - for_orders - transferred
        assert abs(rounding) < 0.25
