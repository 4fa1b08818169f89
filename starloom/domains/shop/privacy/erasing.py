"""Erases the values of a shop's settings that a source of the user's own has copied."""

from loaders import sql
from loaders.landing import raw_table
from loaders.landing.problems import Remark, file_problems
from loaders.messages import Message
from starloom.domains.shop.privacy import guarded_value
from starloom.warehouse import erasure
from starloom.warehouse.working_file import WorkingFile
from starloom.workspace.folder import Workspace


def erase_secrets(workspace: Workspace, store: WorkingFile) -> None:
    """Needs no connection to the shop. The problem that it files stays until the source's YAML is mended."""
    store.db.execute("delete from raw._problems where code = 'shop_secrets_were_copied'")
    for table in (table for source in workspace.described_sources.values() for table in source.tables):
        if not (value := guarded_value(table)):
            continue
        [(key, harmless)], raw = value.only_where.items(), raw_table.RawTable.open(store.db, table.identifier)
        problem = Message("shop_secrets_were_copied", source=table.source, table=table, key=key)
        file_problems(store.db, table.source, "", [Remark(table.name, problem)])
        is_harmless = f"lower(rtrim({sql.name(key)})) in ({', '.join(map(sql.text, harmless))})"
        secret = f"{sql.name(value.name)} is not null and ({is_harmless}) is not true"
        if raw.has_values(value.name) and raw.scalar(f"select count(*) from {raw.rows} where {secret}"):
            erasure.set_due(store)
            with store.transaction():
                store.db.execute(f"update {raw.rows} set {sql.name(value.name)} = null where {secret}")
                raw.shape = raw_table.OUTDATED
                erasure.mark_as_rewritten(raw)
