"""Turns a batch of text into typed rows, each with the reason why it cannot land, if it has one."""

from collections.abc import Collection
from contextlib import suppress

import pyarrow as pa
from duckdb import DuckDBPyConnection

from loaders import sql
from loaders.catalog import Column
from loaders.column_types import BIGINT, DATE_KINDS, FAST_DIGITS, TYPES, ColumnType
from loaders.landing.extract import FAULT, FILE, PLACE, Extract
from loaders.landing.raw_table import STATEMENTS
from loaders.messages import message_sql

SHOWN_CHARACTERS = 80
"""How much of an unreadable value its fault quotes."""
COLUMNS_PER_QUERY = 250
"""DuckDB needs about 1 MB for each column that a query casts."""
ROW_GROUP = 122_880
"""DuckDB stores a part of this many rows without copying it again. Smaller batches are cut finer, for its threads."""
UNREADABLE_ROW = message_sql("unreadable_value", place=PLACE, faults=f"json('[' || {FAULT} || ']')")
"""SQL for the message of a typed row that has a FAULT."""


def query_batch(db: DuckDBPyConnection, batch: pa.Table, query: str) -> DuckDBPyConnection:
    """Runs a query of `arrow_batch`. That is a stream, since DuckDB would hold a table in memory until the commit."""
    rows_per_part = ROW_GROUP if len(batch) > 2 * ROW_GROUP else ROW_GROUP // 4
    db.register("arrow_batch", batch.to_reader(rows_per_part).__arrow_c_stream__())
    return db.execute(query)


def typed_rows(db: DuckDBPyConnection, extract: Extract, batch: pa.Table) -> pa.Table:
    """The table's columns typed, and then FILE, PLACE and FAULT.

    FAULT has the messages of all the row's faults, with commas between them, and is NULL if there are none.
    """
    names, present = [*(column.name for column in extract.table.columns), FILE, PLACE, FAULT], set(batch.column_names)
    columns = {name: batch[name] if name in present else pa.nulls(len(batch), pa.string()) for name in names}
    to_cast = [column for column in extract.table.columns if not _is_of_type(columns[column.name], column.type)]
    for start in range(0, len(to_cast), COLUMNS_PER_QUERY):
        some = to_cast[start : start + COLUMNS_PER_QUERY]
        texts = pa.table({name: columns[name] for name in [*(column.name for column in some), FAULT]})
        typed = query_batch(db, texts, _typed_rows_sql(some, extract.well_formed)).to_arrow_table()
        columns |= zip(typed.column_names, typed.columns, strict=True)
    for column in to_cast:
        if column.type.narrow and not extract.table.key:
            # A row's key is made far faster from narrow decimals, and is the same. A larger amount stays as it is.
            with suppress(pa.ArrowInvalid):
                columns[column.name] = columns[column.name].cast(pa.decimal128(FAST_DIGITS, column.type.scale))
    return pa.table(columns)


def _is_of_type(cells: pa.ChunkedArray, target: ColumnType) -> bool:
    """Whether some cells need no cast: text, or a database's integers that are in range."""
    if target.kind == "integer" and cells.type == pa.int64():
        with suppress(pa.ArrowInvalid):
            return bool(cells.cast(pa.int64() if target == BIGINT else pa.int32()))
    return target.kind == "text" and cells.type == pa.string()


def _typed_rows_sql(columns: list[Column], well_formed: Collection[str]) -> str:
    cells, typed, faults = [], [], []
    for number, column in enumerate(columns):
        text, value, cell = f"batch.{sql.name(column.name)}", f"cells.value{number}", f"cells.text{number}"
        cast = _cast_sql(text, column.type, well_formed=column.name in well_formed)
        cells.append(f"cast({text} as varchar) as text{number}, {cast} as value{number}")
        is_filled = f"trim({cell}) != ''"
        if column.type.kind in DATE_KINDS:
            value = STATEMENTS["keep_common_era"].format(value=value)
            is_filled += f" and not starts_with({cell}, '0000-00-00')"  # MySQL's zero date means NULL.
        typed.append(f"{value} as {sql.name(column.name)}")
        facts = {"column": sql.text(column.source_name), "cell": f"left({cell}, {SHOWN_CHARACTERS})"}
        if code := TYPES.faults.get(column.type.kind):
            fault = message_sql(code, digits=str(column.type.whole_digits), **facts)
            faults.append(f"case when {value} is null and {is_filled} then {fault} end")
    return STATEMENTS["typed_rows"].format(
        typed=", ".join(typed), faults=", ".join(faults) or "null", cells=", ".join(cells)
    )


def _cast_sql(text: str, target: ColumnType, *, well_formed: bool) -> str:
    """SQL that casts the expression `text`, and gives NULL if it is no such value.

    `well_formed` text comes from a column of the same kind, so it is not checked against a pattern.
    """
    if not well_formed and (pattern := TYPES.patterns.get(target.kind)):
        cast = _cast_sql(f"trim({text})", target, well_formed=True)
        cast = STATEMENTS["cast_with_offset"].format(text=text, cast=cast) if target.kind == "timestamp" else cast
        return f"case when regexp_full_match(trim({text}), '{pattern}') then {cast} end"
    if target.narrow:
        return STATEMENTS["cast_narrow_first"].format(text=text, narrow=target.narrow, type=target.sql)
    return f"try_cast({text} as {target.sql})"
