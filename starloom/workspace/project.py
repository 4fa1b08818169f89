"""A dbt project on disk: the workspace's own, Starloom's, or that of another package."""

import hashlib
import os
import re
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import yaml

from loaders.catalog import Source, read_sources
from loaders.errors import SettingError
from loaders.messages import Message
from starloom import BUILT_IN_PROJECT

TEMPLATES = Path(__file__).with_name("templates")
"""The files that a new workspace starts with."""
GENERATED = ".starloom/kinds"
"""The macro path of Starloom's project that package/generated.py fills. Its files belong to one workspace."""
RESOURCE_KINDS = ("model", "macro", "seed", "test", "snapshot", "function")
DBT_SUFFIXES = {".sql", ".yml", ".yaml", ".csv", ".md", ".py", ".j2", ".jinja", ".jinja2"}
SETTINGS_FILES = ("dbt_project.yml", "profiles.yml", "vars.yml", ".dbtignore")
ENV_VAR = re.compile(rb"""env_var\(\s*['"](\w+)""")


class Project:
    """It reads each thing once, so make a new one to see later edits."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @cached_property
    def settings(self) -> dict[str, Any]:
        """dbt_project.yml, or the template for it while the folder has none."""
        return self.read_yaml("dbt_project.yml", fallback=TEMPLATES)

    @property
    def is_starloom_itself(self) -> bool:
        return self.settings.get("name") == "starloom"

    @property
    def has_the_dispatch(self) -> bool:
        """Whether dbt takes Starloom's merge and schemas in place of its own."""
        return any("starloom" in entry.get("search_order", []) for entry in self.settings.get("dispatch", []))

    @property
    def targets(self) -> dict[str, dict[str, Any]]:
        """The outputs of profiles.yml, not yet rendered."""
        try:
            return dict(self.read_yaml("profiles.yml", fallback=BUILT_IN_PROJECT)[self.settings["profile"]]["outputs"])
        except (KeyError, TypeError):
            raise SettingError("no_profile") from None

    @property
    def packages_folder(self) -> Path:
        return self.folder / str(self.settings.get("packages-install-path", "dbt_packages"))

    @cached_property
    def with_packages(self) -> list["Project"]:
        """This project and its installed packages, other than Starloom's. All of them are the user's."""
        folders = sorted(path.parent for path in self.packages_folder.glob("*/dbt_project.yml"))
        return [self, *(Project(folder) for folder in folders if folder.name != "starloom")]

    def folders(self, kind: str) -> list[Path]:
        """Where it keeps one kind of resource, such as its models."""
        default = "analyses" if kind == "analysis" else f"{kind}s"
        return [self.folder / path for path in self.settings.get(f"{kind}-paths", [default]) if path != GENERATED]

    def files(self, *kinds: str) -> list[Path]:
        """The files that dbt reads for those kinds of resource, or for all."""
        folders = (folder for kind in kinds or RESOURCE_KINDS for folder in self.folders(kind))
        paths = (Path(parent, name) for folder in folders for parent, _, names in os.walk(folder) for name in names)
        return sorted({path for path in paths if path.suffix.lower() in DBT_SUFFIXES and path.is_file()})

    @cached_property
    def model_names(self) -> list[str]:
        return [path.stem for path in self.files("model") if path.suffix in (".sql", ".py")]

    @cached_property
    def contents(self) -> dict[Path, str]:
        """The text of dbt_project.yml and of each file that dbt reads, by its path inside the project."""
        paths = [self.folder / "dbt_project.yml", *self.files()]
        return {path.relative_to(self.folder): path.read_text("utf-8") for path in paths}

    def texts(self) -> list[str]:
        """The text of each of its files that can call ref() or source()."""
        paths = [*self.folder.glob("dbt_project.yml"), *self.files(*RESOURCE_KINDS, "analysis")]
        return [path.read_text("utf-8", "replace") for path in paths if path.suffix not in (".csv", ".md")]

    @cached_property
    def sources(self) -> dict[str, Source]:
        """Its sources that have `loader: starloom`, those of its packages too."""
        return read_sources(path for project in self.with_packages for path in project.files("model"))

    @property
    def source_names(self) -> set[str]:
        """The names of all its dbt sources, whatever loads them, and those of its packages."""
        return {str(entry.get("name")) for project in self.with_packages for entry in project.declared("sources")}

    def declared(self, section: str) -> list[dict[str, Any]]:
        """The entries that its YAML files list under a top-level key, such as sources."""
        listed = (entry for content in self._properties for entry in content.get(section) or [])
        return [entry for entry in listed if isinstance(entry, dict)]

    @cached_property
    def _properties(self) -> list[dict[str, Any]]:
        paths = (path for path in self.files("model", "snapshot") if path.suffix in (".yml", ".yaml"))
        return [self.read_yaml(str(path.relative_to(self.folder))) for path in paths]

    def digest(self) -> str:
        """A digest of its files and its packages', and of the environment variables that they name."""
        digest = hashlib.sha256()
        packages = sorted(path.parent for path in self.packages_folder.glob("*/dbt_project.yml"))
        for project in (self, *map(Project, packages)):
            settings = [path for name in SETTINGS_FILES if (path := project.folder / name).exists()]
            for path in [*settings, *project.files()]:
                content = path.read_bytes()
                # The variables of a profile say where the warehouse is, and hold its password.
                names = [] if path.name == "profiles.yml" else ENV_VAR.findall(content)
                values = [os.environ.get(name.decode()) for name in names]
                place = str(path).removeprefix(str(self.folder))
                digest.update(f"{place} {len(content)} {values}".encode() + content)
        return digest.hexdigest()

    def read_yaml(self, name: str, fallback: Path | None = None) -> dict[str, Any]:
        path = self.folder / name
        try:
            content = (fallback / name if fallback and not path.exists() else path).read_bytes()
            return dict(yaml.load(content, yaml.CSafeLoader) or {})
        except (yaml.YAMLError, TypeError, ValueError) as error:
            answer = getattr(error, "problem", None) or Message("yaml_without_keys")
            raise SettingError("invalid_project_yaml", name=name, answer=answer) from None


@cache
def starloom_project() -> Project:
    """Starloom's own dbt project."""
    return Project(BUILT_IN_PROJECT)
