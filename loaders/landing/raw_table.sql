-- name: recreate
create or replace table {raw.rows} ({columns});
create or replace table {raw.changes} ({columns}, _load_id bigint, _operation varchar, _image varchar);

-- name: widen
create or replace table {raw.rows} as {kept} ({query} limit 0);

create or replace table {raw.changes} as
select *, 0::bigint as _load_id, '' as _operation, '' as _image from {raw.rows} limit 0;

-- name: add_problem_codes
-- The next load replaces these rows. A table with problems is always compared in full, unless its bookmark says that
-- its file is unchanged. So a backup's bookmark is cleared. That of other files is JSON, and has a digest of our code.
create or replace table raw._problems as
select *, 'earlier_text' as code, cast(json_object('text', detail) as varchar) as facts from raw._problems;

update raw._tables set bookmark = null
where not starts_with(bookmark, '{{') and table_name in (select source || '__' || table_name from raw._problems);

-- name: file_problems
-- The rows are a JSON list of lists.
insert into raw._problems (source, table_name, record, reason, detail, code, facts)
select row[1], row[2], row[3], row[4], row[5], row[6], row[7]
from unnest(from_json({rows}, '[["varchar"]]')) as listed(row);

-- name: save
delete from raw._tables where table_name in ({names});
insert into raw._tables ({columns}) values ({rows});

-- name: find_number
-- The union gives the table that column, if it lacks it.
select 1
from (from {raw.rows} union all by name select null as {column})
where {column} is not null and typeof({column}) != 'VARCHAR'
limit 1;
