"""Times whole processes, and prints tables."""

import os
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

import yaml
from support.mariadb import MariaDB
from support.workspace import BIN, ROOT

FOLDER = ROOT / ".bench"
CURRENT, RELEASE = BIN / "starloom", FOLDER / "release/.venv/bin/starloom"
"""This checkout's command, and that of release 0.2.0, which the Makefile installs."""
REPEATS = int(os.environ.get("REPEATS", 5))
# From a small process, since a child's peak memory starts at what its parent held.
LAUNCHER = """
import os, subprocess, sys, time
started = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Cost(NamedTuple):
    wall: float
    client_cpu: float
    server_cpu: float
    peak_mb: float

    def __str__(self) -> str:
        return f"{self.wall:.2f} | {self.client_cpu:.2f} | {self.server_cpu:.2f} | {self.peak_mb:.0f}"


COSTS = ("wall, s", "client CPU, s", "server CPU, s", "peak MB")


def measure(server: MariaDB, folder: Path, *command: str | Path) -> Cost:
    def server_cpu() -> float:
        fields = Path(f"/proc/{server.process.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    before = server_cpu()
    done = subprocess.run([sys.executable, "-c", LAUNCHER, *command], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    wall, client_cpu, peak_mb = map(float, done.stdout.split())
    return Cost(wall, client_cpu, server_cpu() - before, peak_mb)


def starloom(server: MariaDB, folder: Path, command: str) -> Cost:
    return measure(server, folder, CURRENT, command)


def workspace(folder: Path, **config: object) -> Path:
    folder.mkdir(exist_ok=True)
    (folder / "starloom.yml").write_text(yaml.safe_dump(config))
    return folder


def medians(costs: Iterable[Cost]) -> Cost:
    return Cost(*map(median, zip(*costs, strict=True)))


def show(title: str, headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n{title}\n")
    for row in (headers, ["---"] * len(headers), *rows):
        print("|", " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row), "|", flush=True)
