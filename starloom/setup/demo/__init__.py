"""A made-up business. Its generators are seeded, take a size, and can fill MariaDB for tests and benchmarks.

A domain's share of it is in domains/DOMAIN/demo, and has no Python. The folder files/ has sources that are copied as
they are. demo.yml has these keys, of which only the first is required:

position            its place among the domains
generated           the sources that SQL scripts write, by file name. generate.py has the keys, and macros.sql the tools
before_first_run    the sources to `load`, and `then` the SQLite script that changes each database
headlines           the figures that the demo prints
commands            what it suggests to try next
"""

import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import yaml

from loaders.errors import SettingError
from starloom import BUILT_IN_PROJECT
from starloom.common import domains
from starloom.setup.demo.generate import Generator, scratch_database
from starloom.warehouse.targets import open_warehouse
from starloom.workspace.config import FILE_NAME, read_config
from starloom.workspace.folder import Workspace

SOURCES_FOLDER = "demo"


def _demos() -> dict[Path, Any]:
    """Each domain's demo.yml by its folder, in order."""
    files = domains.FOLDER.glob("*/demo/demo.yml")
    demos = {file.parent: yaml.load(file.read_bytes(), yaml.CSafeLoader) for file in files}
    return dict(sorted(demos.items(), key=lambda item: item[1]["position"]))


def generators() -> dict[str, Generator]:
    """By the name of the file that each writes."""
    return {
        file: Generator(folder, file, **entry)
        for folder, demo in _demos().items()
        for file, entry in demo.get("generated", {}).items()
    }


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
    for demo in _demos():
        # Not copytree, which would copy the modes of a read-only installation.
        for file in (demo / "files").rglob("*.*"):
            (copy := sources / file.relative_to(demo / "files")).parent.mkdir(exist_ok=True)
            shutil.copyfile(file, copy)
    with scratch_database() as db:
        for name, generator in generators().items():
            generator.write(db, orders // generator.orders_per_record, sources / name)


def before_first_run(folder: Path, load: Callable[[list[str]], object]) -> None:
    """Lets a domain load its sources and then change them, so that the first run has a history to show."""
    for scripts, demo in _demos().items():
        if step := demo.get("before_first_run"):
            load(step["load"])
            for database, script in step["then"].items():
                with closing(sqlite3.connect(folder / SOURCES_FOLDER / database)) as db:
                    db.executescript((scripts / script).read_text("utf-8"))


def headlines(folder: Path) -> list[tuple[str, int]]:
    queries = {name: query for demo in _demos().values() for name, query in demo.get("headlines", {}).items()}
    tables = {f"marts.{query.split()[-1]}" for query in queries.values()}
    with open_warehouse(Workspace(folder)).reading_built_in(tables) as db:
        return [(name, round(db.execute(f"select {query}").fetchall()[0][0])) for name, query in queries.items()]


def suggested_commands() -> list[str]:
    return [command for demo in _demos().values() for command in demo.get("commands", [])]
