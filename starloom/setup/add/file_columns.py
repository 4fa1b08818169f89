"""Infers the columns of a table in files, with their types and its key, by reading every cell."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import reduce

import pyarrow as pa
import pyarrow.compute as pc

from loaders.catalog import Column, Table, plain
from loaders.column_types import TEXT
from loaders.files import long_table
from loaders.files.grid import values_of
from loaders.files.layout import periods
from loaders.files.layout.blocks import Block
from loaders.files.layout.body import Body
from loaders.files.layout.header import Header, Match
from loaders.files.layout.kinds import Kind, kind_of
from loaders.files.rows import BlockRows
from loaders.files.sheet import TYPED
from loaders.files.totals import pivots
from loaders.files.values.inference import AMOUNT_TYPE, DATE_TYPE, infer_type, usable
from loaders.files.values.numbers import comparable_currency
from loaders.files.values.spelling import AmbiguousError
from loaders.files.values.vocabulary import matches, pattern, words
from loaders.options import FileOptions
from starloom.setup.add.names import holds_secrets, snake

LONG_COLUMNS = (
    Column("period", TEXT, "period", holds="period"),
    Column("period_start", DATE_TYPE, "period_start", holds="period_start"),
    Column("value", AMOUNT_TYPE, "value", holds="value"),
)
SAMPLED_CELLS = 100


class Sample:
    """The cells of one block that tell the types of its columns: those of its entries, without totals and headings."""

    def __init__(self, block: Block) -> None:
        assert block.header
        self.block, self.header, self.body = block, block.header, Body(block)
        is_total = self.body.matching("total_label")
        filled = (pc.is_valid(self.body.cells(position)).cast(pa.int32()) for position in self.body.positions)
        is_lone = pc.equal(reduce(pc.add, filled, pa.repeat(0, len(self.body))), 1)
        is_heading = pc.and_not(is_lone, self.body.matching("digit"))
        # In a narrow table, a word alone is more likely an entry with an empty cell.
        self.is_telling = pc.invert(pc.or_(is_total, is_heading) if len(self.body.positions) > 2 else is_total)

    def cells(self, position: int) -> pa.Array:
        """A column's telling cells, or all of them if none tells."""
        cells = self.body.cells(position)
        telling = cells.filter(self.is_telling) if self.is_telling.false_count else cells
        return telling if telling.null_count < len(telling) else cells

    def positions(self) -> list[int]:
        """The columns that have a title or a value. In a text file, stray cells past the header's end are faults."""
        grid, rows = self.block.grid, self.header.rows
        width = max((grid.row_lengths[index].as_py() for index in rows), default=0) if grid.sheet.delimiter else 0
        filled = (at for at in self.body.positions if not width or at < width or self._is_column_past_header(at))
        return sorted({*self.header.titles, *filled})

    def _is_column_past_header(self, position: int) -> bool:
        """Whether most rows reach this far, and not with the cents of an amount whose comma was not quoted."""
        lengths = self.block.grid.row_lengths.take(self.body.indexes)
        is_usual = 2 * pc.sum(pc.greater(lengths, position)).as_py() > len(lengths)
        are_cents = pc.match_substring_regex(self.body.cells(position).dictionary, r"^\d{1,3}(\.\d+)?$")
        return is_usual and not pc.all(are_cents).as_py()


def with_columns(table: Table, blocks: list[Block], options: FileOptions) -> Table:
    """The table with the columns of all its blocks. One that some of them lack is optional."""
    samples = list(map(Sample, blocks))
    long_columns = _long_columns(table, samples)
    titles: dict[str, str] = {}
    cells: dict[str, list[pa.Array]] = defaultdict(list)
    for sample in samples:
        across = _period_positions(table, sample.header, with_totals=True) if long_columns else []
        for position in sample.positions():
            if position not in across:
                title = sample.header.title(position)
                # Where files spell a title differently, the earliest file's spelling wins.
                key = title if len(sample.header.positions_of(plain(title))) > 1 else plain(title)
                titles.setdefault(key, title)
                cells[key].append(sample.cells(position))
    columns = [
        replace(_column(title, pa.concat_arrays(cells[key])), optional=len(cells[key]) < len(samples))
        for key, title in titles.items()
    ]
    if long_columns:
        reserved = {column.name for column in long_columns}
        columns = [
            replace(each, name=f"{each.name} label") if snake(each.name, "") in reserved else each for each in columns
        ]
    else:
        own_ids = (each for each, title in titles.items() if _names_the_row(title, table, each == next(iter(titles))))
        table = replace(table, key=tuple(titles[each] for each in own_ids if _is_key(each, titles, cells, samples))[:1])
    table = replace(table, columns=(*columns, *long_columns))
    return replace(table, columns=tuple(_with_derived_columns(table, samples, options)))


