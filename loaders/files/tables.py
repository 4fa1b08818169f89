"""The reader of tables in workbooks and text files."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from loaders.catalog import Source, Table
from loaders.errors import LoadError
from loaders.files.account import Account
from loaders.files.folder import FileReader
from loaders.files.formats import Book
from loaders.files.layout.body import Body
from loaders.files.remarks import block_remarks
from loaders.files.rows import BlockRows
from loaders.files.text import guessed_encoding
from loaders.landing.extract import Settings
from loaders.landing.problems import Remark
from loaders.landing.raw_table import RawTable
from loaders.options import FileOptions


class TableFileReader(FileReader):
    """Reads each of a source's tables from each of its files."""

    is_edited_by_hand = True

    def __init__(self, source: Source, options: FileOptions, settings: Settings) -> None:
        super().__init__(options, settings)
        self.source = source
        # What is a problem of one table depends on what the others read.
        self.digest += repr(source)
        self._accounts: dict[str, Account] = {}

    def batches(self, table: Table, raw: RawTable, remarks: list[Remark]) -> Iterator[pa.Table]:
        present: set[str] = set()
        usual_currencies: dict[str, str] = {}
        for account in map(self._account, self.files):
            if (guess := account.book.guessed_encoding) and table.name == self.source.tables[0].name:
                remarks.append(guessed_encoding(account.name, table.source, guess, _texts(account)))
            for part in account.parts_of(table):
                present |= part.match.positions.keys()
                rows = BlockRows(Body(part.block), part.match, self.options)
                batch = rows.batch(self.settings.hash_key, usual_currencies)
                remarks += block_remarks(rows, account)
                del rows
                yield batch
            remarks += account.remarks(table)
        for column in table.read_columns:
            if column.name not in present and raw.has_values(column.name):
                raise LoadError("file_column_is_gone", file=self.options.path, column=column.source_name)

    def _account(self, name: str) -> Account:
        """A file's account. It is kept in memory only for the sake of further tables."""
        if not (account := self._accounts.get(name)):
            book = self.settings.open_files.pop(name, None) or Book(name, self.files[name], self.options.encoding)
            account = Account(book, self.source, self.options)
        if len(self.source.tables) > 1:
            self._accounts[name] = account
        return account


def _texts(account: Account) -> Iterator[str]:
    """Texts of a file that are not ASCII, and that may be quoted: those of its headers, and of columns that land."""
    for part in account.parts:
        grid, block, table = part.block.grid, part.block, part.match.table
        for name, position in part.match.positions.items():
            if not (table.column(name).keyed_hash or table.column(name).keep):
                cells = grid.column(position, block.body)
                yield from cells.filter(pc.invert(pc.string_is_ascii(cells)))[:100].unique().to_pylist()
        for index in range(block.rows.start, block.body.start):
            yield from grid.row(index).values()
