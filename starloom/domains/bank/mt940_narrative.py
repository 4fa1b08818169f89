"""Reads the narrative of an MT940 entry, its field :86:, which each country's banks fill in their own way.

The mt940 library knows only the German way, and joins its parts with no space, so that a number and the next word
become one.
"""

import re
from typing import NamedTuple

from starloom.domains.bank.statement import one_line, unwrapped

LINE_WIDTH, SUBFIELD_WIDTH = 65, 27
NUMBERED_START = re.compile(r"\s*\d{3}([?>^~<])\d\d")
"""Matches a transaction code and the mark that starts each numbered subfield, as in 166?00CREDIT?20Order 7."""
PURPOSE_SUBFIELDS = re.compile(r"2\d|6[0-3]")
SEPA_KEYWORD = re.compile(r"(EREF|KREF|MREF|CRED|DEBT|COAM|OAMT|SVWZ|ABWA|ABWE|IBAN|BIC|PURP)(?:\+|(?<=EREF):)")
"""Matches what starts a part of a German purpose. EREF is the payer's reference, and SVWZ the text."""
CODE_WORD = re.compile(
    r"/(TRTP|EREF|PREF|IREF|MARF|CSID|RTRN|ORDP|BENM|CNTP|NAME|ADDR|IBAN|BIC|ID|REMI|PURP|ULT[BCD]|ISDT|OCMT|EXCH|CHGS)/"
)
"""Matches what starts a part of a Dutch narrative, as in /NAME/A shop/REMI/Order 7."""
NO_REFERENCE = re.compile(r"NONREF|NOTPROVIDED|[EKMP]REF\+?|MARF", re.IGNORECASE)
"""Matches what banks write where there is no reference, or where it is in another field."""


class Narrative(NamedTuple):
    text: str | None
    reference: str | None = None
    counterparty_name: str | None = None
    counterparty_account: str | None = None


def read_narrative(fields: list[str]) -> Narrative:
    """Reads an entry's :86:. Some banks give it several."""
    joined = "".join(fields).replace("\n", "")
    if start := NUMBERED_START.match(joined):
        return _numbered_subfields(joined, mark=start[1])
    if CODE_WORD.match(joined):
        return _code_words(joined)
    # Some banks count the tag into the first line's width.
    lines = (unwrapped(field.split("\n"), LINE_WIDTH, LINE_WIDTH - len(":86:")) for field in fields)
    return _sepa_purpose(" ".join(lines))


def given_reference(text: str | None) -> str | None:
    reference = one_line(text)
    return None if not reference or NO_REFERENCE.fullmatch(reference) else reference


def _numbered_subfields(narrative: str, mark: str) -> Narrative:
    subfields = _parts(re.compile(rf"{re.escape(mark)}(\d\d)"), narrative)
    purpose = unwrapped((text for code, text in subfields.items() if PURPOSE_SUBFIELDS.fullmatch(code)), SUBFIELD_WIDTH)
    name = unwrapped((subfields.get(code, "") for code in ("32", "33")), SUBFIELD_WIDTH)
    # Under another mark than the German one, subfield 31 can be the statement's own account.
    account = subfields.get("38") or (subfields.get("31") if mark == "?" else None)
    return _sepa_purpose(purpose)._replace(counterparty_name=one_line(name), counterparty_account=one_line(account))


def _sepa_purpose(purpose: str) -> Narrative:
    parts = _parts(SEPA_KEYWORD, purpose)
    written = given_reference(parts.get("EREF")) or given_reference(parts.get("KREF")) or ""
    # A bank can put notes of its own after the reference, such as BIC: and the payer's bank.
    reference, *notes = re.split(r" ?\b(?=(?:BIC|IBAN|MREF|CRED|ABW[AE]|MTLG):)", written)
    return Narrative(one_line(parts[""], parts.get("SVWZ"), *notes), given_reference(reference))


def _code_words(narrative: str) -> Narrative:
    parts = _parts(CODE_WORD, narrative)
    # CNTP holds the other party's account, bank, name and town.
    account, _, name, *_ = [*parts.get("CNTP", "").split("/"), "", ""]
    return Narrative(
        text=one_line(parts.get("REMI", "").strip("/")),
        reference=given_reference(parts.get("EREF", "").strip("/")),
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
