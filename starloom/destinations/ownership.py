"""Which workspace writes to a place on a server. Each marks what it writes with its id, and leaves the rest alone."""

import hashlib
import platform

from starloom.common.atomic import write_whole
from starloom.workspace.folder import Workspace

UNMARKED = "unmarked"
"""Stands for the id of whoever wrote without leaving one, as formats 1 and 2 did."""


def id_of(workspace: Workspace) -> str:
    """It is kept in .starloom, so it survives a move and a restore. If lost, the same folder gives the same again."""
    if not (path := workspace.private / "id").exists():
        place = f"{platform.node()} {workspace.folder} {workspace.folder.stat().st_ino}"
        write_whole(path, hashlib.sha256(place.encode()).hexdigest()[:12] + "\n")
    return path.read_text().strip()


def accepted_owners(workspace: Workspace) -> set[str]:
    """Its own id, and those that the user has told it to take over from."""
    path = workspace.private / "take_over"
    return {id_of(workspace), *(path.read_text().split() if path.exists() else ())}
