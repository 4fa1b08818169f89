"""Receives an uploaded file into the folder of a draft. The file is the whole body, and goes to disk as it arrives."""

import re
from dataclasses import dataclass

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import PlainTextResponse
from starlette.requests import ClientDisconnect

from loaders.catalog import Source
from loaders.files.folder import MOST_BYTES
from loaders.files.formats import SUFFIXES
from starloom.common.errors import RunError
from starloom.server.guard import UPLOADS
from starloom.server.service import Served
from starloom.workspace.project import starloom_project

router = APIRouter(include_in_schema=False)

LONGEST_NAME = 60


@dataclass(frozen=True)
class FileKind:
    """A kind of file that can be uploaded."""

    name: str
    endings: tuple[str, ...]
    most_bytes: int

    @property
    def limit(self) -> str:
        return f"{self.most_bytes // 2**30} GB" if self.most_bytes >= 2**30 else f"{self.most_bytes // 2**20} MB"


BACKUPS = FileKind("a backup", (".sql", ".sql.gz", ".zip"), 4 * 2**30)
SPREADSHEETS = FileKind("a spreadsheet", tuple(sorted(SUFFIXES)), MOST_BYTES)


def file_kinds(source: Source) -> list[FileKind]:
    """The kinds of file that a source can be read from."""
    if source.format:
        return [FileKind("a statement", tuple(source.labels.file_endings), MOST_BYTES)]
    if source.prefixed:
        return [BACKUPS]
    return [SPREADSHEETS] if source.path_table or source.labels.file else [SPREADSHEETS, BACKUPS]


def kind_of(name: str, kinds: list[FileKind]) -> FileKind:
    if not (kind := next((kind for kind in kinds if name.lower().endswith(kind.endings)), None)):
        accepted = " or ".join(f"{each.name} ({', '.join(each.endings)})" for each in kinds)
        raise RunError("upload_of_wrong_kind", name=name, accepted=accepted)
    return kind


@router.post(UPLOADS)
async def upload(service: Served, request: Request, name: str, token: str = "") -> Response:
    """Answers with the draft's token. Further files of the same draft give that token."""
    drafts, name = service.drafts, _safe_name(name)
    own_kinds = (file_kinds(source)[0] for source in starloom_project().sources.values() if source.format)
    kind = kind_of(name, [BACKUPS, SPREADSHEETS, *own_kinds])
    too_large = RunError("upload_too_large", name=name, limit=kind.limit, kind=kind.name)
    if int(request.headers.get("content-length", 0)) > kind.most_bytes:
        raise too_large
    token = token or drafts.start()
    if token not in drafts.folders or token in drafts.by_token:
        raise RunError("upload_over")
    try:
        with (drafts.folders[token] / name).open("xb") as file:
            async for chunk in request.stream():
                if file.tell() + len(chunk) > kind.most_bytes:
                    raise too_large
                await run_in_threadpool(file.write, chunk)
    except BaseException as error:
        drafts.discard(token)
        if isinstance(error, ClientDisconnect):
            return Response(status_code=400)
        raise
    return PlainTextResponse(token)


def _safe_name(name: str) -> str:
    """A file's name with nothing that a path, a glob or a ${VARIABLE} gives a meaning to."""
    plain = re.sub(r"[^\w .()+-]", "_", re.split(r"[/\\]", name)[-1])
    return plain[-LONGEST_NAME:].lstrip(". ")
