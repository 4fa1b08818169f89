"""Finds the files of a source's `path`."""

import glob
import re
from pathlib import Path

WRITTEN_BY_DBT = ("dbt_packages", "target", "logs")
"""The folders of a workspace that a wildcard does not enter. Hidden ones, such as .starloom, it skips by itself."""


def matching(folder: Path, pattern: str) -> list[str]:
    """The names that a path or a glob matches. A path that exists is no glob, though it has brackets."""
    pattern = str(Path(pattern).expanduser())
    if (folder / pattern).exists():
        return [pattern]
    skipped = [folder / name for name in WRITTEN_BY_DBT if not (folder / pattern).is_relative_to(folder / name)]
    names = glob.glob(with_any_case_ending(pattern), root_dir=folder, recursive=True)  # noqa: PTH207
    return [name for name in names if not any((folder / name).is_relative_to(each) for each in skipped)]


def with_any_case_ending(pattern: str) -> str:
    """Downloads end in .csv or in .CSV."""
    return re.sub(r"(?i)[a-z](?=[a-z]*$)", lambda letter: f"[{letter[0]}{letter[0].swapcase()}]", pattern)
