{#- Each lookup: the problem's code, a record's source, table and model, then its foreign key and what that is in. -#}
{% set lookups = [
    ('unknown_category', 'crm', 'customer', ref('stg_crm__customers'), 'category_id', ref('stg_crm__categories')),
    ('unknown_country', 'sales', 'city', ref('stg_sales__cities'), 'country_id', ref('stg_sales__countries')),
    ('unknown_city', 'sales', 'branch', ref('stg_sales__branches'), 'city_id', ref('stg_sales__cities')),
    ('unknown_car_model', 'sales', 'car', ref('stg_sales__cars'), 'model_id', ref('stg_car_details__models')),
    ('unknown_car', 'sales', 'sale', ref('stg_sales__sales'), 'car_id', ref('stg_sales__cars')),
    ('unknown_customer', 'sales', 'sale', ref('stg_sales__sales'), 'customer_id', ref('stg_crm__customers')),
    ('unknown_branch', 'sales', 'sale', ref('stg_sales__sales'), 'branch_id', ref('stg_sales__branches')),
] -%}
{#- A dealer may do without these: with no id, or no table to look it up in, nothing is missing. -#}
{% set optional = ['category_id', 'country_id', 'city_id'] -%}

select {{ starloom.problem('sales', 'sale', 'sale_id', 'sale_has_no_price') }}
from {{ ref('stg_sales__sales') }}
where price is null

union all
select {{ starloom.problem('sales', 'sale', 'sale_id', 'sale_has_no_date') }}
from {{ ref('stg_sales__sales') }}
where sold_on is null

union all
select {{ starloom.problem('sales', 'car', 'car_id', 'car_has_no_cost') }}
from {{ ref('stg_sales__cars') }}
where cost is null

union all
select {{ starloom.problem('sales', 'car', 'car_id', 'car_sold_twice', {'sales': 'sales', 'ids': 'sale_ids'}) }}
from (
    select
        car_id,
        count(*) as sales,
        {{ starloom.join_list(starloom.as_text('sale_id'), 'sold_on is null, sold_on, sale_id') }} as sale_ids
    from {{ ref('stg_sales__sales') }}
    where car_id is not null
    group by car_id
    having count(*) > 1
) as resold
{% for code, source_name, table_name, records, foreign_key, parents in lookups %}
    union all
    select {{ starloom.problem(
        source_name, table_name, 'records.' ~ table_name ~ '_id', code, {'id': 'records.' ~ foreign_key}
    ) }}
    from {{ records }} as records
    left join {{ parents }} as parents on records.{{ foreign_key }} = parents.{{ foreign_key }}
    where
        parents.{{ foreign_key }} is null
        {% if foreign_key in optional -%}
            and records.{{ foreign_key }} is not null and exists (select 1 from {{ parents }})
        {%- endif %}
{% endfor -%}
