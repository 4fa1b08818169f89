"""The page of the workspace's own settings: the reporting currency, where to notify, and the digest."""

from fastapi import APIRouter, Response

from starloom.server.console.notifications import recipients
from starloom.server.console.options import currency_code
from starloom.server.console.responses import redirect, render
from starloom.server.service import Form, FreshWorkspace, Served
from starloom.setup import config_file
from starloom.workspace.folder import reserved_names

router = APIRouter(prefix="/settings", include_in_schema=False)


@router.get("")
def show(workspace: FreshWorkspace, done: str = "") -> Response:
    return render("settings", config=workspace.config, recipients=recipients(workspace), done=done)


@router.post("/currency")
def set_currency(service: Served, form: Form) -> Response:
    with service.changing() as workspace:
        config_file.change(workspace.folder, {"currency": currency_code(form.get("currency", ""))})
    # Settings land with the run of any source, so one is enough.
    if name := next((name for name in workspace.config.source_names if name not in reserved_names()), None):
        service.refresh(name)
    return redirect("/", saved=name) if name else redirect("/settings", done="saved")


@router.post("/digest")
def set_digest(service: Served, form: Form) -> Response:
    with service.changing() as workspace:
        config_file.change(workspace.folder, {"digest": form.get("digest") or None})
    return redirect("/settings", done="saved")
