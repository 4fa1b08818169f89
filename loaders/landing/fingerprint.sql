-- name: sample
-- Two copies of a database have some of these rows in common, however much it grew between them: the first keys, or,
-- where old rows are deleted, those with the lowest hashes.
with dated as not materialized (select {key}, {created} as _created from {raw.rows} where {created} is not null)

select md5(concat_ws(', ', {key})), md5(cast(_created as varchar))
from ((from dated order by {key} limit 200) union (from dated order by hash({key}) limit 200));

-- name: extent
with dated as not materialized (select {key}, {created} as _created from {raw.rows} where {created} < '{plausible}')

select struct_pack(
    records := {records},
    first := (select strftime(min(_created), '%-d %B %Y') from dated),
    last := strftime(_created, '%-d %B %Y'),
    last_key := concat_ws(', ', {key})
)
from (from dated order by _created desc, {key} desc limit 1);

-- name: latest_time
-- With no rows, it is the earliest time that Python has.
select coalesce(cast(max({column}) as timestamp), '0001-01-01') from {raw.rows} where {column} < '{plausible}';

-- name: highest_id
select coalesce(cast(max({column}) as hugeint), 0) from {raw.rows};

-- name: dumped_at
-- The date of the backup that a source was last loaded from. Other readers' bookmarks have none, and need not be JSON.
select max(cast(try(bookmark ->> 'dumped_at') as timestamp)) from raw._tables where table_name in ({identifiers});
