"""What there is to say of a block's cells that do not land, or that land as text and should not."""

from collections.abc import Collection, Iterator

from loaders.files import long_table
from loaders.files.account import Account, how_to_leave_out
from loaders.files.grid import indexes_of
from loaders.files.layout.blocks import is_title_row
from loaders.files.rows import BlockRows
from loaders.files.totals.amounts import Amounts
from loaders.files.values.inference import infer_type
from loaders.files.values.vocabulary import matches, words
from loaders.landing.problems import Remark
from loaders.messages import Message

SAMPLED_CELLS = 1000


def block_remarks(rows: BlockRows, account: Account) -> Iterator[Remark]:
    yield from _rows_left_out(rows, account)
    yield from _total_columns(rows)
    for _, cells in rows.columns:
        if cells.column.type.kind == "text" and (lost := indexes_of(cells.in_rows(cells.has_lost_digits))):
            message = Message("code_lost_digits", column=cells.column.source_name, cells=len(lost))
            yield Remark(rows.grid.place(rows.body.in_grid(lost)), message)
    # Starloom's own sources take the columns that they know, from files that may have any others.
    if not account.source.domain:
        yield from _new_columns(rows, account)
        yield from _mistyped_columns(rows)


def _rows_left_out(rows: BlockRows, account: Account) -> Iterator[Remark]:
    body, block, grid, table = rows.body, rows.body.block, rows.grid, rows.table

    def remark(indexes: Collection[int], code: str, *, is_problem: bool = True, **facts: object) -> Iterator[Remark]:
        """The remark on some rows of the grid, if there are any. `leave_out` in the YAML ends a problem."""
        if indexes and not is_problem:
            yield Remark(grid.place(indexes), Message(code), is_problem=False)
        elif indexes and not table.leave_out.has_row(label := grid.label(min(indexes))):
            leave_out = how_to_leave_out(table, "rows", label)
            yield Remark(grid.place(indexes), Message(code, table=table, leave_out=leave_out, **facts))

    above = [index for index in block.title if not table.leave_out.has_row(grid.label(index))]
    title = [index for index in above if is_title_row(grid.row(index), body.kinds)]
    yield from remark(set(above) - set(title), "rows_above_header")
    is_joined = bool(block.heading) and block != account.parts_of(table)[0].block
    yield from remark(title, "second_table_joined" if is_joined else "title_row", is_problem=is_joined)
    yield from remark(body.page_breaks, "page_break", is_problem=False)
    yield from remark(body.footer, "footer_not_loaded")
    for totals in rows.totals.values():
        yield from remark(body.in_grid(totals.right), "total_checks_out", is_problem=False)
        for row, fault in totals.wrong.items():
            yield from remark(body.in_grid([row]), "wrong_total_row", fault=fault)


def _total_columns(rows: BlockRows) -> Iterator[Remark]:
    if not rows.total_columns:
        return
    amounts = {at: Amounts(cells, cells.parsed) for at, cells in rows.columns if cells.column.holds}
    periods = {position: amounts[position] for position in rows.match.periods}
    for position in rows.total_columns:
        total = amounts[position]
        yield Remark(_column_place(rows, position), Message("column_of_totals"), is_problem=False)
        leave_out = how_to_leave_out(rows.table, "columns", total.title)
        for row, amount, actual in long_table.wrong_totals(position, total, periods):
            facts = {"column": total.title, "amount": f"{amount:f}", "sum": f"{actual:f}", "leave_out": leave_out}
            yield Remark(rows.grid.place(rows.body.in_grid([row])), Message("wrong_total_of_periods", **facts))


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
        sample = cells.cells.filter(rows.is_data).drop_null()[:SAMPLED_CELLS].dictionary_decode()
        found = infer_type(column.source_name, sample)
        if found.kind not in ("text", "integer") and matches(sample, "digit").true_count:
            code = "amounts_land_as_text" if found.kind == "decimal" else "dates_land_as_text"
            message = Message(code, table=rows.table, column=column.name, type=found.sql)
            yield Remark(_column_place(rows, position), message)


def _column_place(rows: BlockRows, position: int) -> str:
    return f"{rows.grid.name} column {rows.header.title(position)!r}"
