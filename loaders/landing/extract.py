"""The contract between readers and the landing step: a Reader gives an Extract for each table."""

import hashlib
import json
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from decimal import Decimal
from functools import reduce
from pathlib import Path
from typing import Any, Literal

import pyarrow as pa

from loaders.catalog import Table
from loaders.column_types import TEXT, TYPES
from loaders.landing.no_pandas import keep_pyarrow_from_importing_pandas
from loaders.landing.problems import Remark
from loaders.landing.raw_table import RawTable

# Text columns that a batch may have besides the table's: a row's file, its place, and why it cannot land, as a Message.
FILE, PLACE, FAULT = "_file", "_place", "_fault"

# Every reader imports this module before it makes an array.
keep_pyarrow_from_importing_pandas()


@dataclass(frozen=True)
class Settings:
    """How one source is to be loaded."""

    folder: Path
    hash_key: str = field(repr=False)
    full_refresh: bool = False
    allow_mass_delete: bool = False
    is_another_database: bool = False
    """Whether the source's URL leads elsewhere than at its last load."""
    open_files: dict[str, Any] = field(default_factory=dict, repr=False, compare=False)
    """The files that `add` has read, by name, until its preview takes them over."""


@dataclass(frozen=True)
class Extract:
    """The rows that were read of one table, and what they stand for."""

    table: Table
    """The table, with the types that it lands as and any columns that the reader adds for its own use."""
    batches: Iterable[pa.Table]
    """Values as text, or for a well-formed column as numbers. A column that is left out is NULL."""
    method: Literal["whole", "checksum", "watermark", "binlog", "unchanged", "absent"] = "whole"
    scope_sql: str = "true"
    """A SQL condition for the rows of raw that the batches replace. Any that the batches lack were deleted."""
    well_formed: frozenset[str] = frozenset()
    """The columns whose text was printed from a value of the same kind, and so needs no check."""
    unique: bool = False
    """Whether the source itself guarantees that no key is NULL or comes twice."""
    bookmark: str | None = None
    """What the reader wants back at the next load, such as a file's digest or a binlog position."""
    files: int = 0
    """How many files the rows come from."""
    missing_files: tuple[str, ...] = ()
    """Files that were there last time. If rows go with them, the load stops."""
    remarks: Sequence[Remark] = ()
    """The reader may add to them until the last batch has been read."""

    @property
    def is_complete(self) -> bool:
        """Whether every row was compared with the source, by its values or by a hash."""
        return self.method not in ("watermark", "binlog")


class Reader(ABC):
    """An open source: a database connection, or a set of files."""

    has_snapshot = True
    """False if a table can change between the reads of two tables."""
    is_edited_by_hand = False
    """Whether a slip can empty a table, however small, as when a sheet is saved with only its header."""
    file: str | None = None
    """The backup that is read, if it is one."""
    dumped_at: datetime | None = None
    """The date that the backup says it was made."""

    @abstractmethod
    def read(self, table: Table, raw: RawTable) -> Extract: ...

    def start_again(self) -> None:  # noqa: B027
        """Takes a new look at the source, for one more pass over its tables."""

    def close(self) -> None:  # noqa: B027
        """Releases the source."""


@dataclass
class RowsReader(Reader):
    """A reader of valid rows that Starloom has at hand, such as settings. They are made only if their digest is new."""

    rows: Callable[[], pa.Table]
    digest: str
    scope_sql: str = "true"

    def read(self, table: Table, raw: RawTable) -> Extract:
        if raw.holds(table) and raw.bookmark == self.digest:
            return unchanged(table, raw)
        names = frozenset(column.name for column in table.columns)
        return Extract(table, [self.rows()], "whole", self.scope_sql, names, unique=True, bookmark=self.digest)


def read_table(reader: Reader, table: Table, raw: RawTable) -> Extract:
    """Reads a table. An `id_of` column with no type at the source, as in a workbook, is text if any value is."""
    extract = reader.read(table, raw)
    for column in extract.table.read_columns:
        if column.id_of and column.type != TEXT and column.name not in extract.well_formed:
            extract = replace(extract, batches=list(extract.batches))
            # 007 is a text, unless raw has had it as 7.
            number = TYPES.patterns["integer"] if raw.has_numbers(column.name) else r"(0|-?[1-9]\d{0,17})(\.0*)?"
            cells = (batch[column.name].to_pylist() for batch in extract.batches if column.name in batch.column_names)
            if not all(re.fullmatch(f"({number})?", str(cell or "").strip()) for some in cells for cell in some):
                return read_table(reader, table.with_column(column.name, type=TEXT), raw)
    return extract


def unchanged(table: Table, raw: RawTable) -> Extract:
    """The extract of a table that is known to be as it was."""
    return Extract(table, [], "unchanged", scope_sql="false", bookmark=raw.bookmark)


def meets(condition: dict[str, list[str]], texts: dict[str, pa.Array]) -> pa.Array:
    """Which rows meet a `filter` or an `only_where`. As in MySQL, case and spaces at the end do not count."""
    import pyarrow.compute as pc

    wanted = {name: pa.array(value.lower().rstrip(" ") for value in values) for name, values in condition.items()}
    return reduce(pc.and_, (pc.is_in(pc.utf8_rtrim(pc.utf8_lower(texts[name]), " "), wanted[name]) for name in wanted))


def keyed_hash(hash_key: str, value: str | None) -> str | None:
    """A hash that recognises a value, such as an email, without holding it. mysql/rows.py has the same in SQL."""
    value = (value or "").strip(" ").lower()
    return hashlib.sha256((hash_key + value).encode()).hexdigest()[:32] if value else None


def format_value(value: object) -> str | None:
    """A driver's value as the text that the landing step reads."""
    match value:
        case None | str():
            return value
        case bool():
            return str(int(value))
        case Decimal():
            return f"{value:f}"
        case datetime() if value.tzinfo:
            return str(value.astimezone(UTC).replace(tzinfo=None))
        case bytes() | memoryview():
            return value.hex().upper()
        case dict() | list():
            return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)


def rows_batch(names: Sequence[str], rows: Iterable[Iterable[object]]) -> pa.Table:
    """A batch of text, from rows of Python's values."""
    columns = list(zip(*rows, strict=True)) or [()] * len(names)
    return pa.table([pa.array(list(map(format_value, each)), pa.string()) for each in columns], names=list(names))
