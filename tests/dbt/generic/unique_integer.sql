{#
    `unique_combination`, with the same result, for two columns of which the second holds whole numbers, such as a shop
    and its ids. On DuckDB it is several times as quick: it sets a bit for each number in blocks of 64, and looks for
    doubles only in a block that has more rows than bits.
#}
{% test unique_integer(model, columns) %}
    {% set within, number = columns %}
    {% set suspects %}(
        select {{ within }}, {{ number }} from {{ model }}
        where {{ starloom.block_of(number) }} in (
            select block from ({{ starloom.bits_by_block(model, number, within) }}) where row_count > bit_count(bits)
        )
    ){% endset %}
    {{ starloom.test_unique_combination(suspects if target.type == 'duckdb' else model, columns) }}
{% endtest %}
