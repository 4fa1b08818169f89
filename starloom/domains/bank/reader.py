"""The reader of a folder of bank statements, loose or in zip files. A file's format is told by its first bytes."""

import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import pyarrow as pa

from loaders.catalog import Table
from loaders.errors import LoadError
from loaders.files.folder import MOST_BYTES, FileReader
from loaders.files.text import decode_text, guessed_encoding
from loaders.landing.extract import FAULT, PLACE, rows_batch
from loaders.landing.problems import Remark
from loaders.landing.raw_table import RawTable
from loaders.messages import Message
from starloom.domains.bank.camt import camt_statements
from starloom.domains.bank.mt940 import mt940_statements
from starloom.domains.bank.statement import Statement, UnreadableError, one_line

XML_START = re.compile(rb"(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*<")
"""Matches the first bytes of XML, in UTF-8 or UTF-16."""

FORMAT = "mt940"
"""The `format` of a source that this reads. It stands for camt.053 too."""


class StatementReader(FileReader):
    """Reads three tables, statements, transactions and remittances, from one parse of the files."""

    def batches(self, table: Table, raw: RawTable, remarks: list[Remark]) -> Iterator[pa.Table]:
        if table.name == "transactions":
            remarks += (guessed_encoding(name, table.source, guess, [text]) for name, guess, text in self._rows.guesses)
        names = [*(column.name for column in table.columns), PLACE, FAULT]
        yield rows_batch(names, (map(record.get, names) for record in self._rows.by_table[table.name]))

    @cached_property
    def _rows(self) -> "StatementRows":
        return StatementRows(self.files, self.options.encoding)


class StatementRows:
    """The rows of the bank's tables, each by column name. A statement that comes twice is kept once."""

    def __init__(self, files: dict[str, Path], encoding: str | None) -> None:
        self.encoding = encoding
        self.by_table: dict[str, list[dict[str, object]]] = defaultdict(list)
        self.guesses: list[tuple[str, str, str]] = []
        """The name, the encoding and the text of each file whose encoding is a guess."""
        self.seen_keys: set[str] = set()
        for name, path in files.items():
            if zipfile.is_zipfile(path):
                self._add_zip(name, path)
            else:
                self._add_file(name, path.read_bytes())

    def _add_zip(self, name: str, path: Path) -> None:
        try:
            with zipfile.ZipFile(path) as archive:
                if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                    raise LoadError("too_large_unpacked", file=name, megabytes=MOST_BYTES // 2**20)
                for member in archive.infolist():
                    # Folders are left out, and so are the hidden files that macOS adds.
                    if not member.is_dir() and not Path(member.filename).name.startswith("."):
                        with archive.open(member) as file:
                            self._add_file(f"{name}/{member.filename}", file.read(member.file_size))
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
            self._add_fault(name, Message("damaged_statement_zip"))

    def _add_file(self, name: str, content: bytes) -> None:
        try:
            for index, statement in enumerate(self._parse(name, content), start=1):
                place = f"{name} statement {index}"
                if isinstance(statement, Message):
                    self._add_fault(place, Message("unreadable_statement", cause=statement))
                else:
                    self._add_statement(statement, {"file": name, "place_in_file": index, PLACE: place})
        except UnreadableError as error:
            self._add_fault(name, error.message)

    def _parse(self, name: str, content: bytes) -> Iterator[Statement | Message]:
        """Each statement of a file, or in its place the reason why it cannot be read."""
        if XML_START.match(content):
            return camt_statements(content)
        if content.startswith(b"PK\x03\x04"):
            raise UnreadableError("nested_statement_zip")
        # The zeros are those of UTF-16.
        if b":20:" not in content.replace(b"\0", b""):
            raise UnreadableError("not_a_statement")
        text, guess = decode_text(name, content, self.encoding)
        if guess:
            self.guesses.append((name, guess, text))
        return mt940_statements(text)

    def _add_statement(self, statement: Statement, origin: dict[str, object]) -> None:
        if (key := statement.key()) in self.seen_keys:
            return
        self.seen_keys.add(key)
        self.by_table["statements"].append(vars(statement) | origin | {"statement_key": key})
        for entry_number, entry in enumerate(statement.entries, start=1):
            keys = {"statement_key": key, "transaction_key": f"{key}-{entry_number}"}
            self.by_table["transactions"].append(vars(entry) | keys | {"entry_number": entry_number})
            for number, payment in enumerate(entry.batch or [entry], start=1):
                remittance = {
                    "remittance_number": number,
                    "remittance_text": one_line(*payment.references, payment.text),
                }
                self.by_table["remittances"].append(vars(payment) | keys | remittance)

    def _add_fault(self, place: str, fault: Message) -> None:
        self.by_table["statements"].append({PLACE: place, FAULT: fault.to_json()})
