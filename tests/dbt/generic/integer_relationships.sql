{#
    dbt's `relationships`, with the same result, for columns of whole numbers. On DuckDB it is several times as quick:
    it sets a bit for each value in blocks of 64, and joins only the blocks in which the child has a bit of its own.
#}
{% test integer_relationships(model, column_name, to, field) %}
    {% if target.type != 'duckdb' %}
        {{ dbt.test_relationships(model, column_name, to, field) }}
    {% else %}
        with suspect_blocks as (
            select child.block
            from ({{ starloom.bits_by_block(model, column_name) }}) as child
            left join ({{ starloom.bits_by_block(to, field) }}) as parent on child.block = parent.block
            where child.block = 0 or (child.bits & ~coalesce(parent.bits, 0)) != 0
        )

        {% set only_suspects = '(select * from {} where {} in (select block from suspect_blocks))' %}
        select * from ({{ dbt.test_relationships(
            only_suspects.format(model, starloom.block_of(column_name)), column_name,
            only_suspects.format(to, starloom.block_of(field)), field,
        ) }})
    {% endif %}
{% endtest %}
