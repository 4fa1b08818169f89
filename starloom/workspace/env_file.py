"""The workspace's .env. Its variables join those of the real environment, which win."""

import os
import threading
from pathlib import Path

from dotenv import dotenv_values, set_key, unset_key

from loaders.errors import SettingError

FILE_NAME = ".env"
_from_the_file: dict[str, str] = {}
"""The variables that the last read set. `starloom serve` reads the file again when it changes."""
_lock = threading.Lock()


def load(folder: Path) -> None:
    with _lock:
        wanted = _read(folder / FILE_NAME)
        for name, value in list(_from_the_file.items()):
            if wanted.get(name) != value and os.environ.get(name) == _from_the_file.pop(name):
                del os.environ[name]
        for name, value in wanted.items():
            if not os.environ.get(name):
                os.environ[name] = _from_the_file[name] = value


def real_environment() -> dict[str, str]:
    """The environment without what the file has added to it."""
    with _lock:
        return {name: value for name, value in os.environ.items() if name not in _from_the_file}


def store(folder: Path, name: str, value: str) -> None:
    """Writes a variable into the file, which is then for its owner alone."""
    path = (folder / FILE_NAME).resolve()
    path.touch(0o600)
    path.chmod(0o600)
    set_key(path, name, value)
    load(folder)


def forget(folder: Path, name: str) -> None:
    """Takes a variable out of the file, if it is there."""
    if name in _read(path := (folder / FILE_NAME).resolve()):
        unset_key(path, name)
        load(folder)


def _read(path: Path) -> dict[str, str]:
    if not path.is_file():
        return {}
    try:
        # Without interpolation, a password that holds ${...} stays as it was typed.
        values = dotenv_values(path, interpolate=False, encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise SettingError("not_utf8", file=FILE_NAME) from None
    return {name: value for name, value in values.items() if value}
