"""Kills a command at a named point."""

import signal

SCRIPT = """
import os, pkgutil, signal, sys

moment, place = sys.argv[1:3]
owner, _, name = place.rpartition(".")
function = getattr(owner := pkgutil.resolve_name(owner), name)

def fatal(*arguments, **options):
    if moment == "after":
        function(*arguments, **options)
    os.kill(os.getpid(), signal.SIGKILL)

setattr(owner, name, fatal)
del sys.argv[1:3]
pkgutil.resolve_name("starloom.cli:main")()
"""


def killed_at(ws, moment, function, *command):
    """Runs a command of starloom, which gets SIGKILL "before" or "after" the first call of that function."""
    ws.call("-c", SCRIPT, moment, function, *command, program="python", expect=-signal.SIGKILL)
