{#
    dbt's `unique`, with the same result, for a column of whole numbers. On DuckDB it is several times as quick: it sets
    a bit for each value in blocks of 64, and looks for doubles only in a block that has more rows than bits.
#}
{% test unique_integer(model, column_name) %}
    {% set number = 'coalesce(try_cast(' ~ column_name ~ ' as bigint), 0)' %}
    {% set suspects %}(
        select {{ column_name }} from {{ model }}
        where {{ number }} >> 6 in (
            select {{ number }} >> 6 from {{ model }}
            group by 1
            having count(*) > bit_count(bit_or(cast(1 as ubigint) << cast({{ number }} & 63 as ubigint)))
        )
    ) as suspects{% endset %}
    {{ dbt.test_unique(suspects if target.type == 'duckdb' else model, column_name) }}
{% endtest %}
