"""However a bank's ledger is cut into files, each entry counts once. Each account is one case, so one run has all."""

import csv
from collections import Counter
from itertools import accumulate, groupby, pairwise
from random import Random

from support.statements import IBAN, Entry, camt, mt940

RENT, FUEL, SALE = Entry(1, -10, "rent"), Entry(2, -5, "fuel"), Entry(3, 40, "sale")
BANK = {"bank": {"path": "bank/*"}}
KEYS = "select transaction_key, value_date, amount from marts.fct_bank_transactions order by all"


class Ledger:
    """An account's entries, with few amounts, so that equal ones often come on one day and balances come back."""

    def __init__(self, chance, number):
        self.chance, self.iban, self.old_number = chance, f"DE0010020030{number:010}", f"10020030/{number}"
        days = sorted(chance.choices(range(1, 9), k=24))
        self.entries = [
            Entry(day, chance.choice((-10, -10, -5, 10, 20)), f"entry {index}", chance.choice((0, 0, 0, 2)))
            for index, day in enumerate(days)
        ]
        self.day_starts = [days.index(day) for day in sorted(set(days))]

    @property
    def balances(self):
        return list(accumulate((entry.amount for entry in self.entries), initial=100))

    def looping_days(self):
        """The days on which the balance comes back to where it was."""
        for day, entries in groupby(self.entries, lambda entry: entry.booking_date):
            balances = list(accumulate((entry.amount for entry in entries), initial=0))
            if len(set(balances)) < len(balances):
                yield day

    def ranges(self, cuts):
        """Ranges of entries from cut to cut: some that cover the ledger, and some at random."""
        ends = [0, *sorted(self.chance.sample(cuts[1:], 2)), len(self.entries)]
        return [*pairwise(ends), *(sorted(self.chance.sample([*cuts, len(self.entries)], 2)) for _ in range(4))]

    def cut_anywhere(self):
        """MT940 files that start and end in mid-day."""
        for number, (start, end) in enumerate(self.ranges(list(range(len(self.entries))))):
            yield mt940(self.balances[start], self.entries[start:end], self.iban, number)

    def cut_anywhere_in_any_form(self):
        """The same in both formats, each export in words of its own. Only balances tell, so none may come twice."""
        self.entries = [entry._replace(amount=abs(entry.amount)) for entry in self.entries]
        for number, (start, end) in enumerate(self.ranges(list(range(len(self.entries))))):
            entries = [entry._replace(text=f"as export {number} says") for entry in self.entries[start:end]]
            if number % 2:
                yield camt(self.balances[start], entries, self.iban, number)
            else:
                yield mt940(self.balances[start], entries, self.old_number, number, has_booking_dates=number > 2)

    def cut_by_days(self):
        """MT940 in pages of three entries, and camt.053 with the newest day first and each day shuffled."""
        for number, (start, end) in enumerate(self.ranges(self.day_starts)):
            if number % 2:
                days = [list(day) for _, day in groupby(self.entries[start:end], lambda entry: entry.day)]
                shuffled = [entry for day in reversed(days) for entry in self.chance.sample(day, len(day))]
                yield camt(self.balances[start], shuffled, self.iban, number)
            else:
                pages = pairwise([*range(start, end, 3), end])
                yield "".join(
                    mt940(self.balances[first], self.entries[first:last], self.old_number, f"{number}/{first}")
                    for first, last in pages
                )


def transactions(ws):
    """The value dates and amounts of each account."""
    found = {}
    for account, day, amount in ws.rows("select account, value_date, amount from marts.fct_bank_transactions"):
        found.setdefault(account, Counter())[day, amount] += 1
    return found


def exported(ws):
    with (ws.folder / "bank.csv").open(encoding="utf-8-sig") as file:
        return Counter((row["value_date"], row["amount"]) for row in csv.DictReader(file))


def test_a_ledger_cut_at_random_counts_once_and_is_exported_once(ws):
    chance, ledgers, files = Random(1), [], []
    for number in range(1, 61):
        ledgers.append(ledger := Ledger(chance, number))
        files += (ledger.cut_anywhere, ledger.cut_anywhere_in_any_form, ledger.cut_by_days)[number % 3]()
    chance.shuffle(files)
    expected = {each.iban: Counter((entry.value_date, entry.amount) for entry in each.entries) for each in ledgers}
    ws.configure(sources=BANK, exports=[{"model": "fct_bank_transactions", "path": "bank.csv", "append": True}])

    for number, content in enumerate(files[::3]):
        ws.write(f"bank/{3 * number}", content)
    ws.run()
    early_keys = ws.rows(KEYS)

    for number, content in enumerate(files):
        ws.write(f"bank/{number}", content)
    ws.run()
    assert transactions(ws) == expected
    unclear = {(f"{each.iban} on {day}", "overlap unclear") for each in ledgers for day in each.looping_days()}
    assert len(problems := ws.problems("bank")) == 4 and set(problems) < unclear
    latest = dict(ws.rows("select account, closing_balance from marts.fct_bank_statements where is_latest"))
    assert latest == {ledger.iban: ledger.balances[-1] for ledger in ledgers}
    keys, first_export = ws.rows(KEYS), exported(ws)
    assert set(early_keys) < set(keys)
    assert first_export == Counter(ws.rows("select value_date::text, amount::text from marts.fct_bank_transactions"))

    # Every file gives way to one for the whole account.
    for path in (ws.folder / "bank").iterdir():
        path.unlink()
    for ledger in ledgers:
        ws.write(f"bank/{ledger.iban}.xml", camt(100, ledger.entries, ledger.iban, "whole"))
    ws.run(allow_mass_delete=True)
    assert transactions(ws) == expected
    assert ws.problems("bank") == []
    assert ws.rows(KEYS) == keys
    assert exported(ws) == first_export


