-- name: describe
select relname, relkind = 'r', coalesce(obj_description(pg_class.oid, 'pg_class'), ''), (
    select json_object_agg(attname, format_type(atttypid, atttypmod)) from pg_attribute
    where attrelid = pg_class.oid and attnum > 0 and not attisdropped
)
from pg_class join pg_namespace on pg_namespace.oid = relnamespace
where nspname = %s;

-- name: checksum
-- xmin is the transaction that wrote a row. Summing it is far quicker than hashing the values.
-- It is no number, but its age is, and the distance between two ages stays the same.
select count(*), sum(age(xmin)::bigint - age('3'::xid)) from {table};

-- name: primary_key
-- The name of a table's constraint, and its columns. There is no row if it has none.
select conname, array_agg(attname::text order by key_column.place)
from pg_constraint cross join unnest(conkey) with ordinality as key_column (number, place)
join pg_attribute on attrelid = conrelid and attnum = key_column.number
where conrelid = %s::regclass and contype = 'p'
group by conname;

-- name: delete_changed_keys
analyze pg_temp.starloom_keys;
delete from {table} where ({key}) in (select {key} from pg_temp.starloom_keys);
drop table pg_temp.starloom_keys;
