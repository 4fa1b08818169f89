-- The queries that query.py wraps around one of a domain's report.sql.

-- name: labels
select
    item,
    case
        when count(*) over (partition by name) = 1 then name
        when count(*) over (partition by name, detail) = 1 and detail is not null then concat(name, ' (', detail, ')')
        else concat(name, ' (no. ', id, ')')
    end
from ({query})
order by item

-- name: facts
-- A day that can be in no period counts as no date.
select * replace (
    if(cast(day as date) between '1971-01-01' and '2199-12-31', cast(day as date), date '{no_date}') as day
)
from ({query})

-- name: counted
select *, 1 as records, cast(amount is null as int) as left_out, cast(day = '{no_date}' as int) as undated
from ({facts})

-- name: by_day
select coalesce(cast(store_id as varchar), ''), day, sum(amount), count(*) - count(amount)
from ({facts})
group by grouping sets ((day, store_id), (day))
order by day

-- name: sum_by_view
-- A span ends either with a month or on the same day of one, so the facts are first summed by the two parts of each month.
select period, role, coalesce(cast(store_id as varchar), '') as store, item, {sums}
from (
    select
        cast(date_trunc('month', day) as date) + cast(if(day(day) > {cut_off}, {cut_off}, 0) as int) as part,
        store_id,
        {item} as item,
        {sums}
    from ({facts})
    group by 1, 2, 3
)
inner join (values {spans}) as _(period, role, first_day, last_day) on part between first_day and last_day
group by grouping sets ((period, role, item, store_id), (period, role, item))

-- name: changes
select period, store, item, sum(if(role = 'now', amount, -amount)) as amount
from {item_sums}
where role in ('now', '{role}')
group by all
having sum(if(role = 'now', amount, -amount)) != 0

-- name: rank
-- The items after the first {most} share one place.
select period, store, least(place, {most} + 1) as place, count(*) as items, any_value(item) as item, {sums}
from (select *, row_number() over (partition by period, store order by {order}, item) as place from ({items}))
group by all
order by place
