"""What every page shares: rendering, redirects, downloads, the error page and the static files."""

import tempfile
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import quote, urlencode

import duckdb
from fastapi import APIRouter, Query, Request, Response
from fastapi.exception_handlers import request_validation_exception_handler
from fastapi.exceptions import RequestValidationError
from fastapi.responses import (
    FileResponse,
    HTMLResponse,
    JSONResponse,
    PlainTextResponse,
    RedirectResponse,
    StreamingResponse,
)
from starlette.exceptions import HTTPException

from loaders import sql
from loaders.catalog import plain
from loaders.errors import FaultError
from loaders.messages import Message
from starloom.common.errors import RunError, describe
from starloom.outputs import pages, tabular
from starloom.outputs.owner import NAMES, SourceNames, built_in, for_an_owner, label

router = APIRouter(include_in_schema=False)

FAILURES = (HTTPException, RequestValidationError, FaultError, duckdb.Error, OSError)
ROWS_PER_PAGE = 50
STATIC = ("style.css", "console/console.css", "console/forms.js", "console/live.js", "console/waiting.js")

PageNumber = Annotated[int, Query(ge=1, le=10**9)]
SearchText = Annotated[str, Query(max_length=200, pattern=r"^[^\x00]*$")]
FileFormat = Literal["csv", "xlsx"]
MEDIA_TYPES = {"csv": "text/csv", "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}


def remedies_of(*messages: Message) -> list[tuple[str, dict[str, Any]]]:
    """The kinds of control that do what the messages ask, each with its facts. They are macros of remedies.html."""
    return [(kind, each.facts) for message in messages for each in message.walk() for kind in each.entry.remedy]


environment = pages.environment.overlay()
environment.globals = pages.environment.globals | {
    "remedies_of": remedies_of,
    "built_in": built_in,
    "plain": plain,
    "ROWS_PER_PAGE": ROWS_PER_PAGE,
}


async def name_the_sources(request: Request) -> None:
    """Has this request name them as its workspace does. Being async, it runs in the request's own context."""
    NAMES.set(SourceNames.of(request.app.state.service.workspace))


def render(template: str, status: int = 200, **values: Any) -> HTMLResponse:
    return HTMLResponse(environment.get_template(f"console/{template}.html").render(values), status)


def redirect(path: str, **parameters: str) -> Response:
    """The answer to a form. Reloading the page that it leads to does nothing twice."""
    return RedirectResponse(path + (f"?{urlencode(parameters)}" if parameters else ""), 303)


def download(result: duckdb.DuckDBPyRelation, name: str, file_format: FileFormat, scratch_folder: Path) -> Response:
    """A result as a file, with the screen's headings. It is written whole first, so that a failure gives no file."""
    result = result.select(", ".join(f"{sql.name(column)} as {sql.name(label(column))}" for column in result.columns))
    with tempfile.TemporaryDirectory(dir=scratch_folder) as folder:
        tabular.write_file(result, path := Path(folder, "download"), file_format, name)
        size, file = path.stat().st_size, path.open("rb")
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}.{file_format}"}
    chunks = iter(partial(file.read, 2**20), b"")
    return StreamingResponse(chunks, 200, headers | {"Content-Length": str(size)}, MEDIA_TYPES[file_format])


async def show_failure(request: Request, error: Exception) -> Response:
    """A failure as JSON for the API, as text for forms.js to put beside a form, and otherwise as a page."""
    is_api = request.url.path.startswith("/api/")
    if is_api and isinstance(error, RequestValidationError):
        return await request_validation_exception_handler(request, error)
    fault = Message("no_such_page") if isinstance(error, RequestValidationError | HTTPException) else describe(error)
    status = error.status_code if isinstance(error, HTTPException) else fault.entry.status
    if is_api:
        return JSONResponse({"detail": str(fault)}, status)
    message = for_an_owner(fault)
    if request.headers.get("accept") == "text/plain":
        return PlainTextResponse(message, status)
    return render("message", status, message=message)


@router.get("/static/{name:path}")
def static(name: str) -> Response:
    if name not in STATIC:
        raise RunError("no_such_page")
    return FileResponse(pages.FOLDER / name, headers={"Cache-Control": "private, no-cache"})
