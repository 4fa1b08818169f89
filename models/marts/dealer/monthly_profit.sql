with sales as (
    select
        *,
        {{ starloom.month_of('sold_on') }} as sales_month
    from {{ ref('fct_sales') }}
),

branches as (
    select * from {{ ref('dim_branches') }}
),

cars as (
    select * from {{ ref('dim_cars') }}
)

select
    sales.sales_month,
    sales.branch_id,
    branches.branch,
    cars.model_id,
    cars.brand,
    cars.model,
    count(*) as sales,
    sum(sales.price) as revenue,
    sum(sales.profit) as profit,
    count(*) - count(sales.profit) as sales_without_profit
from sales
left join branches on sales.branch_id = branches.branch_id
left join cars on sales.car_id = cars.car_id
group by sales.sales_month, sales.branch_id, branches.branch, cars.model_id, cars.brand, cars.model
