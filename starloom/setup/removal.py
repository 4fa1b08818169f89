"""The plan of a source's removal. remove.py makes it and carries it out, and the console's server shows it."""

from dataclasses import dataclass, field
from pathlib import Path

from starloom.workspace.config import Export


@dataclass
class Removal:
    """What goes with a source."""

    folder: Path
    """That of the workspace."""
    name: str
    raw_rows: dict[str, int]
    """The number of rows in each of its raw tables."""
    files: list[Path]
    """Its YAML and its staging models, if it is a source of the user's."""
    uploads: list[Path]
    sources_to_load: list[str]
    """What the run that follows must load: an included source stays, with only what Starloom gives it."""
    needs_a_publish: bool
    has_database_exports: bool
    dropped: list[str] = field(default_factory=list)
    """The tables and views that nothing else feeds."""
    rebuilt: list[str] = field(default_factory=list)
    """The marts that other sources feed too."""
    own_histories: list[str] = field(default_factory=list)
    """The user's snapshots and incremental models that stay, and so keep whatever they have taken from it."""
    exports: list[Export] = field(default_factory=list)
    """The exports of dropped models."""

    @property
    def marker(self) -> Path:
        """A file that exists until the removal is finished. By then nothing else may know the source's name."""
        return self.folder / ".starloom/removing" / self.name

    @property
    def dropped_marts(self) -> list[str]:
        return [table for table in self.dropped if table.startswith("marts.")]

    @property
    def erased(self) -> list[str]:
        """A line for the terminal about each thing that goes."""
        exports = (f"to {export.path}" if export.path else f"of {export.model}" for export in self.exports)
        return [
            *(f"raw.{table}, with {rows:,} rows" for table, rows in self.raw_rows.items() if rows),
            *self.dropped_marts,
            *(f"what it adds to {table}" for table in self.rebuilt),
            "its problems",
            *(["what was exported of it to a database"] if self.has_database_exports else []),
            *(str(path.relative_to(self.folder)) for path in self.files),
            *(f"the upload {path.name}" for path in self.uploads),
            "its lines in starloom.yml" + "".join(f", and the export {export}" for export in exports),
        ]
