"""The steps that a domain can add around a load. Its own are the class `Steps` of domains/DOMAIN/loading.py."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from loaders.landing.extract import Reader, RowsReader, Settings, rows_batch
from loaders.landing.step import TableReport
from loaders.messages import Message
from starloom.warehouse.state import BuildState
from starloom.workspace.folder import Workspace
from starloom.workspace.readers import LoadTask


@dataclass
class LoadSteps:
    workspace: Workspace
    settings: Settings
    notes: list[Message]
    """Takes what goes wrong without stopping a source."""

    def before_the_load(self, state: BuildState) -> None:
        """Mends what earlier loads have left in raw. It is called whether or not the domain is in use."""

    def before_a_removal(self, state: BuildState) -> None:
        """Saves what it must of the last publication, before a source's rows are deleted from internal tables."""

    def in_place_of(self, source: str) -> list[LoadTask]:
        """The loads of a source that is no plain file or database. Empty for any other."""
        return []

    def with_every_job(self) -> list[LoadTask]:
        """The loads that run beside those of any sources."""
        return []

    def after(self, loaded: list[TableReport]) -> list[LoadTask]:
        """The loads that follow those tables, which are of the sources that have loaded without a fault."""
        return []

    def before_the_build(self, state: BuildState, project: str | None) -> list[LoadTask]:
        """The loads that save published figures from the next build. If one fails, so does the run.

        `project` is the digest of the project that will be built, if one will.
        """
        return []

    def task(self, source: str, table: str, open_reader: Callable[[], Reader], **settings: Any) -> LoadTask:
        """The load of one table, with any changes to the run's settings."""
        return LoadTask(self.workspace.catalog[source].only(table), open_reader, replace(self.settings, **settings))

    def rows(self, source: str, table: str, rows: Sequence[Sequence[object]]) -> LoadTask:
        """The load of a table whose rows are in starloom.yml. Whoever takes them out there means it."""
        names = [column.name for column in self.workspace.catalog[source].only(table).tables[0].columns]
        reader = partial(RowsReader, lambda: rows_batch(names, rows), repr(rows))
        return self.task(source, table, reader, allow_mass_delete=True)
