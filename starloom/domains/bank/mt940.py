"""Parses MT940, SWIFT's text format for statements.

The mt940 library reads the figures. An entry's narrative, its field :86:, is read here, since each country's banks fill
it in their own way. The library knows only the German way, and joins its parts with no space, so that a number and the
next word become one.
"""

import io
import logging
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import mt940

from loaders.messages import Message
from loaders.resources import read_data
from starloom.domains.bank.statement import Entry, Payment, Statement, UnreadableError, one_line, unwrapped

RULES = read_data(__file__, "mt940.yml")
PATTERNS: dict[str, re.Pattern[str]] = {name: re.compile(text) for name, text in RULES.patterns.items()}
LINE_WIDTH, SUBFIELD_WIDTH = 65, 27
DESCRIPTION_FIELDS = ("applicant_name", "purpose", "additional_purpose", "transaction_details")
"""The library's fields that are joined into an entry's description."""
SHOWN_CHARACTERS = 160
"""How much of an unreadable line its problem quotes."""

# The library's log is silenced. It logs the text of each line that it cannot read, which is a problem here instead.
logging.getLogger("mt940").setLevel(logging.CRITICAL + 1)


def mt940_statements(text: str) -> Iterator[Statement | Message]:
    preamble, *blocks = PATTERNS["statement_start"].split(PATTERNS["padding"].sub("", re.sub("\r\n?", "\n", text)))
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
    for pattern, standard_form in RULES.repairs.items():
        block = re.sub(pattern, standard_form, block, flags=re.MULTILINE)
    # This dialect of :61: is the standard's, without the limit on a reference's length that many banks ignore.
    tag, unnumbered = mt940.tags.StatementGLS(), io.StringIO(PATTERNS["statement_number"].sub("", block))
    parsed = mt940.parse_statements(unnumbered, tags={tag.id: tag}, options=mt940.Options.all())[0]
    opening, closing = _balance(parsed.data, "opening"), _balance(parsed.data, "closing")
    if not opening:
        raise UnreadableError("no_opening_balance", tag=":60F:")
    if not closing:
        raise UnreadableError("no_closing_balance", tag=":62F:")
    _, *entry_texts = re.split("^:61:", block, flags=re.MULTILINE)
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


def _statement_number(block: str) -> str:
    """The number and page as NUMBER/PAGE. What a bank writes in any other form is taken as it is."""
    written = (PATTERNS["statement_number"].findall(block) or [""])[-1].strip()
    standard = PATTERNS["standard_number"].fullmatch(written)
    return "/".join(filter(None, standard.groups())) if standard else written


def _balance(fields: dict[str, Any], side: str) -> Any:
    """A statement's opening or closing balance, or None. A final balance wins over an intermediate one."""
    keys = (f"final_{side}_balance", f"{side}_balance", f"intermediate_{side}_balance")
    return next((fields[key] for key in keys if key in fields), None)


def _entry(fields: dict[str, Any], text: str) -> Entry:
    """An entry, from the library's fields and the text of its :61: and :86:."""
    payment = _narrative(PATTERNS["narrative"].findall(text))
    # The library adds a line to the reference of :61: for one that it finds in :86:.
    references = [*payment.references, *_references((fields.get("customer_reference") or "").partition("\n")[0])]
    details = one_line(*map(fields.get, DESCRIPTION_FIELDS))
    return Entry(
        **vars(replace(payment, amount=fields["amount"].amount, references=references)),
        value_date=fields["date"],
        booking_date=fields.get("entry_date"),
        is_reversal=fields["status"].upper().startswith("R"),
        description=details or one_line(fields.get("posting_text") or fields.get("extra_details")),
        reference=next(iter(references), None),
    )


def _narrative(fields: list[str]) -> Payment:
    """Reads an entry's :86:. Some banks give it several."""
    joined = "".join(fields).replace("\n", "")
    if start := PATTERNS["numbered_start"].match(joined):
        return _numbered_subfields(joined, mark=start[1])
    if PATTERNS["code_word"].match(joined):
        return _code_words(joined)
    # Some banks count the tag into the first line's width.
    lines = (unwrapped(field.split("\n"), LINE_WIDTH, LINE_WIDTH - len(":86:")) for field in fields)
    return _sepa_purpose(" ".join(lines))


def _references(text: str | None) -> list[str]:
    """The reference that a text is, or none."""
    reference = one_line(text)
    return [reference] if reference and not PATTERNS["no_reference"].fullmatch(reference) else []


def _numbered_subfields(narrative: str, mark: str) -> Payment:
    subfields = _parts(re.compile(rf"{re.escape(mark)}(\d\d)"), narrative)
    purpose_codes = filter(PATTERNS["purpose_code"].fullmatch, subfields)
    purpose = unwrapped((subfields[code] for code in purpose_codes), SUBFIELD_WIDTH)
    name = unwrapped((subfields.get(code, "") for code in ("32", "33")), SUBFIELD_WIDTH)
    # Under another mark than the German one, subfield 31 can be the statement's own account.
    account = subfields.get("38") or (subfields.get("31") if mark == "?" else None)
    return replace(_sepa_purpose(purpose), counterparty_name=one_line(name), counterparty_account=one_line(account))


def _sepa_purpose(purpose: str) -> Payment:
    parts = _parts(PATTERNS["sepa_keyword"], purpose)
    written = _references(parts.get("EREF")) or _references(parts.get("KREF"))
    reference, *notes = PATTERNS["note_start"].split("".join(written))
    return Payment(text=one_line(parts[""], parts.get("SVWZ"), *notes), references=_references(reference))


def _code_words(narrative: str) -> Payment:
    parts = _parts(PATTERNS["code_word"], narrative)
    # CNTP holds the other party's account, bank, name and town.
    account, _, name, *_ = [*parts.get("CNTP", "").split("/"), "", ""]
    return Payment(
        text=one_line(parts.get("REMI", "").strip("/")),
        references=_references(parts.get("EREF", "").strip("/")),
        counterparty_name=one_line(parts.get("NAME", name).strip("/")),
        counterparty_account=one_line(parts.get("IBAN", account).strip("/")),
    )


def _parts(keyword: re.Pattern[str], text: str) -> dict[str, str]:
    """The text after each keyword where it first comes. What is before them all is under the empty keyword."""
    pieces = ["", *keyword.split(text)]
    parts: dict[str, str] = {}
    for name, part in zip(pieces[::2], pieces[1::2], strict=True):
        parts.setdefault(name, part)
    return parts
