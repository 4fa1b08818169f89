"""Binlog capture under `starloom serve`: latency, a backlog, and memory."""

import os
import threading
import time
from contextlib import closing
from pathlib import Path
from statistics import quantiles

from support.mariadb import Database, MariaDB
from support.processes import wait_for
from support.server import serving
from support.workspace import Driver

from benchmarks.measuring import medians, show, starloom, workspace

PER_SECOND, SECONDS = 100, 60
CYCLES = int(os.environ.get("CYCLES", 1000))
BACKLOG = 1_000_000


def measure(server: MariaDB, folder: Path) -> None:
    _backlog(server, folder)
    home, factory = folder / "live", _factory(server)
    workspace(home, sources=_sources(factory), exports=[{"model": "fct_production", "path": "out.csv"}])
    with serving(Driver(home)) as client:
        wait_for((home / "out.csv").exists)
        _latency(factory, home / "out.csv")
        _memory(factory, home / "out.csv", client.process.pid)


def _factory(server: MariaDB) -> Database:
    server.root.sql("drop schema if exists factory; create schema factory")
    factory = Database(server.port, "factory")
    factory.sql("create table SweetProductionTable (name varchar(20), amount double(10,2))")
    return factory


def _sources(factory: Database) -> dict[str, object]:
    return {"production": {"url": factory.url("replica"), "changes": "binlog"}}


def _backlog(server: MariaDB, folder: Path) -> None:
    backlog, first = [], []
    for repeat in range(3):
        factory = _factory(server)
        behind, new = (workspace(folder / f"{name}{repeat}", sources=_sources(factory)) for name in ("behind", "new"))
        factory.sql("insert into SweetProductionTable values ('toffee', 1)")
        starloom(server, behind, "load")
        factory.sql(
            f"insert into SweetProductionTable select concat('sweet', seq mod 50), seq / 100 from seq_1_to_{BACKLOG}"
        )
        backlog.append(starloom(server, behind, "load"))
        first.append(starloom(server, new, "load"))
    walls = medians(first).wall, medians(backlog).wall
    show(
        f"A backlog of {BACKLOG:,} row events, median of 3.",
        ("first load, s", "backlog, s", "ratio"),
        [(*walls, walls[1] / walls[0])],
    )


def _exported(path: Path) -> int:
    return path.read_bytes().count(b"\n") - 1


def _latency(factory: Database, export: Path) -> None:
    """The export is written after the publish, so its time covers both."""
    committed: list[float] = []

    def produce() -> None:
        with closing(factory.connect()) as connection, connection.cursor() as cursor:
            started = time.perf_counter()
            for number in range(PER_SECOND * SECONDS):
                time.sleep(max(0, started + number / PER_SECOND - time.perf_counter()))
                cursor.execute(f"insert into SweetProductionTable values ('fudge', {number})")
                committed.append(time.perf_counter())

    threading.Thread(target=produce).start()
    arrived: list[float] = []
    deadline = time.perf_counter() + 3 * SECONDS
    while len(arrived) < PER_SECOND * SECONDS:
        time.sleep(0.02)
        arrived += [time.perf_counter()] * (_exported(export) - len(arrived))
        assert time.perf_counter() < deadline, "rows are missing"
    delays = [there - here for here, there in zip(committed, arrived, strict=True)]
    percentiles = quantiles(delays, n=100)
    title = f"Commit to mart and CSV, at {PER_SECOND} transactions a second for {SECONDS} s."
    show(title, ("p50, s", "p95, s", "most, s"), [(percentiles[49], percentiles[94], max(delays))])


def _memory(factory: Database, export: Path, pid: int) -> None:
    def resident_mb() -> int:
        children = " ".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")).split()
        pages = sum(int(Path(f"/proc/{each}/statm").read_text().split()[1]) for each in (pid, *children))
        return pages * os.sysconf("SC_PAGE_SIZE") // 2**20

    samples, before = {}, _exported(export)
    for cycle in range(1, CYCLES + 1):
        factory.sql("insert into SweetProductionTable values ('toffee', 1)")
        wait_for(lambda cycle=cycle: _exported(export) == before + cycle)
        if cycle % (CYCLES // 5) == 0 or cycle == 1:
            samples[f"cycle {cycle}"] = resident_mb()
    show("Memory of the server and its worker, MB.", list(samples), [list(samples.values())])
