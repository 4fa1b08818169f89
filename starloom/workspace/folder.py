"""A folder with a starloom.yml: its files, its lock and its format."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from filelock import FileLock, Timeout

from loaders.catalog import Source, read_sources
from loaders.errors import SettingError, unknown
from starloom.common.atomic import replacing
from starloom.common.errors import RunError
from starloom.common.progress import Progress
from starloom.workspace.config import FILE_NAME, read_config
from starloom.workspace.project import Project

FORMAT = 1
INTERNAL_SOURCES = ("starloom", "settings")


class Workspace:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.config = read_config(self.folder)
        self.project = Project(self.folder)
        self.private = self.folder / ".starloom"
        self.working_file = self.private / "warehouse.duckdb"
        self.published_file = self.folder / "warehouse.duckdb"
        self._format_file = self.private / "format"
        if self._format_file.exists() and (found := self._format_file.read_text().strip()) not in ("", str(FORMAT)):
            raise RunError(
                f"This workspace has format {found}, from a newer Starloom. This one reads format {FORMAT}."
                " Upgrade Starloom."
            )

    @cached_property
    def catalog(self) -> dict[str, Source]:
        catalog = read_sources(self.project.model_folders)
        known = [name for name in catalog if name not in INTERNAL_SOURCES]
        for name, options in self.config.sources.by_name.items():
            if name not in known:
                raise SettingError(
                    f"{FILE_NAME}: {unknown('source', name, known)} For a source of your own, use `starloom add`."
                )
            catalog[name] = catalog[name].renamed(options.tables)
        return catalog

    @property
    def domains(self) -> set[str]:
        """Those that have a source in starloom.yml. Rates, which `init` lists for everyone, do not make a shop."""
        names = set(self.config.source_names) - {"rates"}
        return {domain for name in names if (domain := self.catalog[name].domain)}

    @property
    def idle_domains(self) -> set[str]:
        return {source.domain for source in self.catalog.values() if source.domain} - self.domains

    @property
    def hash_key(self) -> str:
        path = self.private / "hash.key"
        if not path.exists():
            with replacing(path) as draft:
                draft.write_text(secrets.token_hex(11))
        return path.read_text().strip()

    def prepare(self) -> None:
        """Gives the folder whatever it lacks to be a dbt project."""
        self.make_private()
        self.project.prepare(self.catalog, self.domains)

    @contextmanager
    def locked(self, progress: Progress) -> Iterator[None]:
        """One run at a time. The system releases the lock of a process that is killed."""
        self.make_private()
        with self.if_idle() as idle:
            if idle:
                yield
                return
        progress.step("Waiting for another run in this workspace to end")
        with FileLock(self.private / "lock"):
            yield

    @contextmanager
    def if_idle(self) -> Iterator[bool]:
        """Holds the lock if nobody else does, and tells whether that is so."""
        lock = FileLock(self.private / "lock")
        try:
            lock.acquire(blocking=False)
        except (Timeout, PermissionError):
            yield False
            return
        try:
            yield True
        finally:
            lock.release()

    def make_private(self) -> None:
        if not self._format_file.exists() or not self._format_file.stat().st_size:
            self.private.mkdir(exist_ok=True)
            self.private.chmod(0o700)
            if self.working_file.exists():
                self.working_file.chmod(0o600)
            self._format_file.write_text(f"{FORMAT}\n")
