{# The names of the shops. A unit test gives rows to the source `opencart`, so there that is the only one. #}
{% macro shop_names() %}
    {{ return(['opencart'] if model.resource_type == 'unit_test' else starloom.sources_of_kind('opencart')) }}
{% endmacro %}


{# A query of one row for each shop, with the column `shop`. #}
{% macro shops() -%}
    {% for name in starloom.shop_names() -%}
        {{ ' union all ' if not loop.first }}select {{ starloom.as_text(starloom.text_literal(name)) }} as shop
    {%- endfor %}
{%- endmacro %}


{#
    A FROM item with the rows of one table of OpenCart from every shop, and with the column `shop`.
    The columns are named, since a table that has gained some has them in another order than a new one.
#}
{% macro all_shops(table) -%}
    {%- set built_in, names = source('opencart', table), starloom.shop_names() -%}
    (
        {%- for name in names -%}
            {%- set rows = built_in if name == 'opencart' else source(name, table) -%}
            {{ ' union all ' if not loop.first }}select {{ starloom.as_text(starloom.text_literal(name)) }} as shop,
            {{ starloom.columns_of(rows) if execute and names | length > 1 else 'shop_rows.*' }} from {{ rows }} as shop_rows
        {%- endfor -%}
    ) as {{ table }}_rows
{%- endmacro %}


{# The columns that the source YAML gives a raw table, as a select list. #}
{% macro columns_of(raw_table) -%}
    {%- set described = graph.sources.values() | selectattr('identifier', 'eq', raw_table.identifier) | first -%}
    {% for name in described.columns %}{{ ', ' if not loop.first }}{{ adapter.quote(name) }}{% endfor %}
{%- endmacro %}
