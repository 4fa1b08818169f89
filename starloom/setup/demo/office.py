"""Temporary: these names have moved to the domains."""

import shutil
from pathlib import Path

from starloom.common.domains import FOLDER


def write_statements(folder: Path) -> None:
    shutil.copytree(FOLDER / "bank/demo/files/statements", folder, dirs_exist_ok=True)
