"""Reads a Parquet file as a sheet, with the names of its columns as the header."""

from itertools import chain
from pathlib import Path

from pyarrow import parquet

from loaders.files.formats.cells import column_cells, column_text, joined, row_cells
from loaders.files.sheet import Content, Sheet, check_size

MOST_CELLS = 20_000_000


def read_sheets(path: Path) -> list[Sheet]:
    metadata = parquet.read_metadata(path)
    groups = map(metadata.row_group, range(metadata.num_row_groups))
    chunks = [group.column(position) for group in groups for position in range(group.num_columns)]
    check_size(
        sum(each.total_uncompressed_size for each in chunks), sum(each.num_values for each in chunks), MOST_CELLS
    )
    # Text is read as a dictionary, so that a long value which fills a column is held once.
    table = parquet.ParquetFile(path, read_dictionary=[chunk.path_in_schema for chunk in chunks]).read()
    texts = (column_cells([column_text(each.combine_chunks())], 2, at) for at, each in enumerate(table.columns))
    content = Content(joined(chain(row_cells([table.column_names]), texts)))
    return [Sheet(lambda: content, is_one_table=True)]
