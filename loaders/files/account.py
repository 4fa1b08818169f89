"""The account of one file: which table of the source reads which block of which sheet, and what no table reads."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from loaders.catalog import Source, Table, plain
from loaders.errors import LoadError
from loaders.files.formats import Book
from loaders.files.grid import Grid
from loaders.files.layout.blocks import Block, find_blocks
from loaders.files.layout.header import UNTITLED, Header, Match, best_match
from loaders.files.layout.header_guess import guess_header
from loaders.files.sheet import Sheet
from loaders.landing.problems import Remark
from loaders.messages import HIDDEN, Message
from loaders.options import FileOptions


class Part(NamedTuple):
    """A block that a table reads, and where its header has the table's columns."""

    block: Block
    match: Match


class Account:
    """A file, shared out among the tables of its source."""

    def __init__(self, book: Book, source: Source, options: FileOptions) -> None:
        self.book, self.name, self.sheets, self.source, self.options = book, book.name, book.sheets, source, options
        self._blocks: dict[str, list[Block]] = {}
        self._headers = [found for table in source.tables if (found := self._find_header(table))]
        self.parts = [
            Part(block, match)
            for grid, match in self._headers
            for block in self.blocks(grid.sheet)
            if block.header and block.header.rows.start == match.header.rows.start
        ]
        self.parts += list(self._continuations())

    def blocks(self, sheet: Sheet) -> list[Block]:
        if sheet.name not in self._blocks:
            known = [match.header for grid, match in self._headers if grid.sheet is sheet]
            self._blocks[sheet.name] = find_blocks(self.book.grid(sheet), known)
        return self._blocks[sheet.name]

    def unread_blocks(self, sheet: Sheet) -> list[Block]:
        read = [part.block for part in self.parts]
        return [block for block in self.blocks(sheet) if block not in read]

    def parts_of(self, table: Table) -> list[Part]:
        return [part for part in self.parts if part.match.table.name == table.name]

    def remarks(self, table: Table) -> Iterator[Remark]:
        """What no table reads. That of a sheet goes with its first table, and whole sheets with the source's first."""
        for sheet in self.sheets:
            readers = [part.match.table for part in self.parts if part.block.grid.sheet is sheet]
            if readers and readers[0].name == table.name:
                yield from self._unread_rows(sheet, readers)
            elif not readers and table.name == self.source.tables[0].name and self._is_unread_sheet(sheet):
                place = f"{self.name} sheet {sheet.name!r}" if sheet.name else self.name
                if sheet.hidden:
                    yield Remark(place, Message("hidden_sheet"), is_problem=False)
                else:
                    leave_out = how_to_leave_out(table, "sheets", sheet.name or self.name)
                    yield Remark(place, Message("sheet_not_loaded", source=table.source, leave_out=leave_out))

    def _unread_rows(self, sheet: Sheet, readers: list[Table]) -> Iterator[Remark]:
        for block in self.unread_blocks(sheet):
            if not any(table.leave_out.has_row(block.label) for table in readers):
                leave_out = how_to_leave_out(readers[0], "rows", block.label)
                code = "table_not_loaded" if block.header else "rows_in_no_table"
                yield Remark(block.grid.place(block.rows), Message(code, source=self.source.name, leave_out=leave_out))

    def _is_unread_sheet(self, sheet: Sheet) -> bool:
        """Whether a sheet that no table reads has values, and the user has not chosen to leave it."""
        left_out = {plain(name) for table in self.source.tables for name in table.leave_out.sheets}
        is_wanted = not (self.source.domain or self.options.sheet or plain(sheet.name or self.name) in left_out)
        return is_wanted and len(self.book.grid(sheet)) > 0

    def _continuations(self) -> Iterator[Part]:
        """The further blocks of a table: those on its sheet with just its columns, which no other table reads."""
        for part in self.parts:
            if not part.match.table.title:
                for block in self.unread_blocks(part.block.grid.sheet):
                    match = Match(block.header, part.match.table) if block.header else None
                    if match and match.is_complete and len(match.other_positions) == len(part.match.other_positions):
                        yield Part(block, match)

    def _find_header(self, table: Table) -> tuple[Grid, Match] | None:
        """The one header that has all of a table's required columns. A visible sheet wins over a hidden one."""
        matches = [(grid, _match(grid, table)) for grid in map(self.book.grid, self._candidate_sheets(table))]
        complete = [(grid, match) for grid, match in matches if match.is_complete and not self._is_of_another(match)]
        complete = [(grid, match) for grid, match in complete if not grid.sheet.hidden] or complete
        if not complete and table.optional:
            return None
        if not complete:
            raise _missing_columns_error(*max(matches, key=lambda found: found[1].named_count), self.source)
        if len(complete) > 1:
            sheets = [grid.sheet.name for grid, _ in complete]
            raise LoadError("table_on_several_sheets", file=self.name, table=table, sheets=sheets)
        [(grid, match)] = complete
        # Of two columns with one title, the first is the right one only if the YAML knows of the second.
        for name, position in match.positions.items():
            wanted, cells = match.header.title_for(table.column(name)), match.header.cells
            twins = {cells[other] for other in match.other_positions if plain(cells[other]) == plain(wanted)}
            if wanted in twins or (twins and cells.get(position) != wanted):
                raise LoadError("title_used_twice", place=grid.place(match.header.rows), column=wanted)
        return grid, match

    def _is_of_another(self, match: Match) -> bool:
        """Whether an optional table of Starloom's has found another's header, which has its columns and more."""
        others = (Match(match.header, table) for table in self.source.tables if self.source.domain)
        return match.table.optional and any(it.is_complete and it.named_count > match.named_count for it in others)

    def _candidate_sheets(self, table: Table) -> list[Sheet]:
        """The sheets to search: those with the wanted title or the table's name, or all if none is required."""
        title = self.options.sheet or table.source_name
        named = [sheet for sheet in self.sheets if plain(sheet.name) == plain(title)]
        if named or not (self.options.sheet or table.is_one_sheet) or not self.sheets[0].name:
            return named or self.sheets
        if table.optional:
            return []
        facts = {"file": self.name, "sheet": title, "sheets": [sheet.name for sheet in self.sheets], "table": table}
        code = "no_sheet_of_source" if self.options.sheet else "no_sheet_of_table"
        raise LoadError(code, source=table.source, **facts)


