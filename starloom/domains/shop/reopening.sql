-- name: reopen
-- No close then reaches $month or any later one. The next load closes those that are due, as the data then is.
update {table} set first_open_month = $month where first_open_month > $month and source in $shops

-- name: forget_published
delete from raw.settings__closed_months where month_start >= $month and shop in $shops

-- name: is_clock_behind
-- An order cannot be placed after the present, so a clock that says so is wrong itself.
select coalesce(arg_max(date_added, order_id) > $tomorrow, false) from raw.{shop}__order

-- name: first_month_closed_in_the_future
select source, coalesce(max(first_open_month) filter (_valid_from <= $tomorrow), date '1000-01-01')
from raw.settings__closing__history
group by source
having max(_valid_from) > $tomorrow

-- name: bring_back_to_the_present
-- Each time in the future becomes the present, plus as many microseconds as keep the versions in order.
create or replace temp table future_times as
select stamp, $now + to_microseconds(row_number() over (order by stamp)) as corrected
from (select _valid_from as stamp from {table} union select _valid_to from {table})
where stamp > $now

-- name: correct_column
update {table} set {column} = corrected from future_times where {column} = stamp
