"""A workspace: a folder with a starloom.yml. This has its paths, its sources, its lock and its format."""

import hashlib
import platform
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import cached_property
from pathlib import Path

from filelock import FileLock, Timeout

from loaders.catalog import Source
from loaders.errors import SettingError, unknown
from loaders.table_options import with_table_options
from starloom import BUILT_IN_PROJECT
from starloom.common.atomic import write_whole
from starloom.common.domains import domain_modules
from starloom.common.errors import RunError
from starloom.common.progress import Progress
from starloom.workspace import env_file, package
from starloom.workspace.config import KINDS, Config, read_config
from starloom.workspace.gitignore import keep_out_of_git
from starloom.workspace.project import TEMPLATES, Project, starloom_project

FORMAT = 3
"""The version of what .starloom holds. Each store brings an older format up to date as it opens."""
UNMARKED = "unmarked"
"""Stands for the id of a workspace that wrote to a server without leaving one, as formats 1 and 2 did."""

STARTER_FILES = {
    "dbt_project.yml": TEMPLATES / "dbt_project.yml",
    "profiles.yml": BUILT_IN_PROJECT / "profiles.yml",
    ".gitignore": TEMPLATES / "gitignore",
}


def write_if_missing(path: Path, template: Path) -> None:
    if not path.exists():
        write_whole(path, template.read_bytes())
        path.chmod(0o644)


def domains_of(catalog: dict[str, Source], sources: Iterable[str]) -> set[str]:
    return {domain for name in sources if catalog[name].domain_role == "main" and (domain := catalog[name].domain)}


def reserved_names() -> set[str]:
    """The sources that Starloom fills itself, and whose names no other can take."""
    built_in = starloom_project().sources.values()
    return {source.name for source in built_in if source.domain_role in ("included", "internal")}


