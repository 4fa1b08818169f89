"""Parses camt.053, the XML statement of ISO 20022. Versions 02 to 08 differ in a few paths, and both are tried."""

import io
import re
from collections.abc import Iterable, Iterator
from datetime import date
from decimal import Decimal
from typing import Any

from lxml import etree

from loaders.landing.casting import SHOWN_CHARACTERS
from loaders.messages import Message
from starloom.domains.bank.statement import Entry, Payment, Statement, UnreadableError, one_line, unwrapped

Element = Any
"""An element of lxml, which ships no types."""

AMOUNT = re.compile(r"\+?(\d{1,18}(\.\d{0,18})?|\.\d{1,18})")
TEXT_WIDTH = 140
"""The most characters of one Ustrd."""
OTHER_DOCUMENTS = {"Rpt": "camt_account_report", "Ntfctn": "camt_notification"}
"""The fault for each other document that banks hand out, by the element that they have in the place of Stmt."""


def camt_statements(content: bytes) -> Iterator[Statement | Message]:
    """A file's statements. Each entry leaves the tree once it is read, so a large file needs little memory."""
    entries: list[Entry] = []
    faults: list[Message] = []
    has_statements = False
    for name, element in _elements(content, "Stmt", "Ntry", *OTHER_DOCUMENTS):
        if name in OTHER_DOCUMENTS:
            raise UnreadableError(OTHER_DOCUMENTS[name])
        try:
            if name == "Ntry" and _text(element, "Sts/Cd", "Sts") == "BOOK":
                entries.append(_entry(element))
            elif name == "Stmt" and not faults:
                yield _statement(element, entries)
        except UnreadableError as error:
            faults.append(error.message)
        if name == "Stmt":
            yield from faults[:1]
            entries, faults, has_statements = [], [], True
        element.clear()
    if not has_statements:
        raise UnreadableError("xml_without_statement")


def _elements(content: bytes, *names: str) -> Iterator[tuple[str, Element]]:
    """Yields each element of those names, in any namespace, once it has ended."""
    tags = [f"{{*}}{name}" for name in names]
    try:
        for _, element in etree.iterparse(io.BytesIO(content), tag=tags, resolve_entities=False, remove_comments=True):
            if element.getroottree().docinfo.doctype:
                raise UnreadableError("xml_with_doctype")
            yield etree.QName(element).localname, element
    except etree.XMLSyntaxError as error:
        raise UnreadableError("damaged_xml", line=error.lineno) from None


def _statement(element: Element, entries: list[Entry]) -> Statement:
    def balances(*codes: str) -> list[Element]:
        return [each for each in _all(element, "Bal") if _text(each, "Tp/CdOrPrtry/Cd") in codes]

    # The pages of a long statement meet at interim balances, of which one cannot both open and close a page.
    interim = balances("ITBD")
    openings = balances("OPBD") or balances("PRCD") or interim[:1]
    closings = balances("CLBD") or [each for each in interim if each not in openings]
    if not openings:
        raise UnreadableError("no_opening_balance", tag="OPBD or PRCD")
    if not closings:
        raise UnreadableError("no_closing_balance", tag="CLBD")
    opening, closing = min(openings, key=_balance_date), max(reversed(closings), key=_balance_date)

    number, page = _text(element, "LglSeqNb", "ElctrncSeqNb", "Id"), _text(element, "StmtPgntn/PgNb")
    return Statement(
        file_format="camt.053",
        account=_text(element, "Acct/Id/IBAN", "Acct/Id/Othr/Id"),
        statement_number="/".join(filter(None, (number, page))),
        opened_on=_balance_date(opening),
        opening_balance=_signed_amount(opening),
        closed_on=_balance_date(closing),
        closing_balance=_signed_amount(closing),
        currency=_currency(opening, "Amt"),
        entries=entries,
    )


def _entry(element: Element) -> Entry:
    amount, booking_date = _signed_amount(element), _date(element, "BookgDt")
    if not (value_date := _date(element, "ValDt") or booking_date):
        raise UnreadableError("entry_without_date")
    is_reversal = _text(element, "RvslInd") in ("true", "1")
    payments = [_payment(details, element, is_reversal) for details in _all(element, "NtryDtls/TxDtls")]

    text = one_line(*(payment.text for payment in payments)) or _text(element, "AddtlNtryInf")
    name = _shared(payment.counterparty_name for payment in payments)
    batch = [payment for payment in payments if payment.amount]
    return Entry(
        value_date=value_date,
        booking_date=booking_date,
        amount=amount,
        is_reversal=is_reversal,
        text=text,
        description=one_line(name, text),
        references=[reference for payment in payments for reference in payment.references],
        reference=", ".join(payment.references[0] for payment in payments if payment.references) or None,
        counterparty_name=name,
        counterparty_account=_shared(payment.counterparty_account for payment in payments),
        charges=sum(payment.charges for payment in payments) or _charges(element, element),
        batch=batch if len(batch) > 1 and sum(payment.amount or 0 for payment in batch) == amount else (),
    )


