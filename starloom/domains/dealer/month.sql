-- name: record_days
select distinct 'sales' as source, cast(sold_on as date) as day from fct_sales;

-- name: problem_days
select source, code, record, cast(sold_on as date) as first_day, cast(sold_on as date) as last_day
from problems
inner join fct_sales on record = cast(sale_id as varchar)
where source = 'sales' and table_name = 'sale' and sold_on is not null;

-- name: dealer_totals
-- The period, and then the one before. A sum is 0 where nothing was sold, and NULL where none of it is known.
with spans as (
    select first_day, last_day from period
    union all
    select first_day_before, first_day - 1 from period
)

select
    count(sale_id) as cars,
    case when cars > 0 then sum(price) when reaches >= first_day and state != 'not loaded' then 0 end as prices,
    case when cars > 0 then sum(profit) else prices end as profit,
    cars - count(price) as without_price,
    cars - count(fct_sales.profit) as without_profit,
    state = 'whole' as is_whole
from spans
inner join coverage on source = 'sales'
left join fct_sales on cast(sold_on as date) between first_day and last_day
group by first_day, state, reaches
order by first_day desc;
