"""The command. A subcommand imports DuckDB, dbt or the server when it runs, to keep the start short."""

import gc
import io
import os
import sys
import threading
from typing import Annotated

import typer

from loaders.errors import FaultError
from starloom.cli import read_commands, run_commands, setup_commands
from starloom.cli.terminal import complain
from starloom.common.domains import domain_modules
from starloom.common.errors import explain
from starloom.common.memory import collect_garbage_less_often

INTERRUPTED = 130

app = typer.Typer(
    help="A dbt warehouse for your databases, backups and spreadsheets. Commands act on the current folder.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    # Its tracebacks can show local variables, and so passwords.
    pretty_exceptions_enable=False,
)
for group in (setup_commands, run_commands, read_commands, *domain_modules("commands").values()):
    app.add_typer(group.app)


@app.callback(invoke_without_command=True)
def _options(version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False) -> None:
    """The options that come before a command."""
    if version:
        from importlib import metadata

        print(f"starloom {metadata.version('starloom')}")
        raise typer.Exit


def main() -> None:
    collect_garbage_less_often()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        code = app(standalone_mode=False)
        if code == INTERRUPTED:
            raise KeyboardInterrupt
    except BaseException as error:
        code = _explain(error)
        if isinstance(error, KeyboardInterrupt) and any(each.name.startswith("load") for each in threading.enumerate()):
            # A loader can be waiting for a silent server. What it has not committed is safe to drop.
            os._exit(code)
    # This spares the interpreter a last collection of all that dbt and SQLAlchemy have made.
    gc.freeze()
    sys.exit(code)


def _explain(error: BaseException) -> int:
    """Prints a failure, and returns its exit code. A fault of ours is raised again, with its traceback."""
    if hasattr(error, "show") and hasattr(error, "exit_code"):
        error.show()
        return int(error.exit_code)
    if isinstance(error, BrokenPipeError):
        return 0
    if not (message := explain(error)):
        raise error
    complain(message)
    return error.exit_code if isinstance(error, FaultError) else 1
