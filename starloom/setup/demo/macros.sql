-- What the demo's scripts have in common. Two variables are set for each: its `size`, and the `seed` of its source.
--
-- Chance comes from MD5, so the data is the same on every version of DuckDB and with any number of threads. Each macro
-- takes a name for what is drawn and the id of the row that it is drawn for. The same two always give the same result.

-- A number from 0 up to, but not including, 1.
create macro fraction(what, id) as
    cast('0x' || left(md5(concat_ws(' ', getvariable('seed'), what, id)), 8) as bigint) / 4294967296;

-- True for that share of the ids.
create macro chance(what, id, share) as fraction(what, id) < share;

-- A whole number, with both ends included.
create macro number_between(what, id, low, high) as
    low + cast(floor(fraction(what, id) * (high - low + 1)) as bigint);

-- An entry of a list.
create macro pick(what, id, entries) as entries[number_between(what, id, 1, len(entries))];

-- A row of a table, as a struct. The column `weight` says how often each row is picked, beside the others.
create macro weighted_pick(what, id, table_name) as
    pick(what, id, (select list(entry order by entry) from query_table(table_name) as entry, range(entry.weight)));

-- An exact decimal: -1250 gives -12.50.
create macro amount(cents) as cast(cents as bigint) * 0.01;

create macro opening_day() as date '2024-01-01';
create macro closing_day() as date '2025-12-31';

-- The ids from 1 to the size, each with a `moment` that ascends with it, between seven in the morning and eleven at
-- night. The business is busiest before Christmas, and grows by 70% in its two years.
create macro calendar() as table
with days as (
    select
        opening_day() + cast(number as int) as day,
        [85, 80, 90, 95, 100, 95, 85, 85, 100, 110, 155, 170][month(day)]
            * (100 + 70 * number // (closing_day() - opening_day()))
            * number_between('how busy', number, 60, 140) as weight
    from range(closing_day() - opening_day() + 1) as _(number)
),

-- The days laid end to end, each as long as its weight.
spans as (
    select day, weight, cast(sum(weight) over (order by day) - weight as bigint) as starts_at from days
),

-- One point from each of as many equal slices of that line as there are ids.
points as (
    select
        id,
        cast(floor((id - 1 + fraction('moment', id)) / getvariable('size') * (select sum(weight) from days)) as bigint)
            as point
    from range(1, getvariable('size') + 1) as _(id)
)

select id, day + interval 7 hours + to_seconds(16 * 3600 * (point - starts_at) // weight) as moment
from points
asof join spans on point >= starts_at;
