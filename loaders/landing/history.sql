-- name: compare_versions
-- Makes the temporary tables `ended` and `begun`, and counts their rows.
create temp {kind} open_versions as
select stored.rowid as _place, stored.* from {raw.rows} as stored {in_scope} where _valid_to is null;

create temp {kind} present_rows as {versions} as stored {in_scope};

create or replace temp table ended as from open_versions anti join present_rows on {kept:open_versions=present_rows};
create or replace temp table begun as from present_rows anti join open_versions on {kept:open_versions=present_rows};

drop {kind} open_versions;
drop {kind} present_rows;

select (select count(*) from ended) + (select count(*) from begun);

-- name: apply_versions
-- Closes the versions in `ended`, and adds those in `begun`. To delete and add is far quicker than to update.
delete from {raw.rows} where rowid in (select _place from ended);

insert into {raw.rows} by name
select * exclude (_place) replace ({now} as _valid_to) from ended
union all by name
from begun;

insert into {raw.changes} by name
select *, {raw.load_id} as _load_id
from (
    select * exclude (_place), 'update' as _operation, 'before' as _image from ended
    union all by name
    select * exclude (_place) replace ({now} as _valid_to), 'update' as _operation, 'after' as _image from ended
    union all by name
    select *, 'insert' as _operation, 'after' as _image from begun
)
where {is_logged};
