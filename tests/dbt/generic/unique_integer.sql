{#
    dbt's `unique`, with the same result, for a column of whole numbers. On DuckDB it is several times as quick: it sets
    a bit for each value in blocks of 64, and looks for doubles only in a block that has more rows than bits.
#}
{% test unique_integer(model, column_name) %}
    {% set suspects %}(
        select {{ column_name }} from {{ model }}
        where {{ starloom.block_of(column_name) }} in (
            select block from ({{ starloom.bits_by_block(model, column_name) }}) where row_count > bit_count(bits)
        )
    ){% endset %}
    {{ dbt.test_unique(suspects if target.type == 'duckdb' else model, column_name) }}
{% endtest %}
