"""The packed row: the server joins a row's values into one string, which it can hash and send cheaply.

The three marks are bytes that never occur in UTF-8, so no value needs quoting or escaping.
"""

import hashlib
from dataclasses import dataclass
from zlib import crc32

import pyarrow as pa

from loaders.column_types import BIGINT, MAX_DIGITS, TEXT, ColumnType, decimal
from loaders.databases.reader import SourceColumn
from loaders.landing.extract import FAULT

NULL, FIELD, ROW_END = b"\xfd", b"\xfe", b"\xff"
INTEGER_DIGITS = {"tinyint": 3, "smallint": 5, "mediumint": 8, "int": 10, "year": 4}
OTHER_TYPES = {"date": "date", "datetime": "timestamp", "timestamp": "timestamp", "float": "double", "double": "double"}
PRINTABLE = {*INTEGER_DIGITS, *OTHER_TYPES, "bigint", "decimal", "time", "uuid", "inet4", "inet6"}


def quoted(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def nearest_type(native: str, declaration: str, precision: int | None, scale: int | None) -> ColumnType | None:
    if native in INTEGER_DIGITS:
        return ColumnType("integer", "bigint", INTEGER_DIGITS[native])
    if native in ("bigint", "bit"):
        return decimal(20, 0) if "unsigned" in declaration or precision == 64 else BIGINT
    if native == "decimal" and precision and scale is not None:
        return decimal(precision - scale, scale) if precision <= MAX_DIGITS else None
    return ColumnType.parse(OTHER_TYPES[native]) if native in OTHER_TYPES else TEXT


def field_sql(found: SourceColumn, hash_key: str | None) -> str:
    column = quoted(found.name)
    if hash_key:
        value = f"lower(trim(convert({column} using utf8mb4)))"
        hashed = f"left(cast(sha2(concat(x'{hash_key.encode().hex()}', {value}), 256) as binary), 32)"
        return f"if(length(trim({column})), {hashed}, x'{NULL.hex()}')"
    if found.native_type in ("float", "bit"):
        # Two FLOATs can print alike, and a BIT does not print at all.
        value = f"{column} + 0" if found.native_type == "bit" else f"{column} * 1e0"
    elif found.native_type in PRINTABLE:
        value = column
    elif found.charset in ("utf8mb4", "utf8mb3", "utf8"):
        value = f"cast({column} as binary)"
    elif found.charset or found.native_type == "json":
        value = f"cast(convert({column} using utf8mb4) as binary)"
    else:
        value = f"hex({column})"
    return f"if({column} is null, x'{NULL.hex()}', concat({value}))" if found.nullable else value


def joined_sql(fields: list[str]) -> str:
    return f"concat_ws(x'{FIELD.hex()}', {', '.join(fields)})"


@dataclass(frozen=True)
class Packing:
    fields: dict[str, str]
    """SQL, by our column names."""
    floats: frozenset[str]
    keyless: bool

    @property
    def row_sql(self) -> str:
        return joined_sql(list(self.fields.values()))

    @property
    def hash_sql(self) -> str:
        # CRC32 is linear, so paired edits can cancel out in a sum. The CRC32 of its digits is not.
        if self.keyless:
            return f"cast(conv(left(md5({self.row_sql}), 15), 16, 10) as unsigned)"
        return f"crc32(crc32({self.row_sql}))"

    def hashes(self, rows: list[bytes]) -> list[int]:
        """What hash_sql gives, worked out here so that the server packs each row only once."""
        if self.keyless:
            return [int(hashlib.md5(row, usedforsecurity=False).hexdigest()[:15], 16) for row in rows]
        return [crc32(b"%d" % inner) for inner in map(crc32, rows)]

    def unpack(self, rows: list[bytes]) -> dict[str, pa.Array]:
        """Raises ValueError if the server cut a row short."""
        import pyarrow.compute as pc

        fields = pc.split_pattern(pa.array(rows, pa.large_binary()), FIELD)
        if fields.null_count or len(fields.flatten()) != len(rows) * len(self.fields):
            raise ValueError("a row is larger than the server's max_allowed_packet. Raise that setting")
        columns: dict[str, pa.Array] = {}
        for position, name in enumerate(self.fields):
            values = pc.list_element(fields, position)
            values = pc.if_else(pc.equal(values, NULL), None, values)
            try:
                values = values.cast(pa.large_string())
            except pa.ArrowInvalid:
                # MySQL's utf8 lets in halves of surrogate pairs, which no UTF-8 holds.
                cells = values.to_pylist()
                texts = [cell if cell is None else cell.decode(errors="replace") for cell in cells]
                faults = [
                    None if text is None or text.encode() == cell else f"{name} is not valid UTF-8"
                    for text, cell in zip(texts, cells, strict=True)
                ]
                values = pa.array(texts, pa.large_string())
                columns[FAULT] = pc.coalesce(
                    pa.array(faults, pa.string()), columns.get(FAULT, pa.nulls(len(rows), pa.string()))
                )
            columns[name] = values.cast(pa.float32()).cast(pa.string()) if name in self.floats else values
        return columns
