"""The demo's payroll, as a European Excel saves it, and its bank statements."""

from datetime import date, timedelta
from pathlib import Path
from random import Random

from starloom.setup.demo.database import amount
from starloom.setup.demo.dealer import PLACES

SURNAMES = ["del Norte", "del Sur", "del Este", "del Oeste"]
# The purpose, and the least and most in cents.
ENTRIES = [
    ("Card settlements", 1_400_000, 2_600_000),
    ("PayPal payout", 700_000, 1_300_000),
    ("Supplier invoices", -1_900_000, -900_000),
    ("Freight", -420_000, -180_000),
    ("Warehouse rent", -310_000, -310_000),
]


def _with_comma(cents: int) -> str:
    return amount(cents).replace(".", ",")


def write_payroll(path: Path, employees: int = 24, seed: int = 6) -> None:
    chance = Random(seed)
    lines = ["Payroll, December 2025", "", "Employee ID;First Name;Last Name;Salary;Bonus"]
    for number in range(1, employees + 1):
        salary, bonus = chance.randrange(210_000, 520_000, 250), chance.choice((0, 0, 15_000, 32_550))
        shown = "to be agreed" if number == 13 else _with_comma(bonus) if bonus else ""
        lines.append(f"{number};{chance.choice(PLACES)};{chance.choice(SURNAMES)};{_with_comma(salary)};{shown}")
    path.write_text("\n".join(lines) + "\n", "utf-8-sig", newline="\r\n")


def write_statements(folder: Path, seed: int = 7) -> None:
    """One a month. June's has lost an entry."""
    chance, balance = Random(seed), 4_250_000

    def signed(cents: int, between: str = "") -> str:
        return f"{'D' if cents < 0 else 'C'}{between}{_with_comma(abs(cents))}"

    folder.mkdir(exist_ok=True)
    for month in range(1, 13):
        first = date(2025, month, 1)
        lines = [f":20:DEMO{first:%y%m}", ":25:DEMO0000000001", f":28C:{month}/1"]
        lines.append(f":60F:{signed(balance, f'{first:%y%m%d}EUR')}")
        for number, (purpose, least, most) in enumerate(ENTRIES):
            cents = chance.randint(least, most)
            balance += cents
            if (month, number) != (6, 3):
                lines += [f":61:{first + timedelta(5 * number + 2):%y%m%d}{signed(cents)}NTRFNONREF", f":86:{purpose}"]
        lines += [f":62F:{signed(balance, f'{first + timedelta(27):%y%m%d}EUR')}", "-"]
        (folder / f"{first:%Y-%m}.sta").write_text("\n".join(lines) + "\n", newline="\r\n")
