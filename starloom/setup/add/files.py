"""Describes the tables of a file source: finds them on every sheet of every file, and gives each its name."""

from dataclasses import dataclass, replace
from pathlib import Path

from loaders.catalog import Source, Table, plain
from loaders.errors import LoadError
from loaders.files.account import Account
from loaders.files.folder import find_files
from loaders.files.formats import Book
from loaders.files.layout import periods
from loaders.files.layout.blocks import Block
from loaders.files.sheet import Sheet
from loaders.files.values.vocabulary import pattern
from loaders.landing.extract import Settings
from loaders.options import FileOptions, SourceOptions
from starloom.setup.add.file_columns import with_columns


@dataclass
class Draft:
    """A table that is to be added, and its blocks in the files."""

    blocks: list[Block]
    title: str | None = None

    @property
    def first(self) -> Block:
        return self.blocks[0]

    @property
    def files(self) -> set[str]:
        return {block.grid.file_name for block in self.blocks}


def open_accounts(source: Source, options: FileOptions, settings: Settings) -> list[Account]:
    """The account of each file. A file is read once, and kept for the preview."""
    files, books = find_files(settings.folder, options.path or ""), settings.open_files
    books |= {name: Book(name, path, options.encoding) for name, path in files.items() if name not in books}
    return [Account(books[name], source, options) for name in files]


def file_tables(source: Source, options: SourceOptions, settings: Settings, wanted: list[str]) -> list[Table]:
    """The tables that `source` does not have yet, on the wanted sheets or by default on all visible ones."""
    accounts = open_accounts(source, options, settings)
    wanted = wanted or ([options.sheet] if options.sheet else [])
    present = {plain(sheet.name) for account in accounts for sheet in account.sheets}
    if absent := [name for name in wanted if plain(name) not in present]:
        raise LoadError("no_sheet_to_add", file=accounts[0].name, sheet=absent[0])
    left_out = {plain(name) for table in source.tables for name in table.leave_out.sheets}

    def is_chosen(sheet: Sheet) -> bool:
        if wanted:
            return plain(sheet.name) in map(plain, wanted)
        return not sheet.hidden and plain(sheet.name) not in left_out

    drafts: list[Draft] = []
    for account in accounts:
        for sheet in filter(is_chosen, account.sheets):
            for block in account.unread_blocks(sheet):
                if block.header:
                    _place(block, drafts)
    if not drafts and not source.tables:
        has_rows = any(account.blocks(sheet) for account in accounts for sheet in account.sheets)
        raise LoadError("file_has_no_header" if has_rows else "file_is_empty", file=accounts[0].name)

    tables = [with_columns(_table(draft, source, accounts, options), draft.blocks, options) for draft in drafts]
    if wanted and tables and not options.sheet and not source.tables:
        others = dict.fromkeys(sheet.name for account in accounts for sheet in account.sheets if not is_chosen(sheet))
        tables[0] = replace(tables[0], leave_out=replace(tables[0].leave_out, sheets=tuple(others)))
    return tables


def _place(block: Block, drafts: list[Draft]) -> None:
    """Adds a block to the draft of the table that it goes on with, or else makes it a draft of its own."""
    titles, grid = _titles(block), block.grid
    twins = [draft for draft in drafts if draft.blocks[-1].grid is grid and _titles(draft.blocks[-1]) == titles]
    in_other_files = [
        draft
        for draft in drafts
        if grid.file_name not in draft.files
        and draft.title in (None, block.heading)
        and 2 * len(titles & _titles(draft.first)) >= min(len(titles), len(_titles(draft.first)))
    ]
    if in_other_files:
        same_sheet = [draft for draft in in_other_files if draft.first.grid.sheet.name == grid.sheet.name]
        max(same_sheet or in_other_files, key=lambda draft: len(titles & _titles(draft.first))).blocks.append(block)
    elif twins and not block.heading:
        twins[-1].blocks.append(block)
    else:
        # Tables with the same columns on one sheet are told apart by their titles.
        for twin in twins:
            twin.title = twin.first.heading
        drafts.append(Draft([block], block.heading if twins else None))


def _titles(block: Block) -> set[str]:
    """What tells a block's header from others: its titles, with all periods counted as one."""
    cells = block.header.cells if block.header else {}
    across = periods.shortest_periods(cells) if periods.runs_across(cells) else {}
    return {"" if position in across else plain(cell) for position, cell in cells.items()}


def _table(draft: Draft, source: Source, accounts: list[Account], options: SourceOptions) -> Table:
    """A draft as a table with no columns yet. It is named after its title, its sheet, its file or its source."""
    block, sheet = draft.first, draft.first.grid.sheet
    if sheet.name and not pattern("default_sheet_name").fullmatch(sheet.name):
        sheet_name = sheet.name
    else:
        sheet_name = Path(block.grid.file_name).stem if block.grid.file_name == options.path else source.name
    # The sheet's name goes to its first table. A later one is named after its title or its first column.
    own_name = (block.heading or block.label) if block.rows.start else None
    # A table is tied to its sheet if there are several, so that a deleted one is never replaced by another with the
    # same columns.
    has_several = any(len(account.sheets) > 1 for account in accounts)
    is_one_sheet = has_several and all(other.grid.sheet.name == sheet.name for other in draft.blocks)
    return Table(
        source.name,
        draft.title or own_name or sheet_name,
        "",
        sheet.name or sheet_name,
        (),
        optional=len(draft.files) < len(accounts),
        is_one_sheet=is_one_sheet,
        title=draft.title,
    )
