-- name: record_days
select distinct shop as source, entry_date as day from fct_sales_ledger;

-- name: problem_days
-- A fault in an order bears on the days from its sale to its last entry.
select source, code, record, min(entry_date) as first_day, max(entry_date) as last_day
from problems
inner join fct_sales_ledger on source = shop and try_cast(record as bigint) = order_id
where
    entry_date is not null
    and code in (
        'no_exchange_rate', 'order_has_no_amount', 'order_has_no_lines', 'order_lines_do_not_add_up',
        'order_totals_do_not_add_up'
    )
group by all
union all
-- A refund that the ledger lacks can be of any day since its order.
select source, code, record, try_cast(facts ->> 'day' as date), date '9999-12-31'
from problems
where
    code in ('refund_amount_unknown', 'refund_came_back', 'cancelled_order_has_a_remainder')
    and try_cast(facts ->> 'day' as date) is not null
union all
-- Costs are no part of the books.
select source, code, record, null, null from problems where source = 'product_costs';

-- name: shop_sales
-- Each shop's sums in the period and in the one before, and after several shops those of all, with no `shop`.
-- A sum is 0 where nothing was sold, and NULL where none of it is known.
with shops as (
    select source as shop, label, ends_before, state = 'whole' as is_whole, reaches
    from coverage
    where source in (select shop from dim_stores)
),

entries as (
    select *, entry_date >= first_day as is_now, entry_date >= first_day and entry_type = 'refund' as is_refund
    from fct_sales_ledger, period
    where entry_date between first_day_before and last_day
),

by_shop as (
    select
        shop,
        label,
        is_whole,
        case when count_if(is_now) > 0 then sum(net_sales) filter (is_now) when not ends_before then 0 end as net_sales,
        case when count_if(is_now) > 0 then sum(tax) filter (is_now) when not ends_before then 0 end as tax,
        case when count_if(is_refund) > 0 then sum(net_sales) filter (is_refund) when not ends_before then 0 end
            as refunds,
        case
            when count_if(not is_now) > 0 then sum(net_sales) filter (not is_now)
            when reaches >= (select first_day_before from period) then 0
        end as net_sales_before,
        count(*) filter (is_refund) as refund_count,
        count(*) filter (is_now and net_sales is null) as left_out,
        count(*) filter (is_refund and net_sales is null) as refunds_left_out,
        count(*) filter (not is_now and net_sales is null) as left_out_before
    from shops
    left join entries using (shop)
    group by shop, label, is_whole, ends_before, reaches
)

select
    shop,
    if(shop is null, 'All shops', any_value(label)) as label,
    bool_and(is_whole) as is_whole,
    sum(columns(* exclude (shop, label, is_whole))),
    (select max(reporting_currency) from monthly_close) as currency
from by_shop
group by rollup (shop)
having shop is not null or count(*) > 1
order by shop nulls first;

-- name: shop_closes
-- `edited` are the orders that changed after the close. A refund or a cancellation is of its own month instead.
select
    label,
    source,
    monthly_close.*,
    (
        select list(distinct order_id order by order_id)
        from fct_order_changes
        where
            shop = source and in_period(month_start) and order_id is not null
            and what_happened not in ('refunded', 'partly refunded', 'cancelled')
    ) as edited
from sources
left join monthly_close on source = shop and in_period(month_start)
where source in (select shop from dim_stores)
order by label;

-- name: journal_gaps
select entry_date, 1 as left_out from fct_sales_ledger where net_sales is null and in_period(entry_date);
