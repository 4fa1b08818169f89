"""What there is to say of a block's cells that do not land, or that land as text and should not."""

from collections.abc import Iterator

import pyarrow.compute as pc

from loaders.files import long_table
from loaders.files.account import Account, how_to_leave_out
from loaders.files.faults import has_lost_digits
from loaders.files.grid import indexes_of
from loaders.files.layout.blocks import is_like_data
from loaders.files.rows import BlockRows
from loaders.files.totals.amounts import Amounts
from loaders.files.values.inference import infer_type, usable
from loaders.files.values.vocabulary import words
from loaders.landing.extract import Remark
from loaders.messages import Message

SAMPLED_CELLS = 1000


def block_remarks(rows: BlockRows, account: Account) -> Iterator[Remark]:
    yield from _above_the_header(rows, account)
    yield from _below_the_entries(rows)
    yield from _totals(rows)
    yield from _total_columns(rows)
    yield from _lost_digits(rows)
    # Starloom's own sources take the columns that they know, from files that may have any others.
    if not account.source.domain:
        yield from _new_columns(rows, account)
        yield from _mistyped_columns(rows)


def _above_the_header(rows: BlockRows, account: Account) -> Iterator[Remark]:
    block, grid = rows.body.block, rows.grid
    title = [index for index in block.title if not rows.table.leave_out.has_row(grid.label(index))]
    misplaced = [index for index in title if is_like_data(grid, index, rows.body.kinds)]
    if misplaced:
        leave_out = how_to_leave_out(rows.table, "rows", grid.label(misplaced[0]))
        yield Remark(grid.place(misplaced), Message("rows_above_header", leave_out=leave_out))
    if title := [index for index in title if index not in misplaced]:
        is_joined = block != account.parts_of(rows.table)[0].block and block.heading
        if is_joined:
            leave_out = how_to_leave_out(rows.table, "rows", grid.label(title[0]))
            yield Remark(grid.place(title), Message("second_table_joined", table=rows.table, leave_out=leave_out))
        else:
            yield Remark(grid.place(title), Message("title_row"), is_problem=False)


def _below_the_entries(rows: BlockRows) -> Iterator[Remark]:
    body, grid = rows.body, rows.grid
    if body.page_breaks:
        yield Remark(grid.place(body.page_breaks), Message("page_break"), is_problem=False)
    if body.footer and not rows.table.leave_out.has_row(grid.label(min(body.footer))):
        leave_out = how_to_leave_out(rows.table, "rows", grid.label(min(body.footer)))
        yield Remark(grid.place(body.footer), Message("footer_not_loaded", leave_out=leave_out))


def _totals(rows: BlockRows) -> Iterator[Remark]:
    body, grid = rows.body, rows.grid
    if rows.totals.right:
        yield Remark(grid.place(body.in_grid(rows.totals.right)), Message("total_checks_out"), is_problem=False)
    for index, fault in zip(body.in_grid(list(rows.totals.wrong)), rows.totals.wrong.values(), strict=True):
        if not rows.table.leave_out.has_row(grid.label(index)):
            leave_out = how_to_leave_out(rows.table, "rows", grid.label(index))
            yield Remark(
                grid.place([index]), Message("wrong_total_row", table=rows.table, fault=fault, leave_out=leave_out)
            )


def _total_columns(rows: BlockRows) -> Iterator[Remark]:
    if not rows.total_columns:
        return
    pairs = zip(rows.columns, rows.parsed, strict=True)
    amounts = {at: Amounts(cells.column.source_name, parsed) for (at, cells), parsed in pairs if cells.column.holds}
    periods = {position: amounts[position] for position in rows.match.periods}
    for position in rows.total_columns:
        total = amounts[position]
        yield Remark(_column_place(rows, position), Message("column_of_totals"), is_problem=False)
        leave_out = how_to_leave_out(rows.table, "columns", total.title)
        for row, amount, actual in long_table.wrong_totals(position, total, periods):
            facts = {"column": total.title, "amount": f"{amount:f}", "sum": f"{actual:f}", "leave_out": leave_out}
            yield Remark(rows.grid.place(rows.body.in_grid([row])), Message("wrong_total_of_periods", **facts))


def _lost_digits(rows: BlockRows) -> Iterator[Remark]:
    for _, cells in rows.columns:
        if cells.column.type.kind == "text" and (lost := indexes_of(has_lost_digits(cells))):
            message = Message("code_lost_digits", column=cells.column.source_name, cells=len(lost))
            yield Remark(rows.grid.place(rows.body.in_grid(lost)), message)


def _new_columns(rows: BlockRows, account: Account) -> Iterator[Remark]:
    """The columns that no table reads or leaves out. None of the values is quoted: it could be a secret."""
    known = set(rows.total_columns)
    for part in account.parts:
        if part.block == rows.body.block:
            known |= {*part.match.positions.values(), *part.match.periods, *part.match.left_out}
    for position in sorted({*rows.header.titles, *rows.body.positions}):
        if position not in known and position < (rows.text_width or position + 1):
            title = rows.header.title(position)
            name = "_".join(words(title))
            if position not in rows.header.titles or not (name and name.isascii()):
                name = f"column_{position + 1}"
            message = Message(
                "new_file_column",
                table=rows.table,
                identifier=rows.table.identifier,
                title=title,
                name=name,
                type=infer_type(title, rows.body.cells(position)).sql,
                leave_out=how_to_leave_out(rows.table, "columns", title),
            )
            yield Remark(_column_place(rows, position), message)


def _mistyped_columns(rows: BlockRows) -> Iterator[Remark]:
    """The text columns that have come to hold amounts or dates, as one that was empty at `add` can."""
    for position, cells in rows.columns:
        column = cells.column
        if column.type.kind != "text" or column.keep_text or column.keyed_hash or column.name in rows.table.key:
            continue
        values = usable(cells.marked.filter(rows.is_data))
        has_digits = pc.any(pc.match_substring_regex(values[:SAMPLED_CELLS], r"\d")).as_py()
        if not has_digits or infer_type(column.source_name, values[:SAMPLED_CELLS]).kind == "text":
            continue
        if (found := infer_type(column.source_name, values)).kind not in ("text", "integer"):
            code = "amounts_land_as_text" if found.kind == "decimal" else "dates_land_as_text"
            yield Remark(
                _column_place(rows, position), Message(code, table=rows.table, column=column.name, type=found.sql)
            )


def _column_place(rows: BlockRows, position: int) -> str:
    return f"{rows.grid.name} column {rows.header.title(position)!r}"
