{# The body of a test that ties tables together: a row if their `totals` queries of (row_count, amount) differ. #}
{% macro totals_differ(totals) -%}
    select
        min(row_count) as least_rows,
        max(row_count) as most_rows,
        min(coalesce(amount, 0)) as least_amount,
        max(coalesce(amount, 0)) as most_amount
    from {{ totals }}
    having min(row_count) != max(row_count) or min(coalesce(amount, 0)) != max(coalesce(amount, 0))
{%- endmacro %}
