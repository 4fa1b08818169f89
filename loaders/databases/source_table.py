"""Tables and columns as a source database has them, where loaders/catalog.py has them as the YAML declares them."""

from dataclasses import dataclass

import pyarrow as pa

from loaders.catalog import Column, Table
from loaders.column_types import BIGINT, TEXT, ColumnType, decimal
from loaders.landing.extract import keyed_hash

UNSIZED_DECIMAL = decimal(20, 18)
"""The type for a decimal column that declares no precision and scale, or more than DuckDB has."""


@dataclass(frozen=True)
class SourceColumn:
    """A column as the source has it."""

    name: str
    native_type: str
    """The database's name for its type, such as mediumint."""
    type: ColumnType | None
    """The nearest of our types, if one holds its values."""
    nullable: bool = True
    charset: str | None = None
    unsigned: bool = False

    @property
    def is_unsized_decimal(self) -> bool:
        return self.type is None and self.native_type.lower() in ("numeric", "decimal")

    @property
    def default_type(self) -> ColumnType:
        """The type that it lands as if nobody chooses one. Every integer is a bigint, and an unknown type is text."""
        if self.type is None:
            return UNSIZED_DECIMAL if self.is_unsized_decimal else TEXT
        return BIGINT if self.type.kind == "integer" else self.type


@dataclass(frozen=True)
class SourceTable:
    """A declared table, matched with the source's table that it is read from."""

    table: Table
    """The declared table, with number types widened to hold the source's values."""
    name: str
    """Its name in the source, with any prefix."""
    columns: dict[str, SourceColumn]
    """The source's columns, by our names for them. Optional columns that the source lacks are left out."""

    @property
    def pairs(self) -> list[tuple[Column, SourceColumn]]:
        """Each declared column that the source has, with the source's column."""
        return [(self.table.column(name), theirs) for name, theirs in self.columns.items()]

    @property
    def same_kind(self) -> frozenset[str]:
        """The columns whose declared type is of the same kind as the source's."""
        return frozenset(ours.name for ours, theirs in self.pairs if theirs.type and theirs.type.kind == ours.type.kind)

    def hash_keys(self, secret: str) -> dict[str, str]:
        """The key of each column that is hashed: the one that its YAML gives, or else the workspace's secret."""
        hashed = {ours.name: ours.keyed_hash for ours, _ in self.pairs if ours.keyed_hash}
        return {name: key if isinstance(key, str) else secret for name, key in hashed.items()}

    def hashed(self, batch: pa.Table, hash_key: str) -> pa.Table:
        """A batch of text, with keyed hashes in place of the values that ask for one."""
        for name, key in self.hash_keys(hash_key).items():
            hashes = pa.array([keyed_hash(key, text) for text in batch[name].to_pylist()], pa.string())
            batch = batch.set_column(batch.column_names.index(name), name, hashes)
        return batch
