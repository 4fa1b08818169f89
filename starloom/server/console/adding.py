"""Adding a source, or giving one a new file, a new address or more tables. Each goes by way of a draft."""

import re
from collections.abc import Mapping
from typing import cast, get_args

from fastapi import APIRouter, Response

from loaders.catalog import Labels, Source
from loaders.errors import SettingError
from starloom.common.errors import RunError
from starloom.outputs.owner import NAMES, SourceNames
from starloom.server.console.domain_pages import ask_domain
from starloom.server.console.options import currency_code, read_changes, read_names
from starloom.server.console.responses import redirect, remedies_of, render
from starloom.server.console.uploading import file_kinds, kind_of
from starloom.server.database_address import DatabaseAddress
from starloom.server.draft import Draft, Purpose
from starloom.server.service import Form, FreshWorkspace, Served, Service
from starloom.setup import config_file
from starloom.setup.add.names import snake
from starloom.workspace import config, uploads
from starloom.workspace.folder import Workspace
from starloom.workspace.project import starloom_project

router = APIRouter(include_in_schema=False)

OTHER, OTHER_HINT = "other", "Any workbook, CSV file, backup or database. Its tables can then be browsed."
_LABELS = {name: source.labels for name, source in starloom_project().sources.items() if source.labels.title}
_LABELS[OTHER] = Labels(title="Something else", hint=OTHER_HINT, rank=99)
KINDS = dict(sorted(_LABELS.items(), key=lambda kind: (kind[1].rank, kind[1].title)))
"""What can be added, by the name of its source."""
LONGEST_LABEL = 40
ANSWERABLE = {"date_order", "decimal_mark", "encoding", "sheet", "prefix", "names", "no_binlog"}
"""The remedies that a draft can apply. The others need a source that has been saved."""
BLOCKING = {"date_order", "decimal_mark"}
"""The remedies without which no row would load."""


@router.get("/add")
def choose_kind(service: Served) -> Response:
    present = {kind for kind in KINDS if kind != OTHER and service.workspace.config.sources.of_kind(kind)}
    return render("kinds", kinds=KINDS, present=present, repeatable=config.KINDS)


@router.get("/add/{kind}")
def show_form(workspace: FreshWorkspace, kind: str) -> Response:
    if kind not in KINDS:
        raise RunError("no_such_page")
    source = Source("", ()) if kind == OTHER else workspace.described_sources[kind]
    others = workspace.config.sources.of_kind(kind) if kind in config.KINDS else {}
    return render("add", labels=KINDS[kind], source=source, others=others, file_kinds=file_kinds(source))


@router.post("/drafts")
def start_draft(service: Served, workspace: FreshWorkspace, form: Form) -> Response:
    """Reads the source that a form describes. A failure that no question settles goes back to the form."""
    drafts = service.drafts
    token = form.get("token") or drafts.start()
    if token in drafts.by_token:
        return redirect(f"/drafts/{token}")
    try:
        draft = _new_draft(service, workspace, token, form)
        draft.check_name(workspace)
        draft.look(workspace)
        can_go_on = draft.choices or (draft.purpose == "edit" and draft.contents)
        if draft.failure and not (can_go_on or dict(remedies_of(draft.failure)).keys() & ANSWERABLE):
            raise SettingError(draft.failure)
    except BaseException:
        drafts.discard(token)
        raise
    drafts.by_token[token] = draft
    return redirect(f"/drafts/{token}")


@router.get("/drafts/{token}")
def show_draft(service: Served, token: str) -> Response:
    if not (plan := (draft := _draft(service, token)).plan):
        return _show_saved(draft)
    NAMES.set(SourceNames.of(plan.workspace, plan.config))
    values = ask_domain(plan.source, "draft_values", plan) if (can_save := _can_save(draft)) else {}
    return render("draft", draft=draft, token=token, answerable=ANSWERABLE, can_save=can_save, **values)


@router.post("/drafts/{token}/settings")
def answer(service: Served, workspace: FreshWorkspace, token: str, form: Form) -> Response:
    if plan := (draft := _draft(service, token)).plan:
        is_names_form = draft.contents and "_names" in form
        draft.look(workspace, {"tables": read_names(form, plan)} if is_names_form else read_changes(form, plan.source))
    return redirect(f"/drafts/{token}")


