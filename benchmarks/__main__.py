import os
import platform
import shutil
import sys
from importlib import import_module

from support.mariadb import running_mariadb

from benchmarks.measuring import FOLDER

BENCHMARKS = {
    "small": "against_release.compare_small",
    "large": "against_release.compare",
    "largest": "against_release.compare_at_ten_times_the_size",
    "mysql-first": "against_release.compare_on_mysql",
    "interfaces": "interfaces.compare",
    "load": "against_copy.compare",
    "dlt": "against_dlt.compare",
    "backup": "against_restore.compare",
    "backup-scale": "against_restore.compare_at_ten_times_the_size",
    "files": "against_pandas.compare",
    "formats": "against_pandas.compare_other_formats",
    "run": "whole_run.on_duckdb",
    "scale": "whole_run.at_ten_times_the_size",
    "shops": "several_shops.compare",
    "report": "report.compare",
    "export": "exporting.measure",
    "binlog": "capture.measure",
    "mysql": "whole_run.on_mysql",
    "trino": "whole_run.on_trino",
}
SERVER = (
    "--innodb-buffer-pool-size=6G",
    "--innodb-log-file-size=1G",
    "--log-bin=bin",
    "--binlog-format=ROW",
    "--server-id=1",
)


def main(names: list[str]) -> None:
    if not names or set(names) - set(BENCHMARKS):
        sys.exit(f"Choose from: {' '.join(BENCHMARKS)}")
    # Without bytecode, either tool would compile its source on every start.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    (FOLDER / "mariadb").mkdir(parents=True, exist_ok=True)
    with running_mariadb(FOLDER / "mariadb", *SERVER) as server:
        for name in names:
            shutil.rmtree(folder := FOLDER / "workspaces" / name, ignore_errors=True)
            folder.mkdir(parents=True)
            module, function = BENCHMARKS[name].split(".")
            getattr(import_module(f"benchmarks.{module}"), function)(server, folder)
        server.root.sql("reset master; shutdown")
        server.process.wait()


if __name__ == "__main__":
    main(sys.argv[1:])
