"""The query that turns a batch of text into typed rows, each with the reason why it cannot land, if it has one."""

from collections.abc import Collection

from loaders import sql
from loaders.catalog import Column
from loaders.column_types import TYPES
from loaders.landing.extract import FAULT, FILE, PLACE, Extract
from loaders.messages import message_sql

SHOWN_CHARACTERS = 80
"""How much of an unreadable value its fault quotes."""
NULL_TEXT = "cast(null as varchar)"
UNREADABLE_ROW = message_sql("unreadable_value", place=PLACE, faults=f"json('[' || {FAULT} || ']')")
"""SQL for the message of a typed row that has a FAULT."""


def typed_rows_sql(extract: Extract, batch: str, present: Collection[str]) -> str:
    """A query of the relation `batch` with the table's columns typed, and then FILE, PLACE and FAULT.

    FAULT has the messages of all the row's faults, with commas between them, and is NULL if there are none.
    `present` names the columns that the batch has. The inner query, `cells`, puts each column's text beside its
    typed value, so that the outer one can tell a failed cast from an empty cell.
    """
    cells = [f"{name if name in present else NULL_TEXT} as {name}" for name in (FILE, PLACE, FAULT)]
    typed_columns, faults = [], [f"cells.{FAULT}"]
    for number, column in enumerate(extract.table.columns):
        text = f"batch.{sql.name(column.name)}" if column.name in present else NULL_TEXT
        value = column.type.cast_sql(text, well_formed=column.name in extract.well_formed)
        cells.append(f"cast({text} as varchar) as text{number}, {value} as value{number}")
        typed_columns.append(f"cells.value{number} as {sql.name(column.name)}")
        if column.type.kind != "text":
            faults.append(_fault_sql(column, f"cells.text{number}", f"cells.value{number}"))
    all_faults = f"nullif(concat_ws(',', {', '.join(faults)}), '')"
    return (
        f"select {', '.join(typed_columns)}, cells.{FILE}, cells.{PLACE}, {all_faults} as {FAULT}"
        f" from (select {', '.join(cells)} from {batch} as batch) as cells"
    )


def _fault_sql(column: Column, text: str, value: str) -> str:
    """SQL for the message of a cell that is not of its column's type. It is NULL unless the cast failed."""
    facts = {"column": sql.text(column.source_name), "cell": f"left({text}, {SHOWN_CHARACTERS})"}
    fault = message_sql(TYPES.faults[column.type.kind], digits=str(column.type.whole_digits), **facts)
    return f"case when {value} is null and {column.type.is_filled_sql(text)} then {fault} end"
