"""`starloom init`: starts a workspace."""

from pathlib import Path

from starloom.workspace.config import FILE_NAME
from starloom.workspace.folder import Workspace, write_if_missing
from starloom.workspace.project import TEMPLATES


def initialise(folder: Path) -> list[str]:
    """Writes the files that the folder lacks, and returns their names. Those that exist stay as they are."""
    folder.mkdir(parents=True, exist_ok=True)
    before = {path.name for path in folder.iterdir()}
    write_if_missing(folder / FILE_NAME, TEMPLATES / FILE_NAME)
    Workspace(folder).prepare()
    (folder / "models").mkdir(exist_ok=True)
    return sorted({path.name for path in folder.iterdir()} - before)
