"""What every page shares: rendering, redirects, downloads, the error page and the static files."""

import tempfile
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import quote, urlencode

import duckdb
from fastapi import APIRouter, HTTPException, Query, Request, Response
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
from starlette.exceptions import HTTPException as AnyHTTPException

from loaders.errors import LoadError, SettingError
from starloom.common.errors import RunError, describe
from starloom.outputs import pages, tabular
from starloom.server.console.advice import advise
from starloom.server.console.options import ENCODINGS, STATUS_CLASSES
from starloom.workspace.project import starloom_project

router = APIRouter(include_in_schema=False)

FAILURES = (AnyHTTPException, RequestValidationError, RunError, LoadError, SettingError, duckdb.Error, OSError)
NO_SUCH_PAGE = "There is no such page."
ROWS_PER_PAGE = 50
STATIC = {
    name: pages.FOLDER / name for name in ("style.css", "console/console.css", "console/live.js", "console/forms.js")
}

PageNumber = Annotated[int, Query(ge=1, le=10**9)]
SearchText = Annotated[str, Query(max_length=200, pattern=r"^[^\x00]*$")]
FileFormat = Literal["csv", "xlsx"]
MEDIA_TYPES = {"csv": "text/csv", "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}

environment = pages.environment.overlay()
environment.globals = pages.environment.globals | {
    "advise": advise,
    "is_own_source": lambda name: name not in starloom_project().sources,
    "ROWS_PER_PAGE": ROWS_PER_PAGE,
    "ENCODINGS": ENCODINGS,
    "STATUS_CLASSES": STATUS_CLASSES,
}


def render(template: str, status: int = 200, **values: Any) -> HTMLResponse:
    return HTMLResponse(environment.get_template(f"console/{template}.html").render(values), status)


def redirect(path: str, **parameters: str) -> Response:
    """The answer to a form. Reloading the page that it leads to does nothing twice."""
    return RedirectResponse(path + (f"?{urlencode(parameters)}" if parameters else ""), 303)


def download(result: duckdb.DuckDBPyRelation, name: str, file_format: FileFormat, scratch_folder: Path) -> Response:
    """A result as a file. It is written whole first, so that a failure is an error and never a shorter file."""
    with tempfile.TemporaryDirectory(dir=scratch_folder) as folder:
        path = Path(folder, "download")
        if file_format == "xlsx":
            tabular.write_xlsx(result, path, name)
        else:
            with path.open("w", encoding="utf-8-sig", newline="") as stream:
                tabular.write_csv(result, stream)
        size, file = path.stat().st_size, path.open("rb")
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}.{file_format}"}
    chunks = iter(partial(file.read, 2**20), b"")
    return StreamingResponse(chunks, 200, headers | {"Content-Length": str(size)}, MEDIA_TYPES[file_format])


async def show_failure(request: Request, error: Exception) -> Response:
    """A failure as JSON for the API, as text for forms.js to put beside a form, and otherwise as a page."""
    is_api = request.url.path.startswith("/api/")
    if isinstance(error, RequestValidationError):
        if is_api:
            return await request_validation_exception_handler(request, error)
        error = HTTPException(404, NO_SUCH_PAGE)
    status, message = (
        (error.status_code, error.detail) if isinstance(error, AnyHTTPException) else (409, str(describe(error)))
    )
    if is_api:
        return JSONResponse({"detail": message}, status)
    message = NO_SUCH_PAGE if message == "Not Found" else advise(message).text
    if request.headers.get("accept") == "text/plain":
        return PlainTextResponse(message, status)
    return render("message", status, message=message)


@router.get("/static/{name:path}")
def static(name: str) -> Response:
    if not (path := STATIC.get(name)):
        raise HTTPException(404, NO_SUCH_PAGE)
    return FileResponse(path, headers={"Cache-Control": "private, no-cache"})
