-- name: create_incoming
create or replace temp table incoming ({definitions}, _file varchar, _place varchar, _fault varchar);

-- name: find_faulty_key
select {key} from incoming group by {key} having count(*) > 1 or {has_null} limit 1;

-- name: reject_unreadable_rows
create or replace temp table rejected as
select *, {message} as _message from incoming where _fault is not null;

-- name: reject_faulty_keys
-- The readable rows whose key is empty, or is also that of a row with other values.
insert into rejected
select *, {no_key} from incoming where _fault is null and {key_is_empty}
union all
select *, {key_used_twice}
from incoming
semi join (
    select {key} from incoming
    semi join (select {key} from incoming group by all having count(*) > 1) as doubled on {key:incoming=doubled}
    where _fault is null and not ({key_is_empty})
    group by all
    having count(distinct row({values})) > 1
) as clashes on {key:incoming=clashes}
where _fault is null;

-- name: find_repeats
-- The rows that an earlier file has too. Equal rows of one file are numbered, so that two there match two here.
create or replace temp table repeats as
select _row, _file, _place, min(_file) over (partition by {values}, _copy) as _first_file
from (
    select rowid as _row, *, row_number() over (partition by {values}, _file order by rowid) as _copy
    from incoming where _fault is null
)
qualify _file != _first_file;

select arg_min(_place, _row), count(*), _first_file from repeats group by _file, _first_file order by min(_row);

-- name: drop_repeats
delete from incoming where rowid in (select _row from repeats);

-- name: accept
-- A key with any rejected row is left out. So is an unreadable row of a table with no key, whose row key is NULL.
create or replace temp {kind} accepted as
select {distinct} {columns} from incoming anti join rejected on {key:incoming=rejected};

-- name: number_equal_rows
-- A row key is a digest of the row, and its number among the rows that are alike. Until here, each has the number 1.
update {rows} as kept set _row_key = left(kept._row_key, 33) || _number
from (
    select rowid as _row, row_number() over (partition by _row_key) as _number from {rows}
    where hash(_row_key) in (select hash(_row_key) from {rows} group by all having count(*) > 1)
)
where kept.rowid = _row and _number > 1;

-- name: compare
-- One join finds the keys that differ, so that all else reads only their rows.
create or replace temp {kind} compared as {compared};

create or replace temp table differing as
select
    {either_key},
    case when old._is_there is null then 'insert' when new._is_there is null then 'delete' else 'update' end as _operation
from (select *, true as _is_there from accepted) as new
full join (select *, true as _is_there from compared) as old on {key:new=old}
where not ({columns:new=old} and new._is_there is not distinct from old._is_there);

select
    count(*) filter (_operation = 'insert'),
    count(*) filter (_operation = 'update'),
    count(*) filter (_operation = 'delete')
from differing;

-- name: apply_changes
create or replace temp table arrived as
select accepted.*, _operation from accepted inner join differing on {key:accepted=differing};

create or replace temp table departed as
select compared.*, _operation from compared inner join differing on {key:compared=differing};

insert into {raw.changes}
select {columns}, {raw.load_id}, _operation, 'before' from departed where {is_logged}
union all
select {columns}, {raw.load_id}, _operation, 'after' from arrived where {is_logged};

delete from {raw.rows} as kept using departed where {key:kept=departed};
insert into {raw.rows} select {columns} from arrived;
