"""Parses MT940, SWIFT's text format for statements. The mt940 library reads the figures."""

import io
import logging
import re
from collections.abc import Iterator
from typing import Any

import mt940

from loaders.messages import Message
from starloom.domains.bank.mt940_narrative import given_reference, read_narrative
from starloom.domains.bank.statement import Entry, Remittance, Statement, UnreadableError, one_line

STATEMENT_START = re.compile(r"(?:^|(?<=\{4:))(?=:20:)", re.MULTILINE)
"""Matches just before a statement's first tag, at the start of a line or of the body of a SWIFT message."""
PADDING = re.compile(r"[\x01\x03\ufeff]|^[ \t\x01\x03\ufeff]+(?=:\w{2,3}:|[-{])", re.MULTILINE)
"""Matches the control characters around a message, and any indent of a tag."""
STATEMENT_NUMBER = re.compile(r"^:28C?:(.*)\n", re.MULTILINE)
STANDARD_NUMBER = re.compile(r"(\d{1,5})(?:/?(\d{1,5}))?")
"""Matches a statement's number and its page."""
NARRATIVE = re.compile(r"^:86:(.*?)(?=\n:(?:6\d[FM]?|86|NS):|\Z)", re.MULTILINE | re.DOTALL)
TRAILER = re.compile(r"(\n:62[FM]?:.*)(?:\n(?!:6[012]).*)*\Z")
"""Matches the closing balance and the notes after it, which the library would give to the last entry."""

# The ways in which banks stray from the standard's amounts, each with its standard form. The library would refuse a
# minus, and would stop reading an amount at a decimal point and say nothing.
AMOUNT_REPAIRS = [
    (r"^(:6[02][FM]?:)[DC](\d{6}[A-Z]{3})-", r"\1D\2"),
    (r"^(:61:[\d ]+)[DC]([A-Z]?)-", r"\1D\2"),
    (r"^(:61:[\d ]+R[DC][A-Z]?)-", r"\1"),
    (r"^(:6[02][FM]?:[DC]\d{6}[A-Z]{3}\d+|:61:[\d ]+R?[DC][A-Z]?\n? ?\d+)\.", r"\1,"),
]
DESCRIPTION_FIELDS = ("applicant_name", "purpose", "additional_purpose", "transaction_details")
"""The library's fields that are joined into an entry's description."""
SHOWN_CHARACTERS = 160
"""How much of an unreadable line its problem quotes."""

# The library's log is silenced. It logs the text of each line that it cannot read, which is a problem here instead.
logging.getLogger("mt940").setLevel(logging.CRITICAL + 1)


def mt940_statements(text: str) -> Iterator[Statement | Message]:
    preamble, *blocks = STATEMENT_START.split(PADDING.sub("", re.sub("\r\n?", "\n", text)))
    for block in blocks:
        try:
            yield _statement(block)
        except UnreadableError as error:
            yield error.message
        except (RuntimeError, ValueError, ArithmeticError, LookupError, TypeError) as error:
            yield _library_fault(error)
    if not blocks or re.search("^:6[012]", preamble, re.MULTILINE):
        raise UnreadableError("mt940_without_start")


def _library_fault(error: Exception) -> Message:
    match error.args:
        case (_, mt940.tags.Tag() as tag, str(line)):
            return Message("mt940_bad_line", tag=tag.id, line=(one_line(line) or "")[:SHOWN_CHARACTERS])
    if isinstance(error, ArithmeticError):
        return Message("mt940_bad_amount")
    return Message("mt940_library_error", answer=str(error)[:SHOWN_CHARACTERS])


def _statement(block: str) -> Statement:
    for pattern, standard_form in AMOUNT_REPAIRS:
        block = re.sub(pattern, standard_form, block, flags=re.MULTILINE)
    block = TRAILER.sub(r"\1", block)

    parsed = _parse(STATEMENT_NUMBER.sub("", block))
    opening, closing = _balance(parsed.data, "opening"), _balance(parsed.data, "closing")
    if not opening:
        raise UnreadableError("no_opening_balance", tag=":60F:")
    if not closing:
        raise UnreadableError("no_closing_balance", tag=":62F:")
    _, *entry_texts = re.split("^:61:", block, flags=re.MULTILINE)
    if len(entry_texts) != len(parsed.transactions):
        raise UnreadableError("entry_without_type")
    return Statement(
        file_format="mt940",
        account=parsed.data.get("account_identification"),
        statement_number=_statement_number(block),
        currency=opening.amount.currency,
        opened_on=opening.date,
        opening_balance=opening.amount.amount,
        closed_on=closing.date,
        closing_balance=closing.amount.amount,
        entries=[_entry(each.data, text) for each, text in zip(parsed.transactions, entry_texts, strict=True)],
    )


def _parse(block: str) -> Any:
    # This dialect of :61: is the standard's, without the limit on a reference's length that many banks ignore.
    tag = mt940.tags.StatementGLS()
    return mt940.parse_statements(io.StringIO(block), tags={tag.id: tag}, options=mt940.Options.all())[0]


def _statement_number(block: str) -> str:
    """The number and page as NUMBER/PAGE. What a bank writes in any other form is taken as it is."""
    written = (STATEMENT_NUMBER.findall(block) or [""])[-1].strip()
    standard = STANDARD_NUMBER.fullmatch(written)
    return "/".join(filter(None, standard.groups())) if standard else written


def _balance(fields: dict[str, Any], side: str) -> Any:
    """A statement's opening or closing balance, or None. A final balance wins over an intermediate one."""
    for key in (f"final_{side}_balance", f"{side}_balance", f"intermediate_{side}_balance"):
        if key in fields:
            return fields[key]
    return None


def _entry(fields: dict[str, Any], text: str) -> Entry:
    """An entry, from the library's fields and the text of its :61: and :86:."""
    narrative = read_narrative(NARRATIVE.findall(text))
    # The library adds a line to the reference of :61: for one that it finds in :86:.
    customer_reference = given_reference((fields.get("customer_reference") or "").partition("\n")[0])
    details = one_line(*map(fields.get, DESCRIPTION_FIELDS))
    amount = fields["amount"].amount
    return Entry(
        value_date=fields["date"],
        booking_date=fields.get("entry_date"),
        amount=amount,
        is_reversal=fields["status"].upper().startswith("R"),
        description=details or one_line(fields.get("posting_text") or fields.get("extra_details")),
        reference=narrative.reference or customer_reference,
        counterparty_name=narrative.counterparty_name,
        counterparty_account=narrative.counterparty_account,
        remittances=[Remittance(amount, one_line(narrative.reference, customer_reference, narrative.text))],
    )
