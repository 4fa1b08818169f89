"""Picks the reader for a source. Each kind is imported only when a source needs it, to keep the start short."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from loaders.backups.files import find_backups
from loaders.catalog import Source
from loaders.errors import SettingError
from loaders.landing.extract import Reader, Settings
from loaders.landing.fingerprint import Fingerprint
from loaders.options import FileOptions, SourceOptions
from loaders.urls import location
from starloom.common.domains import domain_modules


@dataclass(frozen=True)
class LoadTask:
    """Tables that load in one transaction, and how to read them."""

    source: Source
    open_reader: Callable[[], Reader]
    settings: Settings
    database: str | None = None
    """A digest of where its rows are."""
    reads_backups: bool = False
    calls_a_service: bool = False
    """Whether it asks a public service, which runs that are seconds apart must not each do."""


def database_digest(options: FileOptions) -> str:
    """A digest of a URL's host, port and database. Its login and options are left out, since they can hold secrets.

    All files count as one place, since a new backup has a new name.
    """
    if not isinstance(options, SourceOptions) or not options.url:
        return "files"
    return hashlib.sha256(location(options.url).encode()).hexdigest()[:16]


def is_one_database(first: Fingerprint, second: Fingerprint) -> bool:
    """Whether two sources of a kind have the same rows. With no rows, that cannot be told."""
    return bool(first.sample and second.sample) and not first.is_of_another_database(second)


def reads_backups(source: Source, options: FileOptions, folder: Path) -> bool:
    """Whether a source's `path` leads to backups of a database, and not to other files."""
    may_be_backups = isinstance(options, SourceOptions) and not source.format
    return may_be_backups and bool(options.path and find_backups(folder, options.path))


def open_reader(source: Source, options: FileOptions, settings: Settings) -> Reader:
    if isinstance(options, SourceOptions) and options.url:
        from loaders.databases import open_database

        if any(column.holds == "file" for table in source.tables for column in table.columns):
            _refuse(source, options, {"url"}, "a source of files")
        return open_database(source, options, settings)
    if reads_backups(source, options, settings.folder):
        from loaders.backups.reader import open_backups

        assert isinstance(options, SourceOptions)
        _refuse(source, options, {"sheet", "decimal", "date_format"}, "a backup")
        return open_backups(source, options, settings)
    for module in domain_modules("reader").values() if source.format else ():
        if source.format == module.FORMAT:
            own_reader: Reader = module.StatementReader(options, settings)
            return own_reader
    if options.sheet and len(source.tables) > 1:
        raise SettingError("sheet_for_several_tables", source=source.name, table=source.tables[0])
    from loaders.files.tables import TableFileReader

    # The reader comes first: if there is no file at all, that is what to say.
    reader = TableFileReader(source, options, settings)
    _refuse(source, options, {"prefix"}, "a spreadsheet")
    return reader


def _refuse(source: Source, options: FileOptions, keys: set[str], kind: str) -> None:
    """Refuses the options that are for another kind of file."""
    if misplaced := keys & options.model_fields_set:
        raise SettingError("option_misplaced", source=source.name, option=min(misplaced), kind=kind)
