with refunds as (
    select
        *,
        cast(refund_date as {{ starloom.column_type('timestamp') }}) as refund_time
    from {{ ref('int_shop__partial_refunds') }}
    where refund_date is not null
),

periods as (
    select
        shop,
        order_id,
        refund_time as from_time,
        lead(refund_time) over (partition by shop, order_id order by refund_number) as to_time,
        refunded - coalesce(vouchers_sold, 0) as refunded_sales,
        is_whole
    from refunds
)

select * from periods
where to_time is null or to_time > from_time
union all
select
    shop,
    order_id,
    null as from_time,
    min(refund_time) as to_time,
    0 as refunded_sales,
    false as is_whole
from refunds
group by shop, order_id