def _column(title: str, cells: pa.Array) -> Column:
    column_type, values = infer_type(title, cells), usable(cells)
    column = Column(title, column_type, title, is_secret=holds_secrets("_".join(words(title)), values))
    if column_type is TEXT:
        kinds = [kind_of(cell.lstrip(TYPED)) for cell in values_of(values[:SAMPLED_CELLS])]
        return replace(column, keep_text=2 * (kinds.count(Kind.NUMBER) + kinds.count(Kind.DATE)) > len(kinds))
    percentages = matches(values, "percentage", clue="%").true_count if column_type.kind == "decimal" else 0
    return replace(column, percent=percentages > 0 and 2 * percentages > matches(values, "digit").true_count)


def _period_positions(table: Table, header: Header, *, with_totals: bool) -> list[int]:
    match = Match(header, replace(table, columns=LONG_COLUMNS))
    return [*match.periods, *(long_table.total_columns(match) if with_totals else ())]


def _long_columns(table: Table, samples: list[Sample]) -> list[Column]:
    """The columns period, period_start and value, if the table has a column of amounts for each period."""
    has_periods = any(periods.runs_across(sample.header.cells) for sample in samples)
    if not has_periods or samples[0].block.grid.sheet.is_one_table:
        return []
    cells = [each.cells(at) for each in samples for at in _period_positions(table, each.header, with_totals=False)]
    value = _column("value", pa.concat_arrays(cells))
    period, period_start, _ = LONG_COLUMNS
    return [period, period_start, replace(value, holds="value")] if value.type.kind == "decimal" else []


def _names_the_row(title: str, table: Table, is_first: bool) -> bool:
    """Whether a title is that of the table's own identifier, and not that of something else.

    Customer ID is among customers. Among payments it is unique only until somebody pays twice.
    """
    others = [word for word in words(title) if not pattern("identifier").fullmatch(word)]
    table_name = "_".join(words(f"{table.source} {table.name}"))
    is_own = len(others) < len(words(title)) and all(word[:5] in table_name for word in others)
    # Further right, a mere Code or Number can be anything.
    return _is_transaction_id(title) or (is_own and (is_first or bool(others) or words(title) == ["id"]))


def _is_transaction_id(title: str) -> bool:
    return bool(pattern("transaction_id").fullmatch(" ".join(words(title))))


def _is_key(name: str, titles: dict[str, str], cells: dict[str, list[pa.Array]], samples: list[Sample]) -> bool:
    """Whether each block has a column filled and unique, and blocks share a value only in the same row.

    Files can each count their rows from 1. But a transaction keeps its id, even where a later download amends it.
    """
    whole_ids = (pc.unique(ids.filter(pc.invert(matches(ids, "lost_digits")))) for ids in cells[name])
    if len(cells[name]) < len(samples) or sum(map(len, whole_ids)) < sum(map(len, cells[name])):
        return False
    if len(samples) == 1 or _is_transaction_id(titles[name]):
        return True
    lengths = list(map(len, cells[name]))
    rows = pa.table(
        {each: pa.concat_arrays(cells[each]).indices for each in cells if list(map(len, cells[each])) == lengths}
    )
    return bool(len(rows.group_by(rows.column_names).aggregate([])) == len(rows[name].unique()))


def _with_derived_columns(table: Table, samples: list[Sample], options: FileOptions) -> Iterator[Column]:
    """The columns, with one for the groups of a pivot table, and one for the currency of amounts that have several."""
    currencies: dict[str, set[str]] = defaultdict(set)
    is_pivot = False
    for sample in samples:
        rows = BlockRows(sample.body, Match(sample.header, table), options)
        for _, cells in rows.columns:
            if cells.is_number:
                distinct = cells.currencies.drop_null().unique().to_pylist()
                currencies[cells.column.name].update(map(comparable_currency, distinct))
        with suppress(AmbiguousError):
            is_pivot |= len(rows.body) <= pivots.MOST_ROWS and any(each.groups for each in rows.totals.values())
    if is_pivot:
        yield Column("row group", TEXT, "row_group", holds="group")
    for column in table.columns:
        yield column
        if len(currencies[column.name]) > 1:
            yield Column(f"{column.name} currency", TEXT, column.source_name, holds="currency")