def test_where_files_leave_a_doubt_the_count_is_right_or_a_problem(ws):
    """Balances loop, and files are cut anywhere, with texts that are their own, all equal, or new in each export."""
    chance, expected = Random(2), {}
    for number in range(1, 181):
        ledger = Ledger(chance, number)
        wording = ("{entry.text}", "card", "{entry.text} in export {place}")[number % 3]
        for place, (start, end) in enumerate(ledger.ranges(list(range(len(ledger.entries))))):
            entries = [
                entry._replace(text=wording.format(entry=entry, place=place)) for entry in ledger.entries[start:end]
            ]
            write = camt if number % 2 and place % 2 else mt940
            ws.write(f"bank/{ledger.iban} {place}", write(ledger.balances[start], entries, ledger.iban, place))
        expected[ledger.iban] = Counter((each.value_date, each.amount) for each in ledger.entries), ledger.balances[-1]
    ws.configure(sources=BANK)
    ws.run()

    found = transactions(ws)
    latest = dict(ws.rows("select account, closing_balance from marts.fct_bank_statements where is_latest"))
    wrong = {iban for iban in expected if (found[iban], latest[iban]) != expected[iban]}
    named = {iban for record, _ in ws.problems("bank") for iban in expected if iban in record}
    assert wrong and wrong <= named
    assert len(expected) - len(named) > 80


def test_an_export_that_runs_through_an_unclear_day_settles_it(ws):
    charge, refund = FUEL._replace(text="card"), FUEL._replace(amount=5, text="card")
    ws.write("bank/until noon", mt940(100, [RENT, charge, refund]))
    ws.write("bank/from noon", mt940(90, [charge, refund, SALE]))
    ws.configure(sources=BANK)
    ws.run()
    assert ws.problems("bank") == [(f"{IBAN} on 2025-06-02", "overlap unclear")]

    ws.write("bank/all", camt(100, [RENT, charge, refund, charge, refund, SALE]))
    ws.run()
    assert ws.problems("bank") == []
    assert transactions(ws)[IBAN].total() == 6


def test_what_the_balances_do_not_bear_out_is_a_problem(ws):
    refund = RENT._replace(amount=10, text="rent back")
    cases = {
        "gap": [mt940(100, [RENT], "gap"), mt940(5000, [SALE], "gap")],
        "gap in mid-day": [mt940(100, [RENT], "gap in mid-day"), mt940(80, [RENT], "gap in mid-day")],
        "corrected": [
            mt940(100, [RENT, FUEL], "corrected"),
            mt940(100, [RENT._replace(amount=-11), FUEL], "corrected"),
        ],
        "unbalanced": [
            mt940(100, [RENT], "unbalanced"),
            mt940(90, [FUEL], "unbalanced").replace("D5,00", "D6,00"),
            mt940(85, [SALE], "unbalanced"),
        ],
        "swept": [mt940(0, [refund, RENT], "swept"), mt940(0, [refund, RENT, SALE], "swept")],
        "paid again": [mt940(100, [RENT, refund], "paid again"), mt940(100, [RENT, FUEL], "paid again")],
        "two names": [mt940(100, [RENT], "10020030/0001234567888"), camt(100, [RENT])],
    }
    for case, files in cases.items():
        for number, content in enumerate(files, start=1):
            ws.write(f"bank/{case} {number}", content)
    ws.configure(sources=BANK)
    ws.run()
    assert ws.problems("bank") == [
        ("10020030/0001234567888", "account has two names"),
        ("bank/gap 2 statement 1", "statement missing"),
        ("bank/gap in mid-day 2 statement 1", "statement missing"),
        ("bank/unbalanced 2 statement 1", "does not balance"),
        ("corrected", "statements disagree"),
    ]
    counts = {account: entries.total() for account, entries in transactions(ws).items()}
    assert counts.items() >= {"gap": 2, "gap in mid-day": 2, "unbalanced": 2, "swept": 3, "paid again": 4}.items()
