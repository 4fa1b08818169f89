"""A private PostgreSQL on loopback."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from support.processes import free_port, program


@contextmanager
def running_postgres():
    """Gives the URL of its empty database."""
    binaries = Path(program("initdb", *Path("/usr/lib/postgresql").glob("*/bin"))).resolve().parent
    # It refuses to run as root.
    user, port = {"user": "nobody"} if os.geteuid() == 0 else {}, free_port()
    with tempfile.TemporaryDirectory() as home:
        if user:
            shutil.chown(home, "nobody")

        def call(name, *arguments):
            subprocess.run(
                [binaries / name, "-D", f"{home}/data", *arguments],
                cwd=home,
                check=True,
                stdout=subprocess.DEVNULL,
                **user,
            )

        call("initdb", "--username=owner", "--auth=trust", "--encoding=UTF8", "--no-sync")
        options = f"-h 127.0.0.1 -p {port} -k {home} -F -c timezone=Asia/Kolkata"
        call("pg_ctl", "start", "--wait", "--log", f"{home}/log", "-o", options)
        try:
            yield f"postgresql://owner@127.0.0.1:{port}/postgres"
        finally:
            call("pg_ctl", "stop", "--mode=immediate")
