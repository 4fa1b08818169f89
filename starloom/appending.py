"""An export with `append: true`: each new row is written once, wherever the process is killed.

The new rows are first written to a file of their own. One transaction then marks them as seen and notes where in
the export they belong. Copying them there can be repeated, since it writes the same bytes to the same place.
"""

import codecs
import hashlib
import io
import shutil
from pathlib import Path

import duckdb

from loaders import sql
from starloom import tabular
from starloom.atomic import flush
from starloom.config import Export
from starloom.errors import RunError
from starloom.raw_store import RawStore


class Appender:
    def __init__(self, store: RawStore, export: Export, path: Path, private: Path) -> None:
        self.store, self.export, self.path = store, export, path
        name = hashlib.sha256(f"{export.model} {Path(export.path)}".encode()).hexdigest()[:16]
        self.seen, self.state, self.new_rows = f"raw._appended_{name}", f"appending {name}", private / f"{name}.csv"

    def append(self, rows: duckdb.DuckDBPyRelation) -> None:
        self._finish()
        header = io.StringIO()
        tabular.write_csv(rows.limit(0), header)
        first_line = codecs.BOM_UTF8 + header.getvalue().encode()
        if self._size():
            with self.path.open("rb") as file:
                if file.read(len(first_line)) != first_line:
                    raise RunError(f"{self.export.path} has other columns than {self.export.model}. Move it away.")

        # A row is known by its model's key, or else by its values and its place among identical ones.
        key = self.store.recall("unique keys").get(self.export.model, [])
        digest = (
            f"md5_number(to_json(row({sql.names(key if key and set(key) <= set(rows.columns) else rows.columns)})))"
        )
        db = self.store.db
        db.register("published_rows", rows.to_arrow_reader())
        db.execute(f"""
            create table if not exists {self.seen} (_digest uhugeint, _count bigint);
            create or replace temp table present as
            select *, row_number() over (partition by _digest) as _number
            from (select *, {digest} as _digest from published_rows)""")
        db.unregister("published_rows")
        new = f"from present left join {self.seen} using (_digest) where _number > coalesce(_count, 0)"
        with self.new_rows.open("w", encoding="utf-8", newline="") as stream:
            tabular.write_csv(db.sql(f"select {sql.names(rows.columns)} {new} order by all"), stream, header=False)
        flush(self.new_rows)

        seen = f"create or replace table {self.seen} as select _digest, count(*) as _count from present group by all"
        place = {"offset": self._size(), "header": first_line.decode()}
        self.store.remember(self.state, place, together_with=seen)
        self._finish()

    def _size(self) -> int:
        return self.path.stat().st_size if self.path.exists() else 0

    def _finish(self) -> None:
        if not (place := self.store.recall(self.state)):
            return
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.touch(0o600)
        with self.path.open("r+b") as file, self.new_rows.open("rb") as new_rows:
            # The file is shorter than noted if its reader has taken it away since.
            if not file.seek(min(place["offset"], self._size())):
                file.write(place["header"].encode())
            shutil.copyfileobj(new_rows, file, 2**24)
        flush(self.path)
        self.store.remember(self.state, None)
        self.new_rows.unlink()
