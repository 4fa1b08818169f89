"""Brings a schema on a server up to the published marts.

The working file has a receipt for each table that was sent, with the server's checksum of it. While that holds, only
the rows that differ are sent. After a restore, an edit, or a kill before the receipt was stored, it does not hold, and
the table is sent whole. Whose a table is, and so whether it may be replaced or dropped, is read from the server.
"""

import hashlib
import secrets
from collections.abc import Collection
from dataclasses import dataclass

import duckdb

from loaders import sql
from starloom.common.errors import RunError
from starloom.destinations import connect
from starloom.destinations.base import SCRATCH_PREFIX, ExportDestination, PresentTable, Upload
from starloom.destinations.rows import Rows
from starloom.outputs.exports.changes import ROW_ID, OutgoingTable, marked_owner
from starloom.outputs.exports.entries import SQL, Address, by_address, visible_rows
from starloom.warehouse.erasure import EXPORT_SNAPSHOTS
from starloom.warehouse.state import BuildState, BuiltTable
from starloom.warehouse.working_file import StateKey
from starloom.workspace.folder import UNMARKED


@dataclass
class Receipt:
    """What the server got of one table. An empty one says only that Starloom has set out to write it."""

    written_by: str = ""
    """The dbt invocation that wrote those rows. Where none is on record, the time of the publish."""
    relation: str = ""
    """A digest of the model's place, key and descriptions."""
    definition: str = ""
    """A digest of the table's definition."""
    columns: str = ""
    """A digest of the names of its columns."""
    snapshot: str = ""
    """The name of the file with the digests of its rows."""
    checksum: str = ""


