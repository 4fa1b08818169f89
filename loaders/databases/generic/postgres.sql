-- name: set_up_session
-- These override the server's defaults, so that none changes how a value prints.
set local datestyle = ISO;
set local intervalstyle = postgres;
set local extra_float_digits = 3

-- name: tables
-- The tables, views, materialized views and foreign tables, and whether each is on the search path.
select nspname, relname, pg_table_is_visible(pg_class.oid)
from pg_class
inner join pg_namespace on pg_namespace.oid = relnamespace
where relkind in ('r', 'p', 'v', 'm', 'f')
    and relispopulated
    and nspname !~ '^(pg_|information_schema$)'
    and has_schema_privilege(pg_namespace.oid, 'usage')
