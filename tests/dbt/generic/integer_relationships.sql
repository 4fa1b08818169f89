{#
    dbt's `relationships` for whole numbers that are ids only `within` another column, such as a shop. On DuckDB it sets
    a bit for each number in blocks of 64, and joins only the blocks in which the child has a bit of its own.
#}
{% test integer_relationships(model, column_name, to, field, within) %}
    {% set is_by_blocks = target.type == 'duckdb' %}
    {% set only_suspects = '(select * from {} where {} in (select block from suspect_blocks))' %}
    {% if is_by_blocks %}
        with suspect_blocks as (
            select child.block
            from ({{ starloom.bits_by_block(model, column_name, within) }}) as child
            left join ({{ starloom.bits_by_block(to, field, within) }}) as parent using ({{ within }}, block)
            where child.block = 0 or (child.bits & ~coalesce(parent.bits, 0)) != 0
        )
    {% endif %}

    select child.{{ within }}, child.{{ column_name }}
    from {{ only_suspects.format(model, starloom.block_of(column_name)) if is_by_blocks else model }} as child
    left join {{ only_suspects.format(to, starloom.block_of(field)) if is_by_blocks else to }} as parent
        on child.{{ within }} = parent.{{ within }} and child.{{ column_name }} = parent.{{ field }}
    where child.{{ column_name }} is not null and parent.{{ field }} is null
{% endtest %}
