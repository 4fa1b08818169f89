"""Processes that start warm. A new interpreter needs 5 s before dbt does any work, and a fork of a ready one 0.1 s.

    test ── client (warm_client.py) ── socket ── server ── supervisor ── the command

The command gets the client's arguments, folder, environment and open files. The supervisor kills it if the client is
killed, and otherwise tells the client how it ended. The server starts when it is first needed.
"""

import atexit
import gc
import logging
import marshal
import multiprocessing
import os
import runpy
import select
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, chdir, suppress
from functools import cache
from importlib import import_module
from pathlib import Path

from support import dbt_caches
from support.processes import wait_for

CLIENTS_DESCRIPTORS = range(3, 256)
"""The server keeps these numbers free of its own files, so that a command can have the client's under them."""
PRELOADED = (
    *("starloom.run.verify", "starloom.server", "starloom.setup.add", "starloom.outputs.report"),
    *("loaders.databases.mysql.reader", "typer", "rich.table", "rich.status", "uvicorn"),
)
"""Not starloom.cli, which looks at its terminal as it is imported."""
servers = ExitStack()
"""Leaving this ends the server."""


def suits(environment):
    """Whether a warm process can have that environment. The interpreter reads its own variables only as it starts."""
    is_ours = all(value == os.environ.get(name) for name, value in environment.items() if name.startswith("PYTHON"))
    return is_ours and dbt_caches.folder and sys.platform == "linux"


class Process:
    """A Python script, or `python -c`, with the interface of a Popen. Its id is the command's, and not the client's."""

    def __init__(self, command, **options):
        self._client = subprocess.Popen([_client(), *command[command[0].name == "python" :]], **options)

    def __getattr__(self, name):
        return getattr(self._client, name)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._client.__exit__(*error)

    @property
    def pid(self):
        """Raises FileNotFoundError once the command has ended."""
        link = _client().with_name(str(self._client.pid))
        wait_for(lambda: link.is_symlink() or self.poll() is not None)
        return int(link.readlink().name)

    def send_signal(self, number):
        with suppress(FileNotFoundError, ProcessLookupError):
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


@cache
def _client():
    """Starts the server, and gives the path of its client."""
    home = Path(servers.enter_context(tempfile.TemporaryDirectory()))
    client = home / "python"
    client.write_text(f"#!{sys.executable} -IS\n{Path(__file__).with_name('warm_client.py').read_text()}")
    client.chmod(0o755)
    command = [sys.executable, "-m", "support.warm", client, dbt_caches.folder]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("STARLOOM_")}
    with (home / "log").open("w") as log:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": log}
        server = subprocess.Popen(command, cwd=Path(__file__).parents[1], env=environment, **pipes)
    assert servers.enter_context(server).stdout.readline() == b"ready\n", (home / "log").read_text()
    return client


def _warm_up(home):
    """Does one small run, since much of dbt is made only when it is first used."""
    _extract_in_forks()
    from starloom.common.memory import collect_garbage_less_often
    from starloom.transform import dbt
    from support.workspace import Driver

    collect_garbage_less_often()
    for module in PRELOADED:
        import_module(module)
    ws = Driver(home / "workspace", sources={"payroll": {"path": "pay.csv"}})
    ws.write("pay.csv", "employee_id,first_name,last_name,salary,bonus\n1,A,B,1000,\n")
    ws.write("models/own.sql", "select 1 as n")
    ws.run()
    dbt._last_parse.clear()
    # The import of dbt adds one, which the process of `starloom serve` would not have.
    logging.root.handlers.clear()
    gc.collect()
    gc.freeze()
    assert threading.active_count() == 1


def _extract_in_forks():
    """dbt_extractor starts a pool of threads on first use. A fork lacks them, and would wait for them for ever.

    So the server never calls it. It has a fork of its own do so, before dbt imports the function by name.
    """
    import dbt_extractor

    extract, server = dbt_extractor.py_extract_from_source, os.getpid()

    def extract_in_a_fork(source):
        if os.getpid() != server:
            return extract(source)
        answer, its_end = multiprocessing.Pipe()
        if not (fork := os.fork()):
            try:
                its_end.send(extract(source))
            finally:
                os._exit(0)
        its_end.close()
        try:
            return answer.recv()
        except EOFError:
            raise dbt_extractor.ExtractionError from None
        finally:
            os.waitpid(fork, 0)

    assert "dbt" not in sys.modules
    dbt_extractor.py_extract_from_source = extract_in_a_fork


def _serve(home):
    """Forks a supervisor for each client, until the test's process closes this one's input. Returns in a command."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGCHLD, _reap)
    with socket.socket(socket.AF_UNIX) as listener:
        with chdir(home):
            listener.bind("socket")
        listener.listen()
        print("ready", flush=True)
        while listener in select.select([listener, sys.stdin], [], [])[0]:
            connection = listener.accept()[0]
            if not os.fork():
                listener.close()
                return _supervise(connection, home)
            connection.close()
    return _exit(0)


def _reap(*_):
    """Waits for the supervisors that have ended, so that `time` counts the work of their commands."""
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def _supervise(connection, home):
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    received = socket.recv_fds(connection, 1, 253)[1]
    with connection.makefile("rb", buffering=0) as stream:
        client, *request = marshal.load(stream)
    if not (command := os.fork()):
        connection.close()
        return received, *request
    for number in received:
        os.close(number)
    (link := home / str(client)).symlink_to(str(command))
    if connection in select.select([connection, os.pidfd_open(command)], [], [])[0]:
        os.kill(command, signal.SIGKILL)
    with suppress(OSError):
        connection.send(str(os.waitstatus_to_exitcode(os.waitpid(command, 0)[1])).encode())
    link.unlink()
    os._exit(0)


def _take_over(received, numbers, folder, environment, arguments):
    """Makes this process what the client's would have been, had it been Python."""
    os.closerange(0, CLIENTS_DESCRIPTORS.stop)
    for number, wanted in zip(received, numbers, strict=True):
        os.dup2(number, wanted)
        os.close(number)
    sys.stdin, sys.stdout = open(0, closefd=False), open(1, "w", closefd=False)  # noqa: SIM115
    sys.stderr = open(2, "w", buffering=1, errors="backslashreplace", closefd=False)  # noqa: SIM115
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    time.tzset()
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.argv = arguments


def _run(arguments):
    """Runs a script, or what follows -c, and gives its exit code."""
    try:
        if arguments[0].startswith("-"):
            code, *sys.argv[1:] = arguments[arguments.index("-c") + 1 :]
            exec(code, {"__name__": "__main__"})
        else:
            runpy.run_path(arguments[0], run_name="__main__")
    except SystemExit as end:
        if isinstance(end.code, str):
            print(end.code, file=sys.stderr)
        return 1 if isinstance(end.code, str) else end.code or 0
    except BaseException:
        sys.excepthook(*sys.exc_info())
        return 1
    return 0


def _exit(code):
    """Ends as Python does, but without taking every module apart."""
    threading._shutdown()
    atexit._run_exitfuncs()
    with suppress(OSError, ValueError):
        sys.stdout.flush()
    os._exit(code)


if __name__ == "__main__":
    client, dbt_caches.folder = map(Path, sys.argv[1:])
    for number in CLIENTS_DESCRIPTORS:
        os.dup2(0, number)
    _warm_up(client.parent)
    # The worker of `starloom serve` then starts warm too.
    multiprocessing.set_executable(client)
    _take_over(*_serve(client.parent))
    _exit(_run(list(sys.argv)))
