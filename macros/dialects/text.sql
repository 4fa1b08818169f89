{# A member of a JSON object, or NULL where the text is no such thing. #}
{% macro json_member(text, name) -%}
    {{ return(adapter.dispatch('json_member', 'starloom')(text, name)) }}
{%- endmacro %}

{% macro default__json_member(text, name) -%}
    try(json_extract_scalar({{ text }}, '$.{{ name }}'))
{%- endmacro %}

{% macro duckdb__json_member(text, name) -%}
    case when json_valid({{ text }}) then json_extract_string({{ text }}, '$.{{ name }}') end
{%- endmacro %}

{% macro mariadb__json_member(text, name) -%}
    case when json_valid({{ text }}) then json_value({{ text }}, '$.{{ name }}') collate {{ connection_collation() }} end
{%- endmacro %}


{% macro replace_pattern(text, pattern, replacement) -%}
    {{ return(adapter.dispatch('replace_pattern', 'starloom')(text, pattern, replacement)) }}
{%- endmacro %}

{% macro default__replace_pattern(text, pattern, replacement) -%}
    regexp_replace({{ text }}, '{{ pattern }}', '{{ replacement }}')
{%- endmacro %}

{# Without CONCAT, MySQL 8 drops the decimals where the result is cast to a number. #}
{% macro mariadb__replace_pattern(text, pattern, replacement) -%}
    concat(regexp_replace({{ text }}, '{{ pattern }}', '{{ replacement }}'))
{%- endmacro %}

{% macro duckdb__replace_pattern(text, pattern, replacement) -%}
    regexp_replace({{ text }}, '{{ pattern }}', '{{ replacement }}', 'g')
{%- endmacro %}


{# A FROM item, to cross join, that has a row (item, item_number) for each part of a comma-separated list. #}
{% macro split_list(text, alias) -%}
    {{ return(adapter.dispatch('split_list', 'starloom')(text, alias)) }}
{%- endmacro %}

{% macro default__split_list(text, alias) -%}
    unnest(split({{ text }}, ',')) with ordinality as {{ alias }} (item, item_number)
{%- endmacro %}

{% macro mariadb__split_list(text, alias) -%}
    json_table(
        concat('[', replace(json_quote({{ text }}) collate {{ connection_collation() }}, ',', '","'), ']'),
        '$[*]' columns (item text collate {{ connection_collation() }} path '$', item_number for ordinality)
    ) as {{ alias }}
{%- endmacro %}


{# An aggregate: the texts joined by commas, in order. #}
{% macro join_list(text, order_by) -%}
    {{ return(adapter.dispatch('join_list', 'starloom')(text, order_by)) }}
{%- endmacro %}

{% macro default__join_list(text, order_by) -%}
    array_join(array_agg({{ text }} order by {{ order_by }}), ',')
{%- endmacro %}

{% macro duckdb__join_list(text, order_by) -%}
    string_agg({{ text }}, ',' order by {{ order_by }})
{%- endmacro %}

{% macro mariadb__join_list(text, order_by) -%}
    group_concat({{ text }} order by {{ order_by }} separator ',')
{%- endmacro %}
