"""The two pages that bring scripts of their own: the report, and the dbt docs site."""

import base64
import hashlib
from functools import lru_cache

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from starloom.common.errors import RunError
from starloom.outputs.docs_site import docs_file
from starloom.outputs.report import render_report, report_status
from starloom.server.commands import Command
from starloom.server.console.responses import render
from starloom.server.service import FreshWorkspace, Served
from starloom.warehouse.targets import open_warehouse
from starloom.workspace.folder import Workspace

router = APIRouter(include_in_schema=False)

OFFLINE = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; base-uri 'none'"
# dbt's site needs eval. As a sandbox it is another site, whose requests the guard refuses.
DOCS_POLICY = f"sandbox allow-scripts; {OFFLINE}; script-src 'unsafe-inline' 'unsafe-eval'; frame-ancestors 'self'"


@lru_cache(maxsize=1)
def _report_page(workspace: Workspace, _status: str) -> str:
    """It is rendered again only when the settings or the status have changed, as after a publish."""
    return render_report(open_warehouse(workspace), is_served=True)


@router.get("/report")
def report(service: Served) -> Response:
    """The report, with leave to run its one script, which is the last thing in it."""
    page = _report_page(service.workspace, repr(report_status(service.warehouse)))
    script = page.rpartition("<script>")[2].partition("</script>")[0]
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"{OFFLINE}; script-src 'sha256-{digest}'; frame-ancestors 'none'; form-action 'none'"
    return HTMLResponse(page, headers={"Content-Security-Policy": policy})


@router.get("/docs")
def docs(service: Served, workspace: FreshWorkspace) -> Response:
    """A frame around the docs site, which is generated again when the project or the warehouse has changed."""
    is_ready = service.background.result(workspace, Command("docs"))
    return render("docs", is_ready=bool(is_ready))


@router.get("/docs/site")
def docs_site(service: Served) -> Response:
    if not (file := docs_file(service.workspace)).exists():
        raise RunError("no_such_page")
    return HTMLResponse(file.read_bytes(), headers={"Content-Security-Policy": DOCS_POLICY})
