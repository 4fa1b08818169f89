"""A made-up business. Its generators are seeded, take a size, and can fill MariaDB for tests and benchmarks.

A domain's share of it is in domains/DOMAIN/demo, and only the first of these is required:

demo.yml      its `position` among the domains, the `headlines` and `commands` that the demo prints, and its own data
files/        sources that are copied as they are
__init__.py   `write(folder, size)` generates its other sources, and `before_first_run(folder, load)` may change them
"""

import shutil
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from loaders.errors import SettingError
from starloom import BUILT_IN_PROJECT
from starloom.common import domains
from starloom.warehouse.built_in import reading_built_in
from starloom.warehouse.targets import open_warehouse
from starloom.workspace.config import FILE_NAME, read_config
from starloom.workspace.folder import Workspace

SOURCES_FOLDER = "demo"


@cache
def demo_data(folder: Path) -> Any:
    return yaml.load((folder / "demo.yml").read_bytes(), yaml.CSafeLoader)


def _demo_folders() -> list[Path]:
    folders = (path.parent for path in domains.FOLDER.glob("*/demo/demo.yml"))
    return sorted(folders, key=lambda folder: demo_data(folder)["position"])


def write_demo(folder: Path, orders: int = 4000) -> None:
    """`orders` is the size of the busiest source. The others are in proportion."""
    sources = folder / SOURCES_FOLDER
    if (folder / FILE_NAME).exists():
        if read_config(folder).sources != read_config(BUILT_IN_PROJECT).sources:
            raise SettingError("demo_in_own_workspace", path=folder / FILE_NAME)
    elif sources.exists() or (folder / "warehouse.duckdb").exists():
        raise SettingError("demo_would_overwrite", folder=folder.resolve())
    else:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / FILE_NAME).write_text((BUILT_IN_PROJECT / FILE_NAME).read_text())

    sources.mkdir(exist_ok=True)
    for demo in _demo_folders():
        # Not copytree, which would copy the modes of a read-only installation.
        for file in (demo / "files").rglob("*.*"):
            (copy := sources / file.relative_to(demo / "files")).parent.mkdir(exist_ok=True)
            shutil.copyfile(file, copy)
        if module := domains.domain_modules("demo").get(demo.parent.name):
            module.write(sources, orders)


def before_first_run(folder: Path, load: Callable[[list[str]], object]) -> None:
    """Lets a domain load its sources and then change them, so that the first run has a history to show."""
    for module in domains.domain_modules("demo").values():
        if hasattr(module, "before_first_run"):
            module.before_first_run(folder / SOURCES_FOLDER, load)


def headlines(folder: Path) -> list[tuple[str, int]]:
    queries = {name: query for demo in _demo_folders() for name, query in demo_data(demo).get("headlines", {}).items()}
    tables = {f"marts.{query.split()[-1]}" for query in queries.values()}
    with reading_built_in(open_warehouse(Workspace(folder)), tables) as db:
        return [(name, round(db.execute(f"select {query}").fetchall()[0][0])) for name, query in queries.items()]


def suggested_commands() -> list[str]:
    return [command for demo in _demo_folders() for command in demo_data(demo).get("commands", [])]
