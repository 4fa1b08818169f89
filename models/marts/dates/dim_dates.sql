{% set facts = [
    (starloom.optional_ref('daily_sales'), 'sales_date'),
    (starloom.optional_ref('fct_unconfirmed_orders'), 'ordered_at'),
    (starloom.optional_ref('fct_order_status_changes'), 'changed_at'),
    (starloom.optional_ref('fct_returns'), 'returned_at'),
    (starloom.optional_ref('fct_sales'), 'sold_on'),
    (starloom.optional_ref('fct_bank_transactions'), 'booking_date'),
    (starloom.optional_ref('fct_bank_transactions'), 'value_date'),
    (starloom.optional_ref('fct_bank_statements'), 'closed_on'),
    (starloom.optional_ref('fct_provider_transactions'), 'transaction_date'),
    (starloom.optional_ref('fct_journal'), 'entry_date'),
] -%}

with fact_days as (
    {% for fact, column in facts if fact -%}
        select distinct cast({{ column }} as date) as date_day from {{ fact }}
        where {{ column }} is not null
        {{ 'union distinct' if not loop.last }}
    {% endfor %}
),

years as (
    select
        min(extract(year from date_day)) as first_year,
        max(extract(year from date_day)) as last_year
    from fact_days
    where date_day between date '2000-01-01' and date '2088-12-31'
),

days as (
    select date_day from fact_days
    union distinct
    select calendar.date_day
    from ({{ starloom.calendar() }}) as calendar
    inner join years on extract(year from calendar.date_day) between years.first_year and years.last_year
),

numbered as (
    select
        date_day,
        {{ starloom.weekday('date_day') }} as day_of_week
    from days
)

select
    date_day,
    case
        when date_day >= date '1000-01-08' then {{ starloom.add_days('date_day', '1 - day_of_week') }}
    end as week_start,
    {{ starloom.month_of('date_day') }} as month_start,
    {{ starloom.quarter_of('date_day') }} as quarter_start,
    extract(year from date_day) as year_number,
    extract(quarter from date_day) as quarter_number,
    extract(month from date_day) as month_number,
    extract(day from date_day) as day_of_month,
    day_of_week,
    day_of_week >= 6 as is_weekend
from numbered
