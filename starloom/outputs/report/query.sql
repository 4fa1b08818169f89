-- The queries that query.py wraps around one of a domain's report.sql.

-- name: labels
select
    item,
    case
        when count(*) over (partition by name) = 1 then name
        when count(*) over (partition by name, detail) = 1 and detail is not null then concat(name, ' (', detail, ')')
        else concat(name, ' (no. ', id, ')')
    end as label
from ({query})
order by item

-- name: in_no_period
select 0 as period, null as store, *, cast(amount is null as int) as left_out from ({query})

-- name: facts
-- A day that can be in no period counts as no date. The union adds `item` to a query that has none.
select *, 1 as records, cast(amount is null as int) as left_out, cast(day = '{no_date}' as int) as undated
from (
    select * replace (
        if(cast(day as date) between '1971-01-01' and '2199-12-31', cast(day as date), date '{no_date}') as day
    )
    from (({query}) union all by name (select null as item limit 0))
)

-- name: month_parts
-- The facts by month, for each store and for all. A span can end on the day of the month of `as_of`, up to a year before
-- it, so those months are in two parts.
create or replace temp table {table} as
with facts as (
    select *, if(day(day) > day(as_of) and datediff('month', day, as_of) between 1 and 12, day(as_of), 0) as cut
    from ({facts})
    cross join (select date '{as_of}' as as_of)
)

select part, store_id as store, item, {sums}
from (select *, cast(date_trunc('month', day) as date) + cast(cut as int) as part from facts)
group by grouping sets ((part, item, store_id), (part, item))

-- name: parts_by_view
-- Each part of a month, once for each span that it is in. A span is a period, or one that it is compared with.
with periods as (from report_periods where as_of = '{as_of}'),

spans as (
    select number as period, 'now' as role, first_day, last_day from periods
    union all
    select number, span.key, span.value.first_day, span.value.last_day
    from periods
    cross join unnest(map_entries(comparisons)) as entries (span)
),

parts_of_spans as (
    select period, role, part
    from (select distinct part from {table})
    inner join spans on part between first_day and last_day
    where role in {roles}
)

from {table} inner join parts_of_spans using (part)

-- name: totals
select period, store, role, {sums} from ({parts}) group by all order by period, store

-- name: items
select period, store, item, {sums} from ({parts}) group by all

-- name: changes
-- A change is unknown where either side leaves anything out: the known parts could fall while the whole rises.
from (
    select
        period,
        store,
        item,
        if(sum(left_out) = 0, sum(if(role = 'now', amount, -amount)), null) as amount,
        0 as left_out
    from ({parts})
    group by period, store, item
)
where amount is distinct from 0

-- name: rank
-- The items after the first {most} share one place, and those of them with no amount another. `share` is the percentage
-- of the largest row. parts.html takes the first columns by their order.
select
    period,
    store,
    item,
    items,
    amount,
    left_out,
    cast(100 * size / nullif(max(size) over (partition by period, store), 0) as int) as share,
    * exclude (period, store, item, items, amount, left_out, size, place)
from (
    select
        period,
        store,
        case when place <= {most} then place when amount is null then {most} + 2 else {most} + 1 end as place,
        count(*) as items,
        any_value(item) as item,
        abs(cast(sum(amount) as double)) as size,
        {sums}
    from (select *, row_number() over (partition by period, store order by {order}, item) as place from ({items}))
    group by 1, 2, 3
) as places
order by period, store, places.place

-- name: bars
-- `style` has a bar's size and base, as shares of the chart's height. One with no records is 0, and unknown after `as_of`.
-- What has no date gets the last bar of all time. parts.html takes the columns by their order.
with days as (
    select store_id as store, day, sum(amount) as amount, sum(left_out) as left_out
    from ({facts})
    group by grouping sets ((day, store_id), (day))
),

extent as (
    select coalesce(min(day), '{as_of}') as earliest, coalesce(max(day), '{as_of}') as latest
    from days
    where day != '{no_date}'
),

-- A month has a bar for each day, and a longer period one for each month. Over three years have one for each year.
axes as (
    select
        number as period,
        case
            when kind = 'month' then 'day'
            when kind != 'all' or datediff('month', earliest, latest) < 36 then 'month'
            else 'year'
        end as unit,
        if(kind = 'all', cast(date_trunc(unit, earliest) as date), first_day) as first_day,
        if(kind = 'all', latest, last_day) as last_day
    from report_periods
    cross join extent
    where as_of = '{as_of}'
),

starts as (
    select period, unit, unnest(generate_series(first_day, last_day, cast('1 ' || unit as interval))) as start from axes
    union all
    select period, unit, timestamp '{no_date}' from axes where period = 0
),

labelled as (
    select
        *,
        start = '{no_date}' as is_undated,
        case
            when is_undated then 'No date'
            when unit = 'day' then strftime(start, '%-d %b')
            when unit = 'month' then strftime(start, '%b %Y')
            else strftime(start, '%Y')
        end as label
    from starts
),

sums as (
    select store as its_store, unit, date_trunc(unit, day) as its_start, sum(amount) as known, sum(left_out)::int as left_out
    from days
    cross join (select distinct unit from axes)
    group by all
),

bars as (
    select
        labelled.*,
        store,
        left_out,
        left_out is not null as has_records,
        if(has_records or start > '{as_of}', known, 0) as amount,
        cast(known as double) as size,
        arg_max(start, size) over chart as highest_start,
        least(min(size) over chart, 0) as lowest,
        nullif(greatest(max(size) over chart, 0) - lowest, 0) as height
    from labelled
    cross join (select distinct store from days)
    left join sums on store is not distinct from its_store and labelled.unit = sums.unit and start = its_start
    window chart as (partition by period, store)
    qualify has_records or not is_undated and (start <= '{as_of}' or start < max(start) filter (has_records) over chart)
)

select
    period,
    store,
    unit,
    label,
    amount,
    left_out,
    start = highest_start and amount > 0 as is_highest,
    concat(
        '--size:', cast(coalesce(100 * abs(size) / height, 0) as int), '%',
        ';--base:' || nullif(cast(100 * (least(size, 0) - lowest) / height as int), 0) || '%'
    ) as style
from bars
order by period, store, is_undated, start
