{# In this folder, default__ is standard SQL as Trino reads it, and mariadb__ also serves MySQL 8. #}

{# A data_type of a dbt source, as the warehouse spells it. #}
{% macro column_type(data_type) -%}
    {{ return(adapter.dispatch('column_type', 'starloom')(data_type | lower)) }}
{%- endmacro %}

{% macro default__column_type(data_type) -%}
    {{ {'timestamp': 'timestamp(6)', 'text': 'varchar'}.get(data_type, data_type) }}
{%- endmacro %}

{% macro duckdb__column_type(data_type) -%}
    {{ data_type }}
{%- endmacro %}

{% macro mariadb__column_type(data_type) -%}
    {{ {'timestamp': 'datetime(6)', 'varchar': 'longtext', 'text': 'longtext'}.get(data_type, data_type) }}
{%- endmacro %}


{% macro as_text(value) -%}
    {{ return(adapter.dispatch('as_text', 'starloom')(value)) }}
{%- endmacro %}

{% macro default__as_text(value) -%}
    cast({{ value }} as varchar)
{%- endmacro %}

{# In a view, CAST would forget the collation of the connection. #}
{% macro mariadb__as_text(value) -%}
    concat({{ value }})
{%- endmacro %}


{# Equality under which NULL equals NULL. #}
{% macro same(left, right) -%}
    {{ return(adapter.dispatch('same', 'starloom')(left, right)) }}
{%- endmacro %}

{% macro default__same(left, right) -%}
    ({{ left }} is not distinct from {{ right }})
{%- endmacro %}

{% macro mariadb__same(left, right) -%}
    ({{ left }} <=> {{ right }})
{%- endmacro %}
