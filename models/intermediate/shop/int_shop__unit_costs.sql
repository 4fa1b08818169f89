with shops as (
    {{ starloom.shops() }}
),

listed as (
    select
        shops.shop,
        lower(costs.model) as model_key,
        coalesce(costs.valid_from, date '1000-01-01') as valid_from,
        costs.shop is not null as is_own,
        costs.unit_cost,
        costs.currency_code,
        min(case when costs.shop is not null then coalesce(costs.valid_from, date '1000-01-01') end)
            over (partition by shops.shop, lower(costs.model)) as own_from
    from {{ ref('stg_product_costs__costs') }} as costs
    inner join shops on costs.shop is null or costs.shop = shops.shop
),

-- The costs of all shops hold until a shop has one of its own.
distinct_costs as (
    select
        shop,
        model_key,
        valid_from,
        min(currency_code) as currency_code,
        -- Two spellings of one model with different costs leave its cost unknown.
        case
            when min(unit_cost) = max(unit_cost) and min(currency_code) = max(currency_code) then min(unit_cost)
        end as unit_cost
    from listed
    where is_own or own_from is null or valid_from < own_from
    group by shop, model_key, valid_from
)

select
    shop,
    model_key,
    valid_from,
    lead(valid_from) over (partition by shop, model_key order by valid_from) as valid_to,
    unit_cost,
    case when unit_cost is not null then currency_code end as currency_code
from distinct_costs
