"""The drafts that the console has open, and the folders of their files. Those of an abandoned one are deleted."""

import secrets
import shutil
import time
from pathlib import Path

from starloom.server.draft import Draft
from starloom.workspace import uploads
from starloom.workspace.folder import Workspace

KEPT_SECONDS = 24 * 3600


class Drafts:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.by_token: dict[str, Draft] = {}
        self.folders: dict[str, Path] = {}

    def start(self) -> str:
        """Makes the folder of a new draft, and returns its token."""
        token = secrets.token_hex(16)
        self.folders[token] = uploads.make_folder(self.workspace, f"{uploads.DRAFTS}/{token}")
        return token

    def discard(self, token: str) -> None:
        self.by_token.pop(token, None)
        if folder := self.folders.pop(token, None):
            shutil.rmtree(folder, ignore_errors=True)

    def expire(self, *, everything: bool = False) -> None:
        """Discards the old drafts, or all with whatever a killed server has left."""
        for token, folder in list(self.folders.items()):
            if everything or time.time() - folder.stat().st_mtime > KEPT_SECONDS:
                self.discard(token)
        if everything:
            uploads.delete(self.workspace, uploads.DRAFTS)
