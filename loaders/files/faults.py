"""The faults that keep a row of a spreadsheet from landing, other than a cell that is not of its type."""

from collections import Counter
from collections.abc import Iterator, Mapping

import pyarrow as pa
import pyarrow.compute as pc

from loaders.catalog import Table
from loaders.files.grid import counted, each_distinct
from loaders.files.sheet import BROKEN, MERGED, NO_STORED_VALUE, TYPED
from loaders.files.values.numbers import PERCENT, comparable_currency
from loaders.files.values.spelling import NO_READING, ColumnCells
from loaders.landing.casting import SHOWN_CHARACTERS
from loaders.messages import Message


def cell_faults(cells: ColumnCells, table: Table, usual_currencies: dict[str, str] | None) -> pa.Array:
    """The first fault of each distinct cell, or NULL.

    `usual_currencies` gathers the commonest currency of each column, in the first file that shows any. It is None for
    amounts whose currency lands beside them.
    """
    facts = {"table": table, "column": cells.column.source_name}

    def broken(cell: str) -> str:
        code = "formula_without_value" if cell == NO_STORED_VALUE else "cell_holds_error"
        return Message(code, cell=cell.removeprefix(BROKEN), **facts).to_json()

    def unreadable(cell: str) -> str:
        mark = cells.parser.options.decimal
        return Message("not_a_number_with_mark", cell=cell[:SHOWN_CHARACTERS], mark=mark, **facts).to_json()

    marked = pc.utf8_ltrim(cells.marked, MERGED)
    faults = [each_distinct(pc.if_else(pc.starts_with(marked, BROKEN), marked, None), broken)]
    if cells.is_number:
        found = _of_numbers(cells, facts, usual_currencies)
        faults += (pc.if_else(is_faulty, fault.to_json(), None) for is_faulty, fault in found if is_faulty.true_count)
        faults.append(each_distinct(pc.if_else(pc.equal(cells.parsed, NO_READING), cells.values, None), unreadable))
    return pc.coalesce(*faults)


def _of_numbers(
    cells: ColumnCells, facts: Mapping[str, object], usual_currencies: dict[str, str] | None
) -> Iterator[tuple[pa.Array, Message]]:
    """Each kind of fault that a number can have: which cells have it, and its message."""
    column, has_percent = cells.column, pc.ends_with(cells.values, PERCENT)
    yield pc.starts_with(cells.marked, MERGED), Message("merged_number", **facts)
    if column.type.kind != "float":
        yield cells.has_lost_digits, Message("number_lost_digits", **facts)
    if column.percent:
        is_bare = pc.and_not(pc.match_substring_regex(cells.values, f"^[^{TYPED}]*[1-9]"), has_percent)
        yield is_bare, Message("percent_sign_missing", **facts)
    else:
        yield has_percent, Message("unexpected_percentage", **facts)
    if usual_currencies is not None:
        for currency, _ in Counter(dict(counted(cells.in_rows(cells.currencies).drop_null()))).most_common():
            usual, title = usual_currencies.setdefault(column.name, currency), column.holds or column.source_name
            if comparable_currency(currency) != comparable_currency(usual):
                fault = Message("cell_in_other_currency", currency=currency, usual=usual, title=title, **facts)
                yield pc.equal(cells.currencies, currency), fault
