{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'order_total_id'],
    meta={'follows': {'order_id': {'opencart.order_total': 'order_id', 'int_shop__tax_bases': 'order_id'}}}
) }}

{% set either = '(select 0 as n union all select 1 as n)' -%}
{% set among_twins = 'partition by totals.shop, totals.order_id, totals.amount_stored, known_names.tax_name' -%}
{#- An extension may round a tax to cents. -#}
{% set rounding = 0.006 -%}
{% set is_exact = 'miss <= ' ~ rounding -%}

with totals as (
    select * from {{ ref('stg_opencart__order_totals') }}
    where part = 'tax' and amount_stored != 0 and {{ starloom.changed() }}
),

tax_names as (
    select distinct
        shop,
        coalesce(tax_name, '') as tax_name
    from totals
),

-- The rates that a name can stand for: those listed under it, and one in the name itself. NULL is the order's own.
candidates as (
    select
        shop,
        coalesce(tax_name, '') as tax_name,
        case when not is_fixed then rate end as rate,
        is_fixed
    from {{ ref('stg_opencart__tax_rates') }}
    union distinct
    select
        tax_names.shop,
        tax_names.tax_name,
        case when sides.n = 1 then {{ starloom.percentage_in('tax_names.tax_name') }} end as rate,
        false as is_fixed
    from tax_names
    cross join {{ either }} as sides
),

known_names as (
    select
        shop,
        tax_name,
        count(case when is_fixed then 1 end) > 0 as has_fixed
    from candidates
    where is_fixed or rate is not null
    group by shop, tax_name
),

-- Twins are taxes with one amount, and no known name that tells them apart. They take the best rate and the next.
taxes as (
    select
        totals.shop,
        totals.order_id,
        totals.order_total_id,
        totals.tax_name,
        totals.amount_stored,
        coalesce(known_names.has_fixed, false) as has_fixed,
        count(*) over (partition by totals.shop, totals.order_id) = 1 as is_alone,
        row_number() over ({{ among_twins }} order by totals.order_total_id) as twin,
        count(*) over ({{ among_twins }}) as twins
    from totals
    left join known_names on totals.shop = known_names.shop and totals.tax_name = known_names.tax_name
),

bases as (
    select
        runs.*,
        shipping.n as with_shipping,
        extensions.n as before_extensions,
        cast(runs.lines_stored as decimal(19, 4)) + shipping.n * runs.shipping_stored + fees.n * runs.fees_stored
        - case when extensions.n = 1 then runs.extensions_stored else 0 end as base_stored
    from {{ ref('int_shop__tax_bases') }} as runs
    cross join {{ either }} as shipping
    cross join {{ either }} as fees
    cross join {{ either }} as extensions
    where
        (shipping.n = 0 or runs.shipping_stored != 0) and (fees.n = 0 or runs.fees_stored != 0)
        and (extensions.n = 0 or runs.extensions_stored != 0) and {{ starloom.changed() }}
),

tried as (
    select
        taxes.*,
        bases.lowest,
        bases.highest,
        bases.with_shipping,
        bases.before_extensions,
        bases.base_stored,
        coalesce(candidates.rate, bases.own_rate) as rate,
        candidates.rate is not null as is_stated,
        cast(bases.leeway_stored as double) as leeway,
        abs(taxes.amount_stored - cast(bases.base_stored as double) * coalesce(candidates.rate, bases.own_rate) / 100)
            as miss
    from taxes
    inner join bases on taxes.shop = bases.shop and taxes.order_id = bases.order_id
    inner join candidates on taxes.shop = candidates.shop and coalesce(taxes.tax_name, '') = candidates.tax_name
    where bases.base_stored != 0 and (candidates.rate > 0 or (candidates.rate is null and not taxes.has_fixed))
),

-- A stated rate that the lines bear alone fits best. They can bear more only where the order has another tax,
-- and the rate must then give the amount exactly: within the leeway, today's rate would pass for an older one.
fits as (
    select
        *,
        case
            when is_stated and lowest > rate - 0.1 and highest < rate + 0.1
                then case when {{ is_exact }} then 1 else 2 end
            when is_stated and lowest is null then case when {{ is_exact }} then 2 end
            when is_stated and lowest > rate - 0.1 and not is_alone then case when {{ is_exact }} then 2 end
            when not is_stated then case when {{ is_exact }} then 3 else 4 end
        end as fit
    from tried
    where miss <= {{ rounding }} + leeway * rate / 100
),

best_by_rate as (
    select
        *,
        row_number() over (
            partition by shop, order_total_id, rate
            order by fit, miss, coalesce(lowest, 1e6), highest, before_extensions, with_shipping
        ) as preference
    from fits
    where fit is not null
),

ranked as (
    select
        *,
        row_number() over (partition by shop, order_total_id order by fit, miss, rate) as place,
        count(*) over (partition by shop, order_total_id) as places,
        count(*) over (partition by shop, order_total_id order by fit) as rivals
    from best_by_rate
    where preference = 1
),

-- Where two rates fit equally well, or two taxes of one name come to one rate, the order does not tell.
chosen as (
    select
        *,
        rivals <= twins and count(*) over (partition by shop, order_id, tax_name, rate) <= twins
        and ({{ is_exact }} or is_stated or is_alone) as is_certain,
        case
            when lowest is null then with_shipping * max(with_shipping) over earlier = 1
            else max(highest) over earlier >= lowest
        end as is_stacked
    from ranked
    where place = least(twin, places)
    window earlier as (
        partition by shop, order_id order by coalesce(lowest, 1e6) asc, base_stored desc, order_total_id asc
        rows between unbounded preceding and 1 preceding
    )
)

select
    taxes.shop,
    taxes.order_id,
    taxes.order_total_id,
    taxes.tax_name,
    taxes.amount_stored,
    cast(chosen.rate as decimal(12, 4)) as rate,
    chosen.rate is null and taxes.has_fixed as is_fixed,
    {{ starloom.as_amount(
        'case when chosen.leeway > 0 and chosen.miss > 0.0001 then '
        ~ starloom.divide('taxes.amount_stored', 'chosen.rate * 0.01') ~ ' else chosen.base_stored end'
    ) }} as base_stored,
    chosen.lowest,
    chosen.highest,
    coalesce(chosen.before_extensions = 1, false) as is_before_extensions,
    coalesce(chosen.is_stacked, false) as is_stacked
from taxes
left join chosen on taxes.shop = chosen.shop and taxes.order_total_id = chosen.order_total_id and chosen.is_certain
