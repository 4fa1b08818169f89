{# The block of 64 that a whole number is in. NULL, and a number too large for a bigint, count as 0. #}
{% macro block_of(column) -%}
    (coalesce(try_cast({{ column }} as bigint), 0) >> 6)
{%- endmacro %}


{#
    A query of (block, row_count, bits) for a column of whole numbers. `bits` has one set for each value present.
    Each value of the column `within` has blocks of its own.
#}
{% macro bits_by_block(relation, column, within) -%}
    select
        {{ within }},
        {{ starloom.block_of(column) }} as block,
        count(*) as row_count,
        bit_or(cast(1 as ubigint) << cast(coalesce(try_cast({{ column }} as bigint), 0) & 63 as ubigint)) as bits
    from {{ relation }}
    group by 1, 2
{%- endmacro %}
