"""The page of the workspace's own settings: the reporting currency, and where to notify."""

from babel.numbers import is_currency
from fastapi import APIRouter, Response

from loaders.errors import SettingError
from starloom.server.console.domain_pages import pages_of
from starloom.server.console.notifications import recipients
from starloom.server.console.responses import redirect, render
from starloom.server.service import Form, FreshWorkspace, Served
from starloom.setup import config_file

router = APIRouter(prefix="/settings", include_in_schema=False)


@router.get("")
def show(workspace: FreshWorkspace, done: str = "") -> Response:
    return render("settings", currency=workspace.config.currency, recipients=recipients(workspace), done=done)


@router.post("/currency")
def set_currency(service: Served, form: Form) -> Response:
    if not is_currency(currency := form.get("currency", "").strip().upper()):
        raise SettingError("currency_invalid")
    with service.changing() as workspace:
        config_file.change(workspace.folder, {"currency": currency})
    # Settings land with any run, so one is enough.
    for source in (workspace.catalog[name] for name in workspace.config.source_names):
        if source.domain_role == "main" and pages_of(source).uses_the_currency:
            service.refresh(source.name)
            return redirect("/", saved=source.name)
    return redirect("/settings", done="saved")
