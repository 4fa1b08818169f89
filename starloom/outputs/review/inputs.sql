-- What the queries of a review can read besides the marts.

-- name: create
-- One row: the month or the week, and the first day of the one before it.
create temp table period (unit varchar, first_day date, last_day date, first_day_before date, is_over boolean);

-- The sources of the domains that take part. A database or a backup has all that came before the day `as_of`.
-- Other files have none, since only their records tell which days they cover.
create temp table sources (source varchar, label varchar, role varchar, loaded_on date, as_of date);

create temp macro in_period(moment) as
cast(moment as date) between (select first_day from period) and (select last_day from period);

create temp macro by_period_end(moment) as cast(moment as date) <= (select last_day from period);

-- A source as an owner knows it.
create temp macro label_of(name) as coalesce((select map(list(source), list(label)) from sources)[name], name)

-- name: insert_source
-- $4 tells whether it is a file, and $6 is the day of a backup.
insert into sources
values ($1, $2, $3, $5, case when not $4 or $6 is not null then least(cast($5 as date), cast($6 as date)) end)

-- name: insert_period
insert into period
with chosen as (
    select
        cast('1 ' || $unit as interval) as length,
        date_trunc($unit, coalesce(
            cast($day as date),
            (select max(month_start) from months where last_day(month_start) < $today),
            $today
        )) as first_day
)

select $unit, first_day, first_day + length - interval 1 day, first_day - length, first_day + length <= $today
from chosen

-- name: summary
-- The workbook's first sheet, from the lines of the month's page.
select
    section as "Section",
    subject as "Item",
    case level when 'good' then 'OK' when 'warn' then 'Check' when 'bad' then 'Not ready' end as "Status",
    cast(amount as decimal(38, 4)) as "Amount",
    currency as "Currency",
    nullif(text, '') as "Note"
from lines
