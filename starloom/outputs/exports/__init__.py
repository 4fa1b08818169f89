"""Writes published models to the files and databases that starloom.yml lists."""

from collections.abc import Collection
from functools import partial

from loaders.errors import SettingError, unknown
from loaders.messages import Message
from starloom.common.atomic import replacing
from starloom.common.errors import RunError, describe
from starloom.common.progress import Progress
from starloom.outputs import tabular
from starloom.outputs.exports.appending import Appender
from starloom.outputs.exports.entries import Address, by_address, table_of, tables_for_a_schema, visible_rows
from starloom.outputs.exports.sending import Sender
from starloom.outputs.paths import check_output_path, resolved
from starloom.warehouse.state import BuildState
from starloom.warehouse.working_file import StateKey
from starloom.workspace.config import Export
from starloom.workspace.folder import Workspace
from starloom.workspace.gitignore import keep_out_of_git


def check_exports(workspace: Workspace) -> None:
    """Refuses, before a run, an export that names no model or no database, or would overwrite another file in use."""
    exports = workspace.config.exports
    for export in exports:
        if export.model and export.model not in (models := workspace.model_names):
            raise SettingError("unknown_exported_model", cause=unknown("model", export.model, models))
    paths = [export.path for export in exports if export.path]
    files = [resolved(workspace, path) for path in paths]
    for path, file in zip(paths, files, strict=True):
        if files.count(file) > 1:
            raise SettingError("export_listed_twice", path=path)
        check_output_path(workspace, path, "starloom.yml: exports")
    by_address(exports)


def write_exports(state: BuildState, progress: Progress, written: list[str], notes: list[Message]) -> None:
    """Writes the exports that are due, and adds them to `written`. One that fails does not hold up the others."""
    exports = state.warehouse.workspace.config.exports
    writers = {export.path: partial(_write_if_due, state, export, notes) for export in exports if export.path}
    for address, group in by_address(exports).items():
        writers[address.name] = partial(_send_if_due, state, address, group)
    failures = []
    for name, write_if_due in writers.items():
        progress.detail(f"exporting {name}")
        try:
            if write_if_due():
                written.append(name)
        except (RunError, OSError) as error:
            failures.append(Message("export_failed", export=name, cause=describe(error)))
    if failures:
        raise RunError("exports_failed", failures=failures)


def withdraw_exports(state: BuildState, marts: Collection[str], ending: Collection[Export]) -> None:
    """Drops those marts from every schema that gets them, and the tables of the exports that are `ending`."""
    for address, exports in by_address(state.warehouse.workspace.config.exports).items():
        names = {name for name in marts if any(export.model in ("", name) for export in exports)}
        names |= {export.model for export in exports if export in ending}
        try:
            # No later export will reach a schema whose exports all end.
            Sender(state, address).send({}, names, drop_others=all(export in ending for export in exports))
        except RunError as error:
            raise RunError("not_withdrawn", left=sorted(names), server=address.name, cause=error.message) from None


def _send_if_due(state: BuildState, address: Address, exports: list[Export]) -> bool:
    return Sender(state, address).send(tables_for_a_schema(state, exports))


def _write_if_due(state: BuildState, export: Export, notes: list[Message]) -> bool:
    """Writes a file that is missing or older than the last publication."""
    warehouse, store, publication = state.warehouse, state.store, state.publication()
    workspace = warehouse.workspace
    path = resolved(workspace, export.path)
    keep_out_of_git(workspace.folder, path)
    # The last item is the time of the publish. Format 1 stored a whole record there.
    last_written = StateKey(f"exported {export.path}", tuple[str, bool, object])
    mark = (export.model, export.append, publication and publication.published_at)
    if (path.exists() or export.append) and store.get_state(last_written) == mark:
        return False
    table = table_of(state, export.model)
    with warehouse.reading(table.name, store=store) as db:
        rows = visible_rows(db, table.name)
        if export.append:
            Appender(store, export, path, workspace).append(rows, table.relation.key, notes)
        else:
            with replacing(path) as draft:
                tabular.write_file(rows.order("all"), draft, path.suffix.lower()[1:], export.model)
    store.set_state(last_written, mark)
    return True