def _payment(details: Element, entry: Element, is_reversal: bool) -> Payment:
    """A TxDtls: the one payment of an entry, or one of a batch."""
    side = _text(details, "CdtDbtInd") or _text(entry, "CdtDbtInd")
    paths = [path for path in ("Amt", "AmtDtls/TxAmt/Amt") if _currency(details, path) == _currency(entry, "Amt")]
    amount = _text(details, *paths)
    # A reversal names its parties as the payment that it reverses did.
    party = "RltdPties/Dbtr" if (side == "CRDT") != is_reversal else "RltdPties/Cdtr"
    references = _texts(details, "Refs/EndToEndId", "RmtInf/Strd/CdtrRefInf/Ref", "RmtInf/Strd/RfrdDocInf/Nb")
    unstructured = unwrapped((each.text or "" for each in _all(details, "RmtInf/Ustrd")), TEXT_WIDTH)
    return Payment(
        amount=_amount(amount, side) if amount else None,
        references=[reference for reference in references if reference != "NOTPROVIDED"],
        text=one_line(unstructured, *_texts(details, "RmtInf/Strd/AddtlRmtInf")) or _text(details, "AddtlTxInf"),
        counterparty_name=_text(details, f"{party}/Pty/Nm", f"{party}/Nm"),
        counterparty_account=_text(details, f"{party}Acct/Id/IBAN", f"{party}Acct/Id/Othr/Id"),
        charges=_charges(details, entry),
    )


def _charges(element: Element, entry: Element) -> Decimal:
    """The charges that are part of an entry's amount. Where the bank does not say, they are unless it is as sent."""
    total = Decimal(0)
    for record in _all(element, "Chrgs/Rcrd") or _all(element, "Chrgs"):
        sent = _text(element, "AmtDtls/InstdAmt/Amt", "NtryDtls/TxDtls/AmtDtls/InstdAmt/Amt")
        is_as_sent = sent and _amount(sent, "CRDT") == abs(_signed_amount(entry))
        is_included = said in ("true", "1") if (said := _text(record, "ChrgInclInd")) else not is_as_sent
        if is_included and _currency(record, "Amt") == _currency(entry, "Amt"):
            total -= _amount(_text(record, "Amt") or "", _text(record, "CdtDbtInd") or "DBIT")
    return total


def _shared(values: Iterable[str | None]) -> str | None:
    """The value that all payments of an entry have, if there is one."""
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None


def _signed_amount(element: Element) -> Decimal:
    return _amount(_text(element, "Amt") or "", _text(element, "CdtDbtInd"))


def _amount(text: str, side: str | None) -> Decimal:
    if not AMOUNT.fullmatch(text):
        raise UnreadableError("camt_bad_amount", cell=text[:SHOWN_CHARACTERS])
    if side not in ("CRDT", "DBIT"):
        raise UnreadableError("camt_amount_without_side", cell=text)
    return Decimal(text) if side == "CRDT" else -Decimal(text)


def _currency(element: Element, path: str) -> str | None:
    return next((amount.get("Ccy") for amount in _all(element, path)), None)


def _balance_date(balance: Element) -> date:
    if not (day := _date(balance, "Dt")):
        raise UnreadableError("balance_without_date")
    return day


def _date(element: Element, path: str) -> date | None:
    """The day as the bank writes it, whatever time and zone follow."""
    text = _text(element, f"{path}/Dt", f"{path}/DtTm") or ""
    try:
        return date.fromisoformat(text[:10]) if text else None
    except ValueError:
        raise UnreadableError("camt_bad_date", cell=text[:SHOWN_CHARACTERS]) from None


def _all(element: Element, path: str) -> list[Element]:
    return list(element.iterfind("{*}" + path.replace("/", "/{*}")))


def _texts(element: Element, *paths: str) -> list[str]:
    return [text for path in paths for each in _all(element, path) if (text := one_line(each.text))]


def _text(element: Element, *paths: str) -> str | None:
    """The text at the first of those paths that has any."""
    return next(iter(_texts(element, *paths)), None)
