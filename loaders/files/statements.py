"""Bank statements in MT940 files. Whether they balance is for the models to say."""

import hashlib
import io
import logging
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import mt940
import pyarrow as pa

from loaders.catalog import Table
from loaders.files.delimited import read_text
from loaders.files.folder import FileReader
from loaders.landing.extract import FAULT, PLACE, format_value, text_batch
from loaders.landing.raw_table import RawTable

Record = dict[str, object]

STATEMENT_START = re.compile(r"(?:^|(?<=\{4:))(?=:20:)", re.MULTILINE)
# The library would stop reading an amount at a decimal point, and say nothing.
DECIMAL_POINT = re.compile(r"^(:6[02][FM]?:[DC]\d{6}[A-Z]{3}\d+|:61:[\d ]+R?[DC][A-Z]?\d+)\.", re.MULTILINE)
DESCRIBING = ("applicant_name", "purpose", "additional_purpose", "transaction_details")

# It logs the text of each line that it cannot read, which becomes a problem here instead.
logging.getLogger("mt940").setLevel(logging.CRITICAL + 1)


class StatementReader(FileReader):
    def batches(self, table: Table, raw: RawTable) -> Iterator[pa.Table]:
        names = [*(column.name for column in table.columns), PLACE, FAULT]
        records = self._records[table.name]
        yield text_batch(names, ([format_value(record.get(name)) for record in records] for name in names))

    @cached_property
    def _records(self) -> dict[str, list[Record]]:
        statements: list[Record] = []
        transactions: list[Record] = []
        seen = set()
        for name, path in self.files.items():
            lines = read_text(name, path, self.options.encoding).replace("\r\n", "\n").replace("\r", "\n").split("\n")
            blocks = STATEMENT_START.split("\n".join(line.strip(" \t\x01\x03\ufeff") for line in lines))
            if len(blocks) == 1 or re.search("^:6[012]", blocks[0], re.MULTILINE):
                statements.append({PLACE: name, FAULT: "an MT940 statement starts with :20:, and there is none here"})
            for number, block in enumerate(blocks[1:], start=1):
                place = f"{name} statement {number}"
                try:
                    statement, entries = _statement(DECIMAL_POINT.sub(r"\1,", block))
                except (RuntimeError, ValueError, ArithmeticError, LookupError, TypeError) as error:
                    statements.append({PLACE: place, FAULT: f"it cannot be read: {error.args[0]}"[:200]})
                    continue
                if statement["statement_key"] not in seen:
                    seen.add(statement["statement_key"])
                    statements.append(statement | {"file": name, PLACE: place})
                    transactions += entries
        return {"statements": statements, "transactions": transactions}


def _parse(block: str) -> Any:
    options = mt940.Options.all()
    try:
        return mt940.parse_statements(io.StringIO(block), options=options)[0]
    except RuntimeError:
        # ASN and SNS put an account number where the standard allows a reference of 16 characters.
        tag = mt940.tags.StatementASNB()
        return mt940.parse_statements(io.StringIO(block), tags={tag.id: tag}, options=options)[0]


def _statement(block: str) -> tuple[Record, list[Record]]:
    parsed = _parse(block)
    head, entries = parsed.data, [entry.data for entry in parsed.transactions]
    opening, closing = (
        next((head[key] for kind in ("final_", "", "intermediate_") if (key := f"{kind}{end}_balance") in head), None)
        for end in ("opening", "closing")
    )
    if not opening or not closing:
        raise ValueError(f"it has no {'closing balance (:62F:)' if opening else 'opening balance (:60F:)'}")
    if len(entries) != len(re.findall("^:61:", block, re.MULTILINE)):
        raise ValueError("an entry (:61:) lacks its transaction type")
    statement: Record = {
        "account": head.get("account_identification"),
        "statement_number": "/".join(filter(None, (head.get("statement_number"), head.get("sequence_number")))),
        "currency": opening.amount.currency,
        "opened_on": opening.date,
        "opening_balance": f"{opening.amount.amount:.4f}",
        "closed_on": closing.date,
        "closing_balance": f"{closing.amount.amount:.4f}",
    }
    figures = [(str(entry["date"]), f"{entry['amount'].amount:.4f}") for entry in entries]
    key = hashlib.sha256(repr([*map(str, statement.values()), *figures]).encode()).hexdigest()[:20]
    transactions: list[Record] = [
        {"transaction_key": f"{key}-{number}", "statement_key": key, "value_date": day, "amount": amount}
        | {"description": _description(entry)}
        for number, (entry, (day, amount)) in enumerate(zip(entries, figures, strict=True), start=1)
    ]
    return statement | {"statement_key": key}, transactions


def _description(entry: dict[str, Any]) -> str | None:
    text = " ".join(filter(None, map(entry.get, DESCRIBING))) or entry.get("posting_text") or entry.get("extra_details")
    return " ".join((text or "").split()) or None