@router.post("/drafts/{token}")
def save(service: Served, workspace: FreshWorkspace, token: str, form: Form) -> Response:
    """Saves a draft and loads its source. If other tables were ticked, it shows those first."""
    draft, ticked = _draft(service, token), form.getlist("tables")
    if draft.plan and draft.choices and set(ticked) != set(draft.ticked):
        draft.choices = {name: name in ticked for name in draft.choices}
        draft.look(workspace)
        return redirect(f"/drafts/{token}")
    with service.changing() as workspace:
        if draft.plan:
            if "save" not in form or not _can_save(draft):
                return redirect(f"/drafts/{token}")
            currency = currency_code(form["reporting_currency"]) if "reporting_currency" in form else None
            draft.settings |= ask_domain(draft.plan.source, "read_changes", form)
            draft.save(workspace)
            if currency:
                config_file.change(workspace.folder, {"currency": currency})
            service.refresh(draft.name)
    return _show_saved(draft)


@router.post("/drafts/{token}/discard")
def discard(service: Served, token: str) -> Response:
    service.drafts.discard(token)
    return redirect("/")


def _new_draft(service: Service, workspace: Workspace, token: str, form: Mapping[str, str]) -> Draft:
    if form.get("purpose") not in get_args(Purpose) or token not in service.drafts.folders:
        raise SettingError("form_expired")
    draft = Draft(_source_name(workspace, form), cast(Purpose, form["purpose"]))
    if "source" not in form:
        draft.settings["label"] = " ".join(form["name"].split())[:LONGEST_LABEL]
    if draft.purpose == "add" and form.get("another") in config.KINDS:
        draft.settings["kind"] = form["another"]
    source = workspace.described_sources.get(draft.settings.get("kind", draft.name)) or Source(draft.name, ())
    existing = workspace.config.sources.by_name.get(draft.name)
    if draft.purpose in ("extend", "edit"):
        if source.has_fixed_names or (source.domain and draft.purpose == "extend"):
            raise SettingError("no_more_tables")
    elif "host" in form and not source.labels.file and not source.path_table:
        draft.address = DatabaseAddress.from_form(form, DatabaseAddress.of_source(workspace, draft.name))
    else:
        draft.files = sorted(service.drafts.folders[token].iterdir())
        if not draft.files or (len(draft.files) > 1 and not source.labels.file):
            raise SettingError("file_not_chosen")
        if source.labels.file and existing and not uploads.is_uploaded(existing.path):
            raise SettingError("files_are_not_uploads", path=existing.path)
        for file in draft.files:
            kind_of(file.name, file_kinds(source))
    return draft


def _source_name(workspace: Workspace, form: Mapping[str, str]) -> str:
    """The source that a form is for. A name that is typed is never one of Starloom's own."""
    if name := form.get("source"):
        if name not in (KINDS.keys() - {OTHER} if form["purpose"] == "add" else workspace.config.source_names):
            raise SettingError("source_not_offered")
        return name
    typed = form.get("name", "")
    if form["purpose"] != "add" or not re.search(r"[^\W_]", typed):
        raise SettingError("source_name_missing")
    name = snake(typed, "source")
    is_starlooms = name in starloom_project().sources or name.startswith(("starloom", "notify", "dbt"))
    return snake(f"our_{name}", "source") if is_starlooms else name


def _draft(service: Service, token: str) -> Draft:
    if not (draft := service.drafts.by_token.get(token)):
        raise RunError("preview_closed")
    return draft


def _can_save(draft: Draft) -> bool:
    if not draft.plan or not draft.plan.previews:
        return False
    notes = (note for preview in draft.plan.previews for note in preview.notes)
    # The question about titles is put once.
    is_answered = "tables" in draft.settings or "names" not in dict(remedies_of(*draft.plan.notes))
    return is_answered and not dict(remedies_of(*notes)).keys() & BLOCKING


def _show_saved(draft: Draft) -> Response:
    return redirect("/", added=draft.name) if draft.purpose == "add" else redirect("/", saved=draft.name)
