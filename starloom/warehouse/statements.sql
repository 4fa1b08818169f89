-- name: problems
-- What formats 1 and 2 published has no code and no facts.
select {worded_columns}, code, facts
from (from problems union all by name select '' as code, '' as facts where false)
where {source} in ('', source)
order by source, table_name, reason, try_cast(record as hugeint), record, detail

-- name: kinds_of_problem
select *, count(*) over kind as size
from listed
window kind as (partition by source, table_name, reason)
qualify row_number() over (kind order by record, detail) = 1
order by size desc, source, table_name, reason

-- name: keep_merged_rows
-- Of a key's last change, the image `after` goes first. A deleted row has none.
attach if not exists ':memory:' as merged;
create or replace table {kept} as
select *, _starloom_image = 'after' as _starloom_is_present
from {changes}
qualify row_number() over (partition by {key} order by _starloom_version desc, _starloom_image) = 1

-- name: prune_builds
delete from {builds}
where concat(model, ' ', cast(build_number as {text})) not in (
    -- MySQL reads the table that it deletes from only through a derived table.
    select * from (select concat(model, ' ', cast(max(build_number) as {text})) from {builds} group by model) as newest
)

-- name: build_columns
model, input_name, input_version, build_number, checksum, fingerprint, version, written_by, rows_reconsidered,
rows_rewritten, is_published, kind

-- name: log_since
-- A raw table's change log after a load. _is_last marks the newest image of each key.
select {columns}, row_number() over (partition by {key} order by _load_id desc, _image) = 1 as _is_last
from {changes}
where _load_id > {since}

-- name: create_log
create table {log} {options} as
select kept.*, fresh._load_id, fresh._operation, fresh._image from {table} as kept cross join {staged} as fresh limit 0

-- name: set_state
begin;
{together_with};
delete from raw._state where name = {name};
insert into raw._state values ({name}, {content});
commit

-- name: differing_keys
select concat_ws(', ', {key}), count(*) over ()
from (select distinct {key} from (({kept} except all {fresh}) union all ({fresh} except all {kept})))
order by {key}
limit {limit}

-- name: forget_exports
-- Exports are written after the publish, so the published record of them is a run behind.
-- Without any record, an appending export whose file has rows stops, and says why.
-- The receipts of exports to a database stay, since the server's checksums show whether they hold.
delete from raw._state where name like 'append%' or (name like 'exported %' and name not like 'exported to % on %')

-- name: appended_tables
-- The tables in which appending exports note the rows that they have written.
select table_name from duckdb_tables() where schema_name = 'raw' and starts_with(table_name, '_appended_')
