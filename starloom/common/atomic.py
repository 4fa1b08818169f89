"""Files that readers only ever see whole."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a draft to write, which then takes the file's place.

    A new file is for its owner alone. A file that exists keeps the mode and group that its owner gave it.
    """
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    draft.unlink(missing_ok=True)
    draft.touch(0o600)
    try:
        yield draft
        if path.exists():
            with suppress(PermissionError):
                os.chown(draft, -1, path.stat().st_gid)
            shutil.copymode(path, draft)
        else:
            draft.chmod(0o600)
        flush(draft)
        draft.replace(path)
        flush(path.parent)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, content: bytes | str) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)


def flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def update_folder(folder: Path, files: dict[Path, str], outdates: Iterable[Path] = ()) -> None:
    """Replaces a folder of derived files unless it has just those, after deleting the files that this `outdates`."""
    present = (path for path in folder.rglob("*") if path.is_file())
    if files == {path.relative_to(folder): path.read_text("utf-8", "replace") for path in present}:
        return
    for path in outdates:
        path.unlink(missing_ok=True)
    shutil.rmtree(folder, ignore_errors=True)
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
