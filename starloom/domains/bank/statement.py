"""A bank statement, as either format gives it. Debits and overdrawn balances are negative."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from loaders.errors import FaultError


@dataclass(frozen=True, kw_only=True)
class Payment:
    """A payment, with all that its payer wrote: the references and the text."""

    amount: Decimal | None = None
    text: str | None
    references: Sequence[str]
    counterparty_name: str | None = None
    counterparty_account: str | None = None
    charges: Decimal = Decimal(0)
    """What the bank kept of a credit, or added to a debit."""


@dataclass(frozen=True, kw_only=True)
class Entry(Payment):
    """A line of a statement."""

    value_date: date
    booking_date: date | None
    is_reversal: bool
    description: str | None
    reference: str | None
    batch: Sequence[Payment] = ()
    """Its payments, if it has several that account for its whole amount."""


@dataclass(frozen=True)
class Statement:
    file_format: str
    account: str | None
    statement_number: str
    currency: str | None
    opened_on: date
    opening_balance: Decimal
    closed_on: date
    closing_balance: Decimal
    entries: list[Entry]

    def key(self) -> str:
        """A digest of the statement's figures. Workspaces and exports store it, so how it is made must not change."""
        heading = [self.account, self.statement_number, self.currency]
        balances = [self.opened_on, f"{self.opening_balance:.4f}", self.closed_on, f"{self.closing_balance:.4f}"]
        figures = [(str(entry.value_date), f"{entry.amount:.4f}") for entry in self.entries]
        return hashlib.sha256(repr([*map(str, heading + balances), *figures]).encode()).hexdigest()[:20]


class UnreadableError(FaultError):
    """A file, a statement or an entry cannot be read. The message becomes a problem, and the rest still loads."""


def one_line(*texts: str | None) -> str | None:
    """The texts, parted by single spaces. None if they are all empty."""
    return " ".join(" ".join(filter(None, texts)).split()) or None


def unwrapped(parts: Iterable[str], *full_widths: int) -> str:
    """A text that a bank has cut into parts. A part of full width was cut in mid-word, and any other ends a word."""
    return "".join(part if len(part) in full_widths else f"{part} " for part in parts)
