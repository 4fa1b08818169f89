-- name: set_up_session
-- These override the server's defaults, so that none changes how a value prints or how many rows a query gives.
set session
    sql_mode = '',
    time_zone = '+00:00',
    sql_select_limit = 18446744073709551615,
    sql_big_selects = 1,
    group_concat_max_len = @@max_allowed_packet div 4 * 3,
    net_write_timeout = {write_seconds}

-- name: engines
select table_name, engine from information_schema.tables where table_schema = database()

-- name: columns
select column_name, data_type, column_type, numeric_precision, numeric_scale, is_nullable = 'YES', character_set_name
from information_schema.columns
where table_schema = database() and table_name = {table}
order by ordinal_position

-- name: indexes
select index_name, column_name
from information_schema.statistics
where table_schema = database() and table_name = {table}
order by seq_in_index

-- name: time_limits
show variables where variable_name in ('max_execution_time', 'max_statement_time')

-- name: binlog_settings
select @@log_bin, schema(), current_user(), @@server_id

-- name: range_sums
select {number} as number, count(*) as row_count, {total} as total {rows} group by 1 order by null

-- name: raw_sums
-- For DuckDB: the same checksums of a table of raw, as one text.
select string_agg(concat_ws(' ', number, row_count, total), ',' order by number)
from (select {number} as number, count(*) as row_count, sum({hash}) as total from {raw.rows} group by all)
