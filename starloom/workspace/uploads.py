"""The files that were uploaded in the console. They are in .starloom, where git and dbt never look."""

import filecmp
import shutil
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

from starloom.workspace.folder import Workspace

FOLDER = ".starloom/uploads"
DRAFTS = ".drafts"
"""The folder among them for files that are previewed, and not yet saved."""
REPLACED = ".replaced"
"""The folder among them where a source's former files wait until what replaces them has loaded."""


def make_folder(workspace: Workspace, name: str) -> Path:
    """Makes a folder among the uploads. They stay out of git even where the workspace's .gitignore is the user's."""
    (folder := workspace.folder / FOLDER / name).mkdir(parents=True, exist_ok=True)
    (workspace.folder / FOLDER / ".gitignore").write_text("*\n")
    return folder


def files_of(workspace: Workspace, source: str) -> list[Path]:
    return sorted((workspace.folder / FOLDER / source).glob("*"))


def is_uploaded(path: str | None) -> bool:
    """Whether the `path` of a source is that of its uploads."""
    return bool(path and path.startswith(f"{FOLDER}/"))


def without_folder(path: str) -> str:
    """An uploaded file, or a place in one, as its owner knows it. Any other path stays as it is."""
    if not is_uploaded(path):
        return path
    name = path.removeprefix(f"{FOLDER}/").removeprefix(f"{DRAFTS}/").partition("/")[2]
    return "The upload" if name == "*" else name


def has_copy(workspace: Workspace, source: str, file: Path) -> bool:
    return any(filecmp.cmp(file, kept, shallow=False) for kept in files_of(workspace, source))


def accumulate(workspace: Workspace, source: str, files: list[Path]) -> str:
    """Moves files in beside those that a source has, and returns the path of them all. None is overwritten."""
    folder = make_folder(workspace, source)
    for file in files:
        if not has_copy(workspace, source, file):
            names = (file.name if number == 1 else f"{file.stem} ({number}){file.suffix}" for number in count(1))
            file.rename(next(folder / name for name in names if not (folder / name).exists()))
    return f"{FOLDER}/{source}/*"


def put(workspace: Workspace, source: str, file: Path) -> str:
    """Moves in the one file of a source, and returns its path. `set_aside` then takes the one that it replaces."""
    if (place := make_folder(workspace, source) / file.name).exists():
        accumulate(workspace, f"{REPLACED}/{source}", [place])
    file.replace(place)
    return f"{FOLDER}/{source}/{file.name}"


def set_aside(workspace: Workspace, source: str, *, but: str | None) -> None:
    """Keeps a source's uploads only until `delete_replaced`, but for those that the path `but` matches."""
    for file in set(files_of(workspace, source)) - set(workspace.folder.glob(but) if but else ()):
        accumulate(workspace, f"{REPLACED}/{source}", [file])
        file.unlink(missing_ok=True)


def replaced(workspace: Workspace) -> list[Path]:
    """The files that are set aside. Each is in a folder named after its source."""
    return list((workspace.folder / FOLDER / REPLACED).glob("*/*"))


def delete_replaced(files: Iterable[Path]) -> None:
    """Deletes those files, and a folder that this leaves empty."""
    for file in files:
        with suppress(OSError):
            file.unlink()
            file.parent.rmdir()


def delete(workspace: Workspace, source: str) -> None:
    shutil.rmtree(workspace.folder / FOLDER / REPLACED / source, ignore_errors=True)
    shutil.rmtree(workspace.folder / FOLDER / source, ignore_errors=True)
