{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'rule_key', 'coupon_id', 'valid_from', 'product_id'],
    meta={'follows': {'product_id': {
        'opencart.product': 'product_id',
        'opencart.product_code': 'product_id',
        'opencart.product_to_category': 'product_id',
    }}}
) }}

{% set levels = 5 -%}

with coupons as (
    select * from {{ ref('stg_opencart__coupon_versions') }}
),

limits as (
    select * from {{ ref('stg_opencart__coupon_limits') }}
),

-- A definition lasts until the coupon, or one of its products or categories, comes, changes or goes.
changes as (
    {% for part, moment in [
        ('coupons', 'valid_from'), ('coupons', 'valid_to'), ('limits', 'valid_from'), ('limits', 'valid_to')
    ] -%}
        {{ 'union distinct' if not loop.first }}
        select
            shop,
            coupon_id,
            {{ moment }} as changed_at
        from {{ part }}
        where {{ moment }} is not null
    {% endfor %}
),

spans as (
    select
        shop,
        coupon_id,
        changed_at as valid_from,
        lead(changed_at) over (partition by shop, coupon_id order by changed_at) as valid_to
    from changes
),

definitions as (
    select
        spans.*,
        coupons.coupon_hash as rule_key,
        case when coupons.is_percentage then 'percentage' else 'fixed' end as kind,
        coupons.discount,
        coupons.has_free_shipping,
        limits.product_id as listed_product_id,
        limits.category_id
    from spans
    {% for join, part in (('inner', 'coupons'), ('left', 'limits')) -%}
        {{ join }} join {{ part }}
            on
                spans.shop = {{ part }}.shop and spans.coupon_id = {{ part }}.coupon_id
                and spans.valid_from >= {{ part }}.valid_from
                and ({{ part }}.valid_to is null or spans.valid_from < {{ part }}.valid_to)
    {% endfor %}
),

steps as (
    {{ starloom.numbers(1) }}
),

-- A product counts under its categories, and under those up to five levels above them.
memberships as (
    select
        own.shop,
        own.product_id,
        case steps.n
            when 0 then own.category_id
            {% for level in range(1, levels + 1) -%}
                when {{ level }} then level_{{ level }}.parent_id
            {% endfor %}
        end as category_id
    from {{ ref('stg_opencart__product_categories') }} as own
    {% for level in range(1, levels + 1) -%}
        left join {{ ref('stg_opencart__categories') }} as level_{{ level }}
            on
                own.shop = level_{{ level }}.shop
                and {{ 'own.category_id' if loop.first else 'level_' ~ (level - 1) ~ '.parent_id' }}
                = level_{{ level }}.category_id
    {% endfor -%}
    cross join steps
),

rules as (
    select distinct
        definitions.shop,
        definitions.rule_key,
        definitions.coupon_id,
        definitions.valid_from,
        definitions.valid_to,
        definitions.kind,
        definitions.discount,
        definitions.has_free_shipping,
        coalesce(definitions.listed_product_id, memberships.product_id) as product_id
    from definitions
    left join memberships on definitions.shop = memberships.shop and definitions.category_id = memberships.category_id
    where definitions.category_id is null or memberships.product_id is not null
    union all
    select
        shop,
        'points' as rule_key,
        0 as coupon_id,
        timestamp '1970-01-01 00:00:00' as valid_from,
        null as valid_to,
        'points' as kind,
        null as discount,
        false as has_free_shipping,
        product_id
    from {{ ref('stg_opencart__products') }}
    where takes_points
)

select * from rules
where {{ starloom.changed() }}
