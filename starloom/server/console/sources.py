"""The page of one source, and all that changes or removes it."""

from typing import Annotated

from fastapi import APIRouter, Depends, Response

from loaders.catalog import Source
from loaders.errors import SettingError
from starloom.common.errors import RunError
from starloom.outputs import browsing
from starloom.server.commands import Command
from starloom.server.console.domain_pages import ask_domain
from starloom.server.console.options import read_changes
from starloom.server.console.responses import redirect, render
from starloom.server.console.uploading import file_kinds
from starloom.server.database_address import DatabaseAddress
from starloom.server.service import Form, FreshWorkspace, Served
from starloom.setup import config_file
from starloom.setup.source_file import change_table
from starloom.workspace import uploads
from starloom.workspace.config import OWN_OPTIONS
from starloom.workspace.readers import reads_backups

router = APIRouter(prefix="/sources/{name}", include_in_schema=False)


def _source(workspace: FreshWorkspace, name: str) -> Source:
    if name not in workspace.config.source_names:
        raise RunError("no_such_source")
    return workspace.catalog[name]


Named = Annotated[Source, Depends(_source)]


@router.get("")
def show(service: Served, workspace: FreshWorkspace, source: Named) -> Response:
    options = workspace.config.sources.by_name.get(source.name) or OWN_OPTIONS[source.name]()
    tables = browsing.source_tables(service.warehouse)
    return render(
        "source",
        source=source,
        options=options,
        address=DatabaseAddress.of_source(workspace, source.name),
        is_uploaded=uploads.is_uploaded(options.path),
        is_backup=reads_backups(source, options, workspace.folder),
        uploads=[file.name for file in uploads.files_of(workspace, source.name)],
        file_kinds=file_kinds(source),
        tables={table: name for table, (owner, name) in tables.items() if owner == source.name},
        **ask_domain(source, "page_values", service.warehouse, source),
    )


@router.post("/refresh")
def refresh(service: Served, source: Named, form: Form) -> Response:
    """Loads the source again. A loss that the owner accepts is accepted for this source and this run alone."""
    accepted = form.get("accept")
    service.refresh(source.name, allow_mass_delete=accepted == "mass_delete", full_refresh=accepted == "gone_for_good")
    return redirect("/")


@router.post("/settings")
def change_settings(service: Served, source: Named, form: Form) -> Response:
    with service.changing() as workspace:
        config_file.change(workspace.folder, {"sources": {source.name: read_changes(form, source)}})
    service.refresh(source.name)
    return redirect("/", saved=source.name)


@router.post("/description")
def change_description(service: Served, source: Named, form: Form) -> Response:
    """Does what a problem asks to be done in the YAML of a source of the user's."""
    if source.domain:
        raise SettingError("columns_are_fixed")
    with service.changing() as workspace:
        if not (table := next(iter(source.only(form.get("table", "")).tables), None)):
            raise SettingError("no_such_source_table")
        options = workspace.config.sources.by_name[source.name]
        # The further columns of a database are picked in a draft, which offers no secrets.
        if form.get("change") == "add_column" and (
            not options.path or reads_backups(source, options, workspace.folder)
        ):
            raise SettingError("no_such_change")
        change_table(workspace.project, table, form.get("change", ""), form.get("title", ""), form.get("value", ""))
    service.refresh(source.name)
    return redirect("/", saved=source.name)


@router.post("/delete-file")
def delete_file(service: Served, source: Named, form: Form) -> Response:
    """Deletes one of several uploads, or an optional file. What only that file had goes with it."""
    with service.changing() as workspace:
        files = {file.name: file for file in uploads.files_of(workspace, source.name)}
        if source.path_table:
            config_file.change(workspace.folder, {"sources": {source.name: {"path": None}}})
            uploads.delete(workspace, source.name)
            service.refresh(source.name)
        elif file := files.get(form.get("file", "")):
            if len(files) == 1:
                raise SettingError("only_file")
            file.unlink()
            service.refresh(source.name, allow_mass_delete=True)
    return redirect("/", saved=source.name)


@router.get("/remove")
def confirm_removal(service: Served, workspace: FreshWorkspace, source: Named) -> Response:
    plan = service.background.result(workspace, Command("plan removal", source.name))
    return render("remove", source=source, removal=plan and plan.removal)


@router.post("/remove")
def remove(service: Served, name: str) -> Response:
    """Queues the removal, unless it is under way or done. One that was stopped half way can be asked for again."""
    with service.changing() as workspace:
        last = service.history.last(name, command="remove")
        unfinished = [path.name for path in workspace.private.glob("removing/*")]
        is_listed = name in (*workspace.config.sources.by_name, *unfinished)
        if not last and not is_listed:
            raise RunError("no_such_source")
        if not last or (last.is_over and (is_listed or not last.is_successful)):
            last = service.queue.submit(Command("remove", name)).record
    return redirect(f"/runs/{last.id}")
