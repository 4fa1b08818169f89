"""Keeps data and passwords out of git."""

import re
from pathlib import Path


def keep_out_of_git(folder: Path, file: Path) -> None:
    """Adds a file inside the folder to its .gitignore, unless a line there already names it."""
    if not file.is_relative_to(folder) or file.is_relative_to(folder / ".starloom"):
        return
    line = "/" + re.sub(r"([\\*?\[ ])", r"\\\1", file.relative_to(folder).as_posix())
    gitignore = folder / ".gitignore"
    content = gitignore.read_bytes() if gitignore.exists() else b""
    if not {line.encode(), f"!{line}".encode()} & set(content.splitlines()):
        with gitignore.open("ab") as lines:
            lines.write((b"" if content.endswith(b"\n") or not content else b"\n") + f"{line}\n".encode())
