"""The names that a database or a file really has, from which a user picks those of a source's tables and columns."""

from dataclasses import dataclass

from loaders.catalog import Source, Table, plain
from loaders.landing.extract import Settings
from loaders.options import FileOptions
from starloom.setup.add.databases import describe_table, looking_at, privacy
from starloom.setup.add.files import open_accounts
from starloom.setup.add.names import SECRET, named, snake


@dataclass(frozen=True)
class Contents:
    tables: dict[str, bool]
    """Each table or sheet, with whether it is in plain view: in the default schema, or not hidden."""
    titles: dict[str, list[str]]
    """The columns that each of the source's tables can be read from, by its name. Private ones are left out."""

    def unread(self, table: Table) -> list[str]:
        read = {plain(column.source_name) for column in table.read_columns}
        return [title for title in self.titles[table.name] if plain(title) not in read]

    def lacking(self, table: Table) -> list[str]:
        """The columns that stay empty."""
        titles = set(map(plain, self.titles[table.name]))
        return [each.name for each in table.columns if not each.holds and plain(each.source_name) not in titles]


def database_contents(source: Source, options: FileOptions, settings: Settings) -> Contents:
    with looking_at(source.name, options, settings) as reader:
        applications, usual, titles = privacy.find_applications(reader), set(reader.default_names()), {}
        for table in source.tables:
            found = (
                [describe_table(source.name, name, reader, applications, [])] if (name := reader.name_of(table)) else []
            )
            titles[table.name] = [column.source_name for each in named(found, set(), []) for column in each.columns]
        return Contents({name: name in usual for name in sorted(reader.names)}, titles)


def file_contents(source: Source, options: FileOptions, settings: Settings) -> Contents:
    accounts = open_accounts(Source(source.name, ()), options, settings)
    sheets, titles = [(account, sheet) for account in accounts for sheet in account.sheets], {}
    for table in source.tables:
        its_own = [pair for pair in sheets if plain(pair[1].name) == plain(options.sheet or table.source_name)]
        headers = (block.header for account, sheet in its_own or sheets for block in account.blocks(sheet))
        found = dict.fromkeys(title for header in headers if header for title in header.titles.values())
        titles[table.name] = [title for title in found if not SECRET.search(snake(title, "column"))]
    return Contents({sheet.name: not sheet.hidden for _, sheet in sheets if sheet.name}, titles)