class Workspace:
    """It reads starloom.yml, .env and the dbt project once, so make a new one for each command."""

    def __init__(self, folder: Path, config: Config | None = None) -> None:
        """A `config` stands in for a starloom.yml that cannot be read."""
        self.folder = folder.resolve()
        self.config = config or read_config(self.folder)
        env_file.load(self.folder)
        self.project = Project(self.folder)
        self.private = self.folder / ".starloom"
        self.working_file = self.private / "warehouse.duckdb"
        self.published_file = self.folder / "warehouse.duckdb"
        self._format_file = self.private / "format"
        self._stored_format = self._format_file.read_text().strip() if self._format_file.exists() else ""
        if self._stored_format not in ("", *map(str, range(1, FORMAT + 1))):
            raise RunError("newer_format", stored=self._stored_format, format=FORMAT)

    @cached_property
    def described_sources(self) -> dict[str, Source]:
        """Starloom's sources, their copies in starloom.yml, and the user's, which count in place of Starloom's."""
        is_own_project = not self.project.is_starloom_itself
        if is_own_project and (reserved := self.project.sources.keys() & reserved_names()):
            raise SettingError("source_name_reserved", name=min(reserved))
        sources = (starloom_project().sources if is_own_project else {}) | self.project.sources
        for name, kind in self.config.sources.copies.items():
            if is_own_project and (taken := self.project.source_names & {name} or self.project.sources.keys() & {kind}):
                raise SettingError("copy_name_taken", name=name, kind=kind, taken=taken.pop())
            sources[name] = sources[kind].copied_as(name)
        return sources

    @cached_property
    def catalog(self) -> dict[str, Source]:
        """Every source that can be loaded, under the names that starloom.yml gives its tables and columns."""
        catalog = dict(self.described_sources)
        known = [name for name, source in catalog.items() if source.domain_role != "internal"]
        for name, options in self.config.sources.by_name.items():
            if name not in known:
                raise SettingError("source_not_described", reason=unknown("source", name, known))
            source = catalog[name].switched_on([option for option, value in options if value is True])
            catalog[name] = with_table_options(source, options.tables)
        for module in domain_modules("privacy").values():
            catalog = {name: module.guarded(source) for name, source in catalog.items()}
        return catalog

    @property
    def domains(self) -> set[str]:
        """The domains in use: those with a source in starloom.yml."""
        return domains_of(self.catalog, self.config.source_names)

    @property
    def loaded_source_names(self) -> list[str]:
        """The sources of starloom.yml, and the internal ones of the domains in use."""
        internal = (source for source in self.catalog.values() if source.domain_role == "internal" and source.domain)
        return [*self.config.source_names, *(source.name for source in internal if source.is_used_by(self.domains))]

    @property
    def model_names(self) -> list[str]:
        """The names of every model, the user's and Starloom's, in use or not."""
        projects = [*self.project.with_packages, Project(self.folder / package.LOCATION), starloom_project()]
        return [name for each in projects for name in each.model_names]

    @property
    def starloom_seeds(self) -> list[Path]:
        home = self.folder if self.project.is_starloom_itself else self.folder / package.LOCATION
        return sorted(home.glob("seeds/*.csv"))

    @cached_property
    def project_digest(self) -> str:
        """A digest of all that decides what dbt builds from raw.

        It is taken once, before dbt reads the files, so that the next run sees an edit made during a build.
        """
        in_use = [*sorted(self.domains), *(name for kind in KINDS for name in self.config.sources.of_kind(kind))]
        return f"{self.project.digest()} {self.config.target} {' '.join(in_use)}"

    @property
    def hash_key(self) -> str:
        """The secret key of the keyed hash."""
        return self._kept("hash.key", secrets.token_hex(11))

    @property
    def id(self) -> str:
        """What it marks its tables on a server with. It outlasts a move. If lost, the same folder gives it again."""
        place = f"{platform.node()} {self.folder} {self.folder.stat().st_ino}"
        return self._kept("id", hashlib.sha256(place.encode()).hexdigest()[:12] + "\n")

    @property
    def accepted_owners(self) -> set[str]:
        """Whose tables on a server it may replace: its own, and those that the user has told it to take over."""
        path = self.private / "take_over"
        return {self.id, *(path.read_text().split() if path.exists() else ())}

    def _kept(self, name: str, first_text: str) -> str:
        """The text of a file in .starloom that is written on first use, and never again."""
        if not (path := self.private / name).exists():
            write_whole(path, first_text)
        return path.read_text().strip()

    def prepare(self, also_domains: Iterable[str] = ()) -> None:
        """Gives the folder whatever it lacks to be a dbt project that has Starloom's models."""
        self.make_private_folder()
        if not self.project.is_starloom_itself:
            if not self.project.has_the_dispatch:
                raise SettingError("add_dispatch", name=self.project.settings.get("name"))
            for name, template in STARTER_FILES.items():
                write_if_missing(self.folder / name, template)
            keep_out_of_git(self.folder, self.folder / env_file.FILE_NAME)
        package.install(self.project, {*self.domains, *also_domains}, self.config.sources)

    @contextmanager
    def locked(self, progress: Progress) -> Iterator[None]:
        """Holds the workspace's lock, after waiting for it if need be. The system frees that of a killed process."""
        self.make_private_folder()
        with self.if_idle() as idle:
            if not idle:
                progress.step("Waiting for another run in this workspace to end")
            with nullcontext() if idle else FileLock(self.private / "lock"):
                yield

    @contextmanager
    def if_idle(self) -> Iterator[bool]:
        """Holds the lock if nobody else does, and tells whether that is so."""
        lock = FileLock(self.private / "lock")
        with suppress(Timeout, PermissionError):
            lock.acquire(blocking=False)
        try:
            yield lock.is_locked
        finally:
            lock.release()

    def make_private_folder(self) -> None:
        """Makes .starloom, for its owner alone, and stamps it with the format."""
        if not self._stored_format:
            self.private.mkdir(exist_ok=True)
            self.private.chmod(0o700)
            if self.working_file.exists():
                self.working_file.chmod(0o600)
        if self._stored_format != str(FORMAT):
            # A kill can leave it empty, which reads as a workspace that has no stamp yet.
            self._format_file.write_text(f"{FORMAT}\n")
            self._stored_format = str(FORMAT)
