"""The faults that keep a row of a spreadsheet from landing, other than a cell that is not of its type."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping

import pyarrow as pa
import pyarrow.compute as pc

from loaders.catalog import Column, Table
from loaders.files.grid import counted, each_distinct
from loaders.files.sheet import BROKEN, MERGED, NO_STORED_VALUE, TYPED
from loaders.files.values.numbers import PERCENT, comparable_currency
from loaders.files.values.spelling import NO_READING, ColumnCells
from loaders.landing.casting import SHOWN_CHARACTERS
from loaders.messages import Message


def faults_for(cells: pa.Array, fault: Callable[[str], Message]) -> pa.Array:
    """A FAULT column with a message for each cell that is not NULL. It is made once for each distinct cell."""
    return each_distinct(cells, lambda cell: fault(cell).to_json())


class CellFaults:
    """Finds the faults in the columns of one table, file after file."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.usual_currencies: dict[str, str] = {}
        """The commonest currency of each column in the first file that shows any."""

    def currency_column(self, amount: Column) -> Column | None:
        """The column that holds the currency of a column of amounts, if the table has one."""
        holders = (column for column in self.table.columns if column.holds == "currency")
        return next((column for column in holders if column.source_name in (_title(amount), amount.name)), None)

    def of(self, cells: ColumnCells) -> pa.Array:
        """The first fault of each distinct cell, or NULL."""
        facts = {"table": self.table, "column": cells.column.source_name}
        marked = pc.utf8_ltrim(cells.marked, MERGED)

        def broken_fault(cell: str) -> Message:
            code = "formula_without_value" if cell == NO_STORED_VALUE else "cell_holds_error"
            return Message(code, cell=cell.removeprefix(BROKEN), **facts)

        broken = faults_for(pc.if_else(pc.starts_with(marked, BROKEN), marked, None), broken_fault)
        if not cells.is_number:
            return broken
        mark = cells.parser.options.decimal
        unreadable = faults_for(
            pc.if_else(pc.equal(cells.parsed, NO_READING), cells.values, None),
            lambda cell: Message("not_a_number_with_mark", cell=cell[:SHOWN_CHARACTERS], mark=mark, **facts),
        )
        found = ((is_faulty, fault) for is_faulty, fault in self._of_numbers(cells, facts) if is_faulty.true_count)
        others = (pc.if_else(is_faulty, fault.to_json(), None) for is_faulty, fault in found)
        return pc.coalesce(broken, *others, unreadable)

    def _of_numbers(self, cells: ColumnCells, facts: Mapping[str, object]) -> Iterator[tuple[pa.Array, Message]]:
        """Each kind of fault that a number can have: which cells have it, and its message."""
        yield pc.starts_with(cells.marked, MERGED), Message("merged_number", **facts)
        if cells.column.type.kind != "float":
            yield cells.has_lost_digits, Message("number_lost_digits", **facts)
        has_percent = pc.ends_with(cells.values, PERCENT)
        if cells.column.percent:
            is_bare = pc.and_not(pc.match_substring_regex(cells.values, f"^[^{TYPED}]*[1-9]"), has_percent)
            yield is_bare, Message("percent_sign_missing", **facts)
        else:
            yield has_percent, Message("unexpected_percentage", **facts)
        if self.currency_column(cells.column):
            return
        for currency, _ in Counter(dict(counted(cells.in_rows(cells.currencies).drop_null()))).most_common():
            usual = self.usual_currencies.setdefault(cells.column.name, currency)
            if comparable_currency(currency) != comparable_currency(usual):
                title = _title(cells.column)
                fault = Message("cell_in_other_currency", currency=currency, usual=usual, title=title, **facts)
                yield pc.equal(cells.currencies, currency), fault


def _title(amount: Column) -> str:
    """What the `from` of a column of currencies calls a column of amounts."""
    return amount.holds or amount.source_name
