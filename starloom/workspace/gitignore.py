"""Keeps data and passwords out of git."""

import re
from pathlib import Path


def keep_out_of_git(folder: Path, file: Path) -> None:
    """Adds a file inside the folder to its .gitignore, unless a line there already names it."""
    if file.is_relative_to(folder) and not file.is_relative_to(folder / ".starloom"):
        add_lines(folder, ["/" + re.sub(r"([\\*?\[ ])", r"\\\1", file.relative_to(folder).as_posix())])


def add_lines(folder: Path, lines: list[str]) -> None:
    """Adds those that the folder's .gitignore has neither as they are, nor with a ! before them."""
    gitignore = folder / ".gitignore"
    content = gitignore.read_bytes() if gitignore.exists() else b""
    if new := [line for line in lines if not {line.encode(), f"!{line}".encode()} & set(content.splitlines())]:
        with gitignore.open("ab") as file:
            file.write((b"" if content.endswith(b"\n") or not content else b"\n") + "\n".join([*new, ""]).encode())
