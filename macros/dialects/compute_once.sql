{#
    Ends a query whose columns are costly and are read many times. It changes no row.
    MySQL would copy each column's expression to every place that reads it, unless the query has a LIMIT.
#}
{% macro compute_once() -%}
    {{ 'limit 9223372036854775807' if target.type == 'starloom_mysql' }}
{%- endmacro %}
