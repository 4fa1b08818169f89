"""The record of what was published, in .starloom/published.json. It can be read while a run has the working file."""

from pathlib import Path

from pydantic import TypeAdapter, ValidationError
from pydantic.dataclasses import dataclass

from starloom.common.atomic import write_whole

KEPT = 3
"""How many records stay for each warehouse. A record is written just before readers get the file that it is about."""


@dataclass(frozen=True)
class Load:
    """The last load that changed a raw table."""

    load_id: int
    shape: str
    """A digest of the table's columns and key."""


@dataclass(frozen=True)
class FileStamp:
    """What a published DuckDB file is recognised by."""

    signature: str
    """Its size and a digest of its header, which every write by DuckDB changes. A copy has the same."""
    modified_ns: int


@dataclass(frozen=True)
class Publication:
    """One build that passed its tests and was given to readers."""

    warehouse: str
    published_at: str
    loads: dict[str, Load]
    """What was loaded, by raw table."""
    invocation: str | None
    """The last dbt invocation that had built anything."""
    project: str | None
    """The digest of the project that it was built from. Unknown where the user ran dbt."""
    file: FileStamp | None = None
    tables: tuple[str, ...] = ()
    """On a server, the tables that readers got."""
    built_in: tuple[str, ...] | None = None
    """The tables that Starloom's own models had. Format 2 did not record them."""


RECORDS = TypeAdapter(list[Publication])


class Publications:
    """The newest publications to one warehouse."""

    def __init__(self, private_folder: Path, warehouse: str) -> None:
        self.path, self.warehouse = private_folder / "published.json", warehouse

    def newest_first(self) -> list[Publication]:
        return [record for record in self._of_every_warehouse() if record.warehouse == self.warehouse]

    def add(self, publication: Publication) -> None:
        others = [record for record in self._of_every_warehouse() if record.warehouse != self.warehouse]
        records = [publication, *self.newest_first()][:KEPT] + others
        write_whole(self.path, RECORDS.dump_json(records))

    def _of_every_warehouse(self) -> list[Publication]:
        """Without a record that can be read, the next run builds and publishes everything."""
        try:
            return RECORDS.validate_json(self.path.read_bytes())
        except (FileNotFoundError, ValidationError):
            return []