def quotable(table: Table, cell: str) -> str:
    """A stray cell as a problem may quote it. Where only parts of cells are kept, it could hold the others."""
    return HIDDEN if any(column.keep for column in table.columns) else cell


def how_to_leave_out(table: Table, part: str, title: str) -> Message:
    """How to end a problem about something that is not loaded. `part` is columns, rows or sheets."""
    # The start of a row is enough to name it, and the numbers in a note change from file to file.
    if part == "rows" and (start := re.match(r"\D{3,40}|.{1,40}", title, re.DOTALL)):
        title = quotable(table, start[0].strip())
    code = "how_to_leave_out_rows" if part == "rows" else "how_to_leave_out"
    return Message(code, table=table, part=part, title=title)


def _match(grid: Grid, table: Table) -> Match:
    """The best header for a table on one sheet. A table whose columns have no titles starts where its entries do."""
    if table.is_long or not all(UNTITLED.fullmatch(column.source_name) for column in table.read_columns):
        return best_match(grid, table)
    return Match(guess_header(grid, range(len(grid))) or Header(range(0), {}), table)


def _missing_columns_error(grid: Grid, match: Match, source: Source) -> LoadError:
    """The error for a file with no complete header. It describes the one that came closest."""
    table, titles = match.table, match.header.cells.values()
    if not match.named_count:
        header = Message("header_not_under_title" if table.title else "header_not_found", title=table.title)
    else:
        row = grid.row_numbers[match.header.rows[-1]].as_py()
        header = Message("header_in_row", row=row)
        # The row is quoted only if it is surely no row of data.
        if 2 * match.named_count >= len(titles) > 2:
            header = Message("header_with_titles", row=row, titles=", ".join(titles)[:300])
    facts = {"file": grid.file_name, "table": table, "header": header}
    missing = [column.source_name for column in match.missing]
    if missing and source.labels.file_help and any(column.titles for column in table.columns):
        return LoadError("file_of_another_kind", file=grid.file_name, columns=missing, help=source.labels.file_help)
    if missing:
        return LoadError("file_lacks_columns", columns=missing, column=missing[0], **facts)
    return LoadError("file_lacks_periods", **facts)