class Sender:
    def __init__(self, state: BuildState, address: Address) -> None:
        self.state, self.address, self.workspace = state, address, state.warehouse.workspace
        self.record = StateKey(f"exported to {address.name}", dict[str, Receipt])
        self.id = self.workspace.id
        self.receipts = state.store.get_state(self.record) or {}
        self.folder = self.workspace.private / EXPORT_SNAPSHOTS / _digest(address.name)

    def send(self, tables: dict[str, BuiltTable], leaving: Collection[str] = (), drop_others: bool = True) -> bool:
        """Gives the server those tables by those names, and makes sure that `leaving` go. Tells if any was due.

        The others that this workspace has written there go too.
        """
        schema = self.address.schema
        with connect(self.address.url) as server:
            server.reserve(schema)
            present = server.describe(schema)
            owners = {name: self._owner(name, table, server) for name, table in present.items() if table.is_table}
            named = {name: owners.get(name) for name in sorted(present.keys() & {*tables, *leaving})}
            self._refuse_others(named)
            intact = {name for name in named.keys() & tables.keys() if self._is_intact(name, present[name], server)}
            due = {name: table for name, table in tables.items() if name not in intact or self._is_behind(name, table)}
            ours = {name for name, owner in owners.items() if owner == self.id and drop_others} - self._sent_by_others()
            unwanted = {name: server.checksum((schema, name)) for name in (ours | named.keys()) - tables.keys()}
            # One that could only be emptied, and still is, is left alone.
            dropped = [name for name in sorted(unwanted) if self.receipts.get(name) != Receipt(checksum=unwanted[name])]
            # A killed switch leaves rows under a scratch name.
            dropped += [name for name in owners if name.startswith(SCRATCH_PREFIX)]
            if not due and not dropped:
                return False
            self._save({name: Receipt() for name in due} | self.receipts)

            receipts, uploads = {name: Receipt() for name in dropped}, []
            with self.state.warehouse.reading(*(table.name for table in due.values()), store=self.state.store) as db:
                for name, table in due.items():
                    has_row_id = name in present and ROW_ID in present[name].types
                    outgoing = OutgoingTable((schema, name), _rows(db, table), table, server, has_row_id, self.id)
                    upload, receipts[name] = self._prepare(outgoing, table, name in intact)
                    uploads.append(upload)
                server.apply(uploads, [(schema, name) for name in dropped])
            for name in receipts.keys() & server.describe(schema).keys():
                receipts[name].checksum = server.checksum((schema, name))
        self._save(self.receipts | receipts)
        return True

    def _owner(self, name: str, table: PresentTable, server: ExportDestination) -> str | None:
        """The id of the workspace that wrote a table. None if it is the user's."""
        owner, receipt = marked_owner(name, table.comment), self.receipts.get(name)
        if owner == UNMARKED:
            # Its receipt may be under another spelling of the host.
            wanted = [name, server.checksum((self.address.schema, name))]
            return self.id if receipt or self.state.store.db.execute(SQL["receipt_with"], wanted).fetchall() else owner
        # A restore can lose the comment, so a table with just the columns that were sent there counts too.
        return owner or (self.id if receipt and receipt.columns == _digest(sorted(table.types)) else None)

    def _sent_by_others(self) -> set[str]:
        """The tables of the other entries for a schema of this name, whose host may be the same in another spelling."""
        addresses = by_address(self.workspace.config.exports).keys() - {self.address}
        others = (Sender(self.state, each) for each in addresses if each.schema == self.address.schema)
        return {name for other in others for name, receipt in other.receipts.items() if receipt.snapshot}

    def _refuse_others(self, owners: dict[str, str | None]) -> None:
        if taken := [name for name, owner in owners.items() if not owner]:
            raise RunError("exported_name_is_taken", names=taken)
        for other in set(owners.values()) - self.workspace.accepted_owners:
            theirs = [name for name, owner in owners.items() if owner == other]
            raise RunError("written_by_another_workspace", writer=other, tables=theirs)

    def _is_intact(self, name: str, table: PresentTable, server: ExportDestination) -> bool:
        """Whether the server has the table as the last export left it, and the snapshot of that is at hand."""
        receipt = self.receipts.get(name, Receipt())
        return (
            marked_owner(name, table.comment) == self.id
            and receipt.columns == _digest(sorted(table.types))
            and (self.folder / receipt.snapshot).is_file()
            and receipt.checksum == server.checksum((self.address.schema, name))
        )

    def _is_behind(self, name: str, table: BuiltTable) -> bool:
        receipt = self.receipts[name]
        return (receipt.written_by, receipt.relation) != (self._written_by(table), _digest(table.relation))

    def _written_by(self, table: BuiltTable) -> str:
        if table.build:
            return table.build.written_by
        publication = self.state.publication()
        return publication.published_at if publication else ""

    def _prepare(self, outgoing: OutgoingTable, table: BuiltTable, is_intact: bool) -> tuple[Upload, Receipt]:
        """What to send of a table, and its receipt but for the checksum."""
        last, snapshot = self.receipts[outgoing.name], self.folder / f"{secrets.token_hex(8)}.parquet"
        receipt = Receipt(
            written_by=self._written_by(table),
            relation=_digest(table.relation),
            definition=_digest([outgoing.definition, outgoing.key]),
            columns=_digest(sorted(outgoing.definition.types)),
            snapshot=snapshot.name,
        )
        if not is_intact or last.definition != receipt.definition:
            return outgoing.whole(snapshot), receipt
        is_the_same_model = last.relation == receipt.relation
        merged = self.state.merged_rows.get((table.node_id, last.written_by)) if is_the_same_model else None
        return outgoing.changes(self.folder / last.snapshot, snapshot, merged), receipt

    def _save(self, receipts: dict[str, Receipt]) -> None:
        """Stores the receipts, and deletes the snapshots that none names."""
        self.receipts = receipts
        self.state.store.set_state(self.record, receipts)
        self.folder.mkdir(parents=True, exist_ok=True)
        in_use = {receipt.snapshot for receipt in receipts.values()}
        for path in self.folder.glob("*"):
            if path.name not in in_use:
                path.unlink()


def _rows(db: duckdb.DuckDBPyConnection, table: BuiltTable) -> Rows:
    query = visible_rows(db, table.name).sql_query()
    if table.build:
        return Rows(db, query)
    # The rows are read more than once, and a view could give others each time.
    copy = sql.name(f"exported {table.name}")
    db.execute(f"create or replace temp table {copy} as {query}")
    return Rows(db, f"from {copy}")


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:32]
