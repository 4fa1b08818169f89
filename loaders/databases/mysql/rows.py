"""The packed row: the server joins a row's values into one string, which it can hash and send cheaply.

The three marks are bytes that never occur in UTF-8, so no value needs quoting or escaping.
"""

import pyarrow as pa

from loaders.catalog import Column
from loaders.column_types import BIGINT, MAX_DIGITS, ColumnType, decimal
from loaders.databases.exactness import with_fault
from loaders.databases.mysql import DIALECT
from loaders.databases.source_table import SourceColumn
from loaders.messages import Message

# The marks: a NULL value, the boundary between two fields, and the end of a row.
NULL, FIELD_SEPARATOR, ROW_END = b"\xfd", b"\xfe", b"\xff"
TRADED = {FIELD_SEPARATOR: b"\x1f", ROW_END: b"\n", b"\xfc": b"\r"}
"""Bytes that never occur in UTF-8, each with the character that means the same to a CSV reader."""
TRADE_PLACES = bytes.maketrans(b"".join([*TRADED, *TRADED.values()]), b"".join([*TRADED.values(), *TRADED]))


def quoted(name: str) -> str:
    """An identifier, quoted for MySQL."""
    return "`" + name.replace("`", "``") + "`"


def nearest_type(native: str, declaration: str, precision: int | None, scale: int | None) -> ColumnType | None:
    """The nearest of our types to a column of information_schema, or None for a decimal too wide for DuckDB."""
    if native in DIALECT.integer_digits:
        return ColumnType("integer", "bigint", DIALECT.integer_digits[native])
    if native in ("bigint", "bit"):
        return decimal(20, 0) if "unsigned" in declaration or precision == 64 else BIGINT
    if native == "decimal" and precision and scale is not None:
        return decimal(precision - scale, scale) if precision <= MAX_DIGITS else None
    return ColumnType.parse(DIALECT.other_types.get(native, "varchar"))


def field_sql(source_column: SourceColumn, hash_key: str | None) -> str:
    """SQL for one field of the packed row: the column as UTF-8 text, or its keyed hash if `hash_key` is given.

    Stored row hashes and binlog signatures are made from it, so it must not change.
    """
    column = quoted(source_column.name)
    if hash_key:
        value = f"lower(trim(convert({column} using utf8mb4)))"
        hashed = f"left(cast(sha2(concat(x'{hash_key.encode().hex()}', {value}), 256) as binary), 32)"
        return f"if(length(trim({column})), {hashed}, x'{NULL.hex()}')"
    if source_column.native_type in ("float", "bit"):
        # Arithmetic makes a DOUBLE of a FLOAT and a number of a BIT. Two FLOATs can print alike, and a BIT not at all.
        value = f"{column} + 0" if source_column.native_type == "bit" else f"{column} * 1e0"
    elif source_column.native_type in DIALECT.printable_types:
        value = column
    elif source_column.charset in ("utf8mb4", "utf8mb3", "utf8"):
        value = f"cast({column} as binary)"
    elif source_column.charset or source_column.native_type == "json":
        value = f"cast(convert({column} using utf8mb4) as binary)"
    else:
        value = f"hex({column})"
    return f"if({column} is null, x'{NULL.hex()}', concat({value}))" if source_column.nullable else value


def joined_sql(fields: list[str]) -> str:
    """SQL that joins fields into one string."""
    return f"concat_ws(x'{FIELD_SEPARATOR.hex()}', {', '.join(fields)})"


def field_type(ours: Column, theirs: SourceColumn) -> pa.DataType:
    """What a field is unpacked as. Integers are quicker as numbers. A FLOAT comes as a double, and is narrowed."""
    if ours.keyed_hash:
        return pa.binary()
    if theirs.native_type == "float":
        return pa.float32()
    return pa.int64() if theirs.type and theirs.type.kind == ours.type.kind == "integer" else pa.binary()


def unpack(rows: list[bytes], types: dict[str, pa.DataType]) -> pa.Table:
    """Splits packed rows into columns of text or integers, with a fault where a value is not valid UTF-8.

    Raises ValueError if the server cut a row short.
    """
    import pyarrow.compute as pc

    batch = pa.table(_split(rows, types))
    for place, name in enumerate(types):
        try:
            values = batch[name] if types[name] == pa.int64() else batch[name].cast(pa.string())
        except pa.ArrowInvalid:
            # MySQL's utf8 lets in halves of surrogate pairs, which no UTF-8 holds.
            cells = batch[name].to_pylist()
            values = pa.array([cell if cell is None else cell.decode(errors="replace") for cell in cells])
            is_invalid = pc.not_equal(values.cast(pa.binary()), batch[name])
            batch = with_fault(batch, is_invalid, Message("cell_not_utf8", column=name))
        batch = batch.set_column(place, name, values)
    return batch


def _split(rows: list[bytes], types: dict[str, pa.DataType]) -> dict[str, pa.Array]:
    """The fields of packed rows, as columns of those types.

    Arrow's CSV reader is the quickest way to split them, but it needs ASCII separators. So the marks trade places with
    those characters, and a value that held any gets them back.
    """
    import pyarrow.compute as pc
    from pyarrow import csv

    try:
        # The first line is empty and skipped, so that the reader takes no value's first bytes for a byte-order mark.
        packed = ROW_END.join([b"", *rows, b""])
        table = csv.read_csv(
            pa.BufferReader(packed.translate(TRADE_PLACES)),
            csv.ReadOptions(column_names=list(types), skip_rows=1, use_threads=False, block_size=len(packed)),
            csv.ParseOptions(delimiter="\x1f", quote_char=False, ignore_empty_lines=False),
            csv.ConvertOptions(column_types=types, null_values=[NULL], strings_can_be_null=True),
        )
    except (TypeError, pa.ArrowInvalid):
        # The server gives NULL for such a row, or leaves a field out of it.
        raise ValueError("a row is larger than the server's max_allowed_packet. Raise that setting") from None
    columns = {name: table[name].combine_chunks() for name in types}
    for mark, character in TRADED.items():
        if character in packed:
            texts = (name for name in types if types[name] == pa.binary())
            columns |= {name: pc.replace_substring(columns[name], mark, character) for name in texts}
    return columns
