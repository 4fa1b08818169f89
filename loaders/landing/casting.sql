-- name: typed_rows
-- The inner query puts each column's text beside its typed value, so that the outer one can tell a failed cast from an
-- empty cell.
select {typed}, nullif(concat_ws(',', cells._fault, {faults}), '') as _fault
from (select {cells}, _fault from arrow_batch as batch) as cells

-- name: cast_narrow_first
coalesce(cast(try_cast({text} as {narrow}) as {type}), try_cast({text} as {type}))

-- name: cast_with_offset
-- A time with an offset, such as +02:00, is converted to UTC. A plain cast would drop the offset.
case
    when regexp_matches({text}, ':\d\d(\.\d+)?[+-]\d\d(:?\d\d)?$')
    then make_timestamp(epoch_us(try_cast({text} as timestamptz)))
    else {cast}
end

-- name: keep_common_era
-- MySQL holds the year 0000, which Python, PostgreSQL and spreadsheets do not.
case when {value} >= '0001-01-01' then {value} end
