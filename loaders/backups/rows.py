"""The second pass over a file: reads the rows of one table, and keeps only what is to be copied."""

import codecs
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc
from pymysql.charset import charset_by_name

from loaders.backups.contents import Inserts
from loaders.backups.files import SqlStream
from loaders.backups.literals import BINARY_TYPE, literal_text
from loaders.backups.scanner import READ_BYTES
from loaders.backups.splitting import split_rows
from loaders.backups.syntax import SYNTAX
from loaders.databases.exactness import with_fault
from loaders.databases.source_table import SourceTable
from loaders.errors import LoadError
from loaders.landing.extract import meets
from loaders.messages import Message

NUMBER = r"^-?\d+(\.\d+)?(e[+-]?\d+)?$"
PLAIN_STRING = r"^'[^'\\]*'$"
"""A string with no quote and no backslash in it."""


@dataclass(frozen=True)
class RowReader:
    """Reads the rows that one table has under one head of INSERT."""

    stream: SqlStream
    source_table: SourceTable
    inserts: Inserts
    encoding: str
    hash_key: str

    def batches(self) -> Iterator[pa.Table]:
        """The rows that pass the table's filter, as text."""
        given = [name.casefold() for name in self.inserts.columns]
        places = {ours: given.index(column.name.casefold()) for ours, column in self.source_table.columns.items()}
        head, width = self.inserts.head.encode("latin-1"), len(given)
        for rows in self._joined_blocks():
            try:
                literals = split_rows(rows, head, width, list(places.values()))
            except ValueError:
                damage = Message("dump_row_of_wrong_width", their_table=self.source_table.name, width=width)
                raise LoadError("backup_not_whole", file=self.stream.name, damage=damage) from None
            yield self._as_text(pa.table(literals, names=list(places)))

    def _joined_blocks(self) -> Iterator[bytes]:
        """The blocks of rows. Small ones are joined, since DuckDB takes 10 ms for an insert of any size."""
        joined = bytearray()
        for block in self.inserts.blocks:
            joined += self.stream.read_at(*block)
            if len(joined) >= READ_BYTES // 2:
                yield bytes(joined)
                joined.clear()
        if joined:
            yield bytes(joined)

    def _as_text(self, literals: pa.Table) -> pa.Table:
        """Applies `filter`, `only_where` and `keyed_hash`. What they hold back is not even decoded."""
        if condition := self.source_table.table.filter:
            literals = literals.filter(self._meets(condition, literals))
        texts, faults = {}, []
        for ours, theirs in self.source_table.pairs:
            name, values = ours.name, literals[ours.name]
            if ours.only_where:
                values = pc.if_else(self._meets(ours.only_where, literals), values, b"NULL")
            texts[name], unreadable = self._decoded(name, values)
            for code, is_faulty in unreadable.items():
                faults.append((is_faulty, Message(code, column=theirs.name, encoding=self.encoding)))
        batch = self.source_table.hashed(pa.table(texts), self.hash_key)
        for is_faulty, fault in faults:
            batch = with_fault(batch, is_faulty, fault)
        return batch

    def _meets(self, condition: dict[str, list[str]], literals: pa.Table) -> pa.Array:
        return meets(condition, {name: self._decoded(name, literals[name])[0] for name in condition})

    def _decoded(self, name: str, literals: pa.ChunkedArray) -> tuple[pa.Array, dict[str, pa.Array]]:
        """A column's text, and for the code of each fault that it has, which rows have that fault."""
        # Where the backup has no types, the declared one tells that 0x10 is the number 16, and not a byte.
        is_integer = self.source_table.table.column(name).type.kind in ("integer", "boolean")
        native_type = self.source_table.columns[name].native_type or ("bigint" if is_integer else "")
        values = literals.combine_chunks()
        texts, faults = self._plain_texts(values, native_type), defaultdict(list)
        if texts is None:
            # Each distinct value is decoded once.
            distinct, decoded = values.dictionary_encode(), []
            for literal in distinct.dictionary.to_pylist():
                try:
                    decoded.append(literal_text(literal, native_type, self.encoding))
                except ValueError as error:
                    decoded.append(None)
                    code = "not_in_backup_encoding" if isinstance(error, UnicodeError) else "not_a_literal"
                    faults[code].append(literal)
            texts = pa.array(decoded, pa.string()).take(distinct.indices)
        if native_type == "float" and _are_all(texts, NUMBER):
            # The shortest digits of the same FLOAT, as a live database gives them.
            texts = texts.cast(pa.float32()).cast(pa.string())
        return texts, {fault: pc.is_in(values, pa.array(faulty, pa.binary())) for fault, faulty in faults.items()}

    def _plain_texts(self, literals: pa.Array, native_type: str) -> pa.Array | None:
        """The text of a column of numbers, or of UTF-8 strings with no escapes. None for any other column."""
        is_null = pc.equal(literals, b"NULL")
        values = pc.if_else(is_null, None, literals) if is_null.true_count else literals
        if _are_all(values, NUMBER):
            return values.cast(pa.string())
        is_utf8 = self.encoding == "utf-8" and native_type != "bit" and not BINARY_TYPE.search(native_type)
        if is_utf8 and _are_all(values, PLAIN_STRING):
            with suppress(pa.ArrowInvalid):
                return pc.binary_slice(values, 1, -1).cast(pa.string())
        return None


def _are_all(values: pa.Array, pattern: str) -> bool:
    """Whether every value that is not NULL matches. The first few are tried first, which settles most columns."""
    return all(not pc.match_substring_regex(part, pattern).false_count for part in (values[:10], values))


def encoding_of(file_name: str, charset: str, chosen: str | None) -> str:
    """Python's name for the encoding of a file's texts: the one that the user chose, or else that of its SET NAMES."""
    known = charset_by_name("utf8" if charset == "binary" else charset)
    name = chosen or (known.encoding if known else charset)
    with suppress(LookupError, UnicodeError):
        encoding = codecs.lookup(name).name
        if encoding not in SYNTAX.unsafe_encodings and b"'".decode(encoding) == "'":
            return encoding
    raise LoadError("backup_encoding_unsafe", file=file_name, encoding=name)
