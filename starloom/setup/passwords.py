"""Keeps what is typed into the console as a secret in .env, under a variable that starloom.yml can name."""

import os
import re
from pathlib import Path

from starloom.setup.add.names import claim_unique
from starloom.workspace import env_file
from starloom.workspace.config import FILE_NAME, VARIABLE


def store(folder: Path, owner: str, secret: str) -> str:
    """Stores a secret of a source or of `notify`, and returns its ${VARIABLE}.

    The variable is always one that nothing uses, so no address ever gets a password that was meant for another.
    """
    name = claim_unique(f"{owner.upper()}_PASSWORD", {*os.environ, *_in_use(folder)})
    env_file.store(folder, name, secret)
    return f"${{{name}}}"


def forget(folder: Path, owner: str, address: str) -> None:
    """Deletes the secrets that were stored for an address, unless starloom.yml still names them."""
    for name in set(VARIABLE.findall(address)) - _in_use(folder):
        if re.fullmatch(rf"{re.escape(owner.upper())}_PASSWORD(_\d+)?", name):
            env_file.forget(folder, name)


def _in_use(folder: Path) -> set[str]:
    return set(VARIABLE.findall((folder / FILE_NAME).read_text("utf-8", errors="replace")))
