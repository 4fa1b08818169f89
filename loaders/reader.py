"""What a reader of any source gives to the landing step."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path
from typing import Literal

import pyarrow as pa

from loaders.catalog import Table
from loaders.mirror import Mirror

# Text columns that a batch may have besides the table's: where a row was, and why it cannot land.
PLACE = "_place"
FAULT = "_fault"


@dataclass(frozen=True)
class Settings:
    folder: Path
    hash_key: str = field(repr=False)
    full_refresh: bool = False
    allow_mass_delete: bool = False
    read_everything: bool = False
    """Trust no checksum, watermark or digest."""


@dataclass(frozen=True)
class Extract:
    table: Table
    """With the types that it lands as, and any columns that the reader adds for its own use."""
    batches: Iterable[pa.Table]
    """Values as text. A column that is left out is NULL."""
    method: Literal["whole", "checksum", "watermark", "binlog", "unchanged", "absent"] = "whole"
    covers: str = "true"
    """SQL on the mirror, for the rows that the batches stand for. Those that the batches lack were deleted."""
    well_formed: frozenset[str] = frozenset()
    """Columns whose text comes from a value of the same kind."""
    unique: bool = False
    """The source itself guarantees that no key is NULL or comes twice."""
    bookmark: str | None = None
    missing_files: tuple[str, ...] = ()
    """Files that were there last time. If rows go with them, the load stops."""

    @property
    def is_complete(self) -> bool:
        """Whether every row was compared with the source, by its values or by a hash."""
        return self.method not in ("watermark", "binlog")


class Reader(ABC):
    has_snapshot = True
    """False if a table can change between the reads of two tables."""

    @abstractmethod
    def read(self, table: Table, mirror: Mirror) -> Extract: ...

    def start_again(self) -> None:  # noqa: B027
        """See the source as it is now, for one more pass over its tables."""

    def close(self) -> None:  # noqa: B027
        """Release the source."""


class RowsReader(Reader):
    """Sound rows that are at hand, such as settings. They are made only if their digest is new."""

    def __init__(self, rows: Callable[[], pa.Table | None], digest: str, settings: Settings) -> None:
        self.rows, self.digest, self.settings = rows, digest, settings

    def read(self, table: Table, mirror: Mirror) -> Extract:
        if mirror.holds(table) and mirror.bookmark == self.digest and not self.settings.read_everything:
            return unchanged(table, mirror)
        rows = self.rows()
        batches = [] if rows is None else [rows]
        names = frozenset(column.name for column in table.columns)
        return Extract(table, batches, well_formed=names, unique=True, bookmark=self.digest)


def unchanged(table: Table, mirror: Mirror) -> Extract:
    return Extract(table, [], "unchanged", covers="false", bookmark=mirror.bookmark)


def text_batch(names: Sequence[str], columns: Iterable[Sequence[str | None]]) -> pa.Table:
    return pa.table([pa.array(column, pa.string()) for column in columns], names=list(names))


def keyed_hash(hash_key: str, value: str | None) -> str | None:
    """Recognises a value, such as an email, without holding it. mysql_rows.py asks the server for the same."""
    value = (value or "").strip(" ").lower()
    return hashlib.sha256((hash_key + value).encode()).hexdigest()[:32] if value else None


def as_text(value: object) -> str | None:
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
