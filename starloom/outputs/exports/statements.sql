-- name: find_changes
-- Finds the rows that differ from the snapshot `sent`, and writes the next snapshot.
-- The values are read once, since wide decimals are slow to read. Deleted rows are found by their keys.
create or replace temp table {fresh} as
from (select *, {digest} as _digest from ({rows})) anti join {sent} using (_digest);

create or replace temp table {stale} as
select {key} from ({comparable}) anti join ({rows}) using ({key})
union all
select {key} from {sent} semi join {fresh} using ({key});

copy (from {sent} anti join {stale} using ({key}) union all select {key}, _digest from {fresh}) to {snapshot};

-- name: number_published_rows
-- For an appending export. `seen` counts how many rows with each digest it has written.
create table if not exists {seen} (_digest uhugeint, _count bigint);

create or replace temp table present as
select *, row_number() over (partition by _digest) as _number
from (select *, md5_number({key}) as _digest from published_rows);

-- name: unseen_rows
select {columns} from present left join {seen} using (_digest) where _number > coalesce(_count, 0) order by all;

-- name: remember_keys
-- A key can be away for a while, as when its row is a problem. So it stays seen.
create or replace table {seen} as
select _digest, max(_count) as _count
from (select _digest, count(*) as _count from present group by all union all from {seen})
group by all

-- name: remember_values
-- Identical values that go and come again are a new row.
create or replace table {seen} as select _digest, count(*) as _count from present group by all

-- name: receipt_with
-- The receipts, from any address, that have that checksum for a table of that name.
select 1
from (from raw._state where name like 'exported to % on %') as stored, json_each(stored.content) as receipt
where receipt.key = ? and (receipt.value ->> 'checksum') = ?
