-- name: sample
-- Two copies of a database have some of these rows in common, however much it grew between them: the first keys, or,
-- where old rows are deleted, those with the lowest hashes.
with dated as not materialized (select {key}, {created} as _created from {raw.rows} where {created} is not null)

select md5(concat_ws(', ', {key})), md5(cast(_created as varchar))
from ((from dated order by {key} limit 200) union (from dated order by hash({key}) limit 200));

-- name: extent
with dated as not materialized (select {key}, {created} as _created from {raw.rows} where {created} < {plausible})

select
    (select strftime(min(_created), '%-d %B %Y') from dated),
    strftime(_created, '%-d %B %Y'),
    concat_ws(', ', {key})
from (from dated order by _created desc, {key} desc limit 1);

-- name: latest_time
select cast(max({column}) as timestamp) from {raw.rows} where {column} < {plausible} having count(*) > 0;

-- name: highest_id
select cast(max({column}) as hugeint) from {raw.rows} having count({column}) > 0;
