-- Statements for MySQL and MariaDB. The drivers take one at a time, so a piece that has several is split at each semicolon.

-- name: session
set names utf8mb4 collate {collation};
set session
    -- Nothing may be cut short or rounded in silence. The server's own mode could also change what || or \ means.
    sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION',
    time_zone = '+00:00',
    autocommit = 1,
    group_concat_max_len = 1048576,
    max_sort_length = 4096,
    sort_buffer_size = 16777216,
    tmp_table_size = 268435456,
    max_heap_table_size = 268435456,
    join_buffer_size = 33554432
    -- MariaDB alone runs what is between these marks. It would otherwise compute a grouped CTE again for each row that
    -- joins it, subqueries and all.
    /*M! , optimizer_switch = 'split_materialized=off' */

-- name: wants_primary_keys
show variables
-- The settings with which a server wants a primary key on every table, temporary ones too. The last is MariaDB's.
where variable_name in ('sql_require_primary_key', 'sql_generate_invisible_primary_key', 'innodb_force_primary_key')
    and value = 'ON'

-- name: definition
select
    -- All that the server says of a table's definition, but for its name and its indexes.
    engine, table_comment, column_name, column_type, collation_name, is_nullable, column_key = 'PRI', column_comment
from (select engine, table_comment from information_schema.tables where table_schema = {0} and table_name = {1}) as whole
cross join information_schema.columns
where table_schema = {0} and table_name = {1}
order by ordinal_position

-- name: swap
drop table if exists {old};
create table if not exists {current} like {new};
rename table {current} to {old}, {new} to {current};
drop table {old}
