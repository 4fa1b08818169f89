"""The dbt project in a workspace: the user's own files, with Starloom's models as a package beside them."""

import hashlib
import os
import re
import shutil
from collections.abc import Iterable
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import yaml

from loaders.catalog import Source
from loaders.errors import SettingError
from starloom.common.atomic import replacing

HERE = Path(__file__).parent
TEMPLATES = HERE / "templates"
# A wheel has the dbt files inside it. A checkout has them at its root.
PACKAGE = HERE.parent / "dbt_package" if (HERE.parent / "dbt_package").is_dir() else HERE.parents[1]
PACKAGE_FOLDERS = ("macros", "models", "seeds", "tests/dbt")
DBT_SUFFIXES = {".sql", ".yml", ".yaml", ".csv", ".md", ".py"}
DEFAULT_PATHS = {"model": "models", "macro": "macros", "seed": "seeds", "test": "tests", "snapshot": "snapshots"}


class Project:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.installed = folder / "dbt_packages" / "starloom"

    @cached_property
    def settings(self) -> dict[str, Any]:
        return self._yaml("dbt_project.yml", TEMPLATES)

    @property
    def is_starloom_itself(self) -> bool:
        return self.settings.get("name") == "starloom"

    @property
    def model_folders(self) -> list[Path]:
        return ([] if self.is_starloom_itself else [PACKAGE / "models"]) + self._paths("model")

    @property
    def own_models(self) -> Path:
        return self._paths("model")[0]

    @cached_property
    def model_names(self) -> list[str]:
        return [path.stem for path in _files(self.model_folders) if path.suffix in (".sql", ".py")]

    @property
    def seed_files(self) -> list[Path]:
        return sorted(((self.folder if self.is_starloom_itself else PACKAGE) / "seeds").glob("*.csv"))

    @property
    def targets(self) -> dict[str, dict[str, Any]]:
        try:
            return dict(self._yaml("profiles.yml", PACKAGE)[self.settings["profile"]]["outputs"])
        except (KeyError, TypeError):
            raise SettingError("profiles.yml lacks the profile that dbt_project.yml names.") from None

    def prepare(self, catalog: dict[str, Source], domains: set[str]) -> None:
        if self.is_starloom_itself:
            return
        if not any("starloom" in entry.get("search_order", []) for entry in self.settings.get("dispatch", [])):
            raise SettingError(
                f"This folder's dbt_project.yml does not use Starloom's merge. Add what {TEMPLATES / 'dbt_project.yml'}"
                " has under dispatch: and models:, or start in an empty folder."
            )
        self.write_if_missing("dbt_project.yml", (TEMPLATES / "dbt_project.yml").read_text())
        self.write_if_missing("profiles.yml", (PACKAGE / "profiles.yml").read_text())
        self.write_if_missing(".gitignore", (TEMPLATES / "gitignore").read_text())
        idle = [source for source in catalog.values() if source.domain and source.domain not in domains]
        self._install({name for source in idle for name in (source.name, source.domain or "")})

    def write_if_missing(self, name: str, content: str) -> None:
        if not (path := self.folder / name).exists():
            with replacing(path) as draft:
                draft.write_text(content)
            path.chmod(0o644)

    def digest(self) -> str:
        """Of all that decides what dbt builds from raw: the project's files, and the variables that they read."""
        folders = [path for kind in DEFAULT_PATHS for path in self._paths(kind)] + [self.installed.parent]
        digest = hashlib.sha256((self.folder / "profiles.yml").read_bytes())
        for path in [self.folder / "dbt_project.yml", *_files(folders)]:
            content = path.read_bytes()
            variables = [os.environ.get(name.decode()) for name in re.findall(rb"env_var\(\s*['\"](\w+)", content)]
            digest.update(f"{path.relative_to(self.folder)} {len(content)} {variables}".encode() + content)
        return digest.hexdigest()

    def _install(self, idle_folders: set[str]) -> None:
        """`starloom run` does not build a domain that is not in use, so its tests are left out of the copy."""
        wanted = {Path("dbt_project.yml"): (PACKAGE / "dbt_project.yml").read_bytes()}
        for path in _files(PACKAGE / folder for folder in PACKAGE_FOLDERS):
            name = path.relative_to(PACKAGE)
            holds_tests = name.parts[0] == "tests" or (name.suffix == ".yml" and not name.stem.endswith("__sources"))
            if not (holds_tests and name.parent.name in idle_folders):
                wanted[name] = path.read_bytes()
        # Such a domain also gives up any name, such as dim_customers, that a model or seed of the user has.
        own = {path.stem for path in _files(self._paths("model") + self._paths("seed")) if path.suffix != ".yml"}
        for taken in own & {name.stem for name in wanted if name.parent.name in idle_folders}:
            rename = partial(re.compile(rf"\b{taken}\b").sub, f"starloom_{taken}")
            wanted = {Path(rename(str(name))): rename(content.decode()).encode() for name, content in wanted.items()}
        if wanted != {path.relative_to(self.installed): path.read_bytes() for path in _files([self.installed])}:
            shutil.rmtree(self.installed, ignore_errors=True)
            for name, content in wanted.items():
                (self.installed / name).parent.mkdir(parents=True, exist_ok=True)
                (self.installed / name).write_bytes(content)

    def _paths(self, kind: str) -> list[Path]:
        return [self.folder / path for path in self.settings.get(f"{kind}-paths", [DEFAULT_PATHS[kind]])]

    def _yaml(self, name: str, otherwise_in: Path) -> dict[str, Any]:
        path = self.folder / name if (self.folder / name).exists() else otherwise_in / name
        try:
            return dict(yaml.load(path.read_bytes(), yaml.CSafeLoader))
        except (yaml.YAMLError, TypeError, ValueError) as error:
            raise SettingError(f"{name} is not valid YAML: {getattr(error, 'problem', 'it has no keys')}.") from None


def _files(folders: Iterable[Path]) -> list[Path]:
    return sorted(path for folder in folders for path in folder.rglob("*.*") if path.suffix in DBT_SUFFIXES)
