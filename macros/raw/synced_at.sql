{# For `dbt source freshness`: when a raw table was last compared with its source. An unused source is never stale. #}
{% macro synced_at(table) -%}
    select coalesce(max(synced_at), {{ starloom.utc_now() }})
    from {{ starloom.raw_relation('_tables') }}
    where table_name = '{{ table.identifier }}'
{%- endmacro %}
