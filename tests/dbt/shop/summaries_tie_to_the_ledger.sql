-- Each entry balances, and each shop has the same net sales in daily_sales and monthly_close as in the ledger.
with amounts as (
    select
        shop,
        sum(net_sales) as by_day,
        sum(case when entry_date is not null then net_sales end) as by_month,
        count(case when net_sales + tax + vouchers_sold != prepaid + amount_due then 1 end) as unbalanced
    from {{ ref('fct_sales_ledger') }}
    group by shop
    union all
    select
        shop,
        -net_sales as by_day,
        0 as by_month,
        0 as unbalanced
    from {{ ref('daily_sales') }}
    union all
    select
        shop,
        0 as by_day,
        -net_sales as by_month,
        0 as unbalanced
    from {{ ref('monthly_close') }}
)

select shop from amounts
group by shop
having sum(by_day) != 0 or sum(by_month) != 0 or sum(unbalanced) > 0
