"""Reads a Parquet file as a sheet, with the names of its columns as the header."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa

from loaders.errors import LoadError
from loaders.files.sheet import MOST_UNPACKED_BYTES, Row, Sheet, cell_text, without_marks
from loaders.landing.extract import format_value

MOST_CELLS = 20_000_000
CELLS_PER_BATCH = 200_000


def parquet_sheet(name: str, path: Path) -> Sheet:
    from pyarrow import parquet

    metadata = parquet.read_metadata(path)
    groups = map(metadata.row_group, range(metadata.num_row_groups))
    chunks = [group.column(position) for group in groups for position in range(group.num_columns)]
    if sum(chunk.num_values for chunk in chunks) > MOST_CELLS:
        raise LoadError("too_many_cells", file=name, limit=MOST_CELLS)
    if sum(chunk.total_uncompressed_size for chunk in chunks) > MOST_UNPACKED_BYTES:
        raise LoadError("too_large_unpacked", file=name, megabytes=MOST_UNPACKED_BYTES // 2**20)

    def rows() -> Iterator[Row]:
        # Text is read as a dictionary, so that a long value which fills a column is held once.
        with parquet.ParquetFile(path, read_dictionary=[chunk.path_in_schema for chunk in chunks]) as file:
            yield 1, list(map(without_marks, file.schema_arrow.names))
            batches = file.iter_batches(CELLS_PER_BATCH // max(metadata.num_columns, 1) + 1)
            records = (record for batch in batches for record in zip(*map(_texts, batch.columns), strict=True))
            yield from enumerate(map(list, records), start=2)

    return Sheet(rows, is_one_table=True)


def _texts(column: pa.Array) -> list[str]:
    if pa.types.is_dictionary(column.type):
        distinct = _texts(column.dictionary)
        return ["" if index is None else distinct[index] for index in column.indices.to_pylist()]
    if pa.types.is_timestamp(column.type):
        column = column.cast(pa.timestamp("us"), safe=False)  # A time with a zone becomes UTC.
    elif pa.types.is_float32(column.type):
        column = column.cast(pa.string()).cast(pa.float64())  # A plain cast would make 0.1 into 0.100000001.
    return list(map(_text, column.to_pylist()))


def _text(value: object) -> str:
    if isinstance(value, str | bytes | list | dict):
        return without_marks(format_value(value) or "")
    is_nan = value != value
    return "" if is_nan else cell_text(value)
