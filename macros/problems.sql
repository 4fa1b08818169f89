{# The select list of a row of audit.problems. `record` and each part of `detail` are SQL. #}
{% macro problem(source_name, table_name, record, reason, detail) -%}
    '{{ source_name }}' as source,
    '{{ table_name }}' as table_name,
    {{ starloom.as_text(record) }} as record,
    '{{ reason }}' as reason,
    concat_ws('', {% for part in detail -%}
        coalesce({{ starloom.as_text(part) }}, '(none)'){{ ', ' if not loop.last }}
    {%- endfor %}) as detail
{%- endmacro %}
