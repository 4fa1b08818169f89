{# The merge on DuckDB. An update there rewrites a block of every column, so it deletes a row and adds it again. #}

{% macro duckdb__apply_changes(table, log, columns) %}
    delete from {{ table }} as kept using {{ log }} as fresh
    where {{ starloom.same_key() }} and fresh._invocation = '{{ invocation_id }}' and fresh._image = 'before';
    insert into {{ table }} ({{ columns | join(', ') }})
    select {{ columns | join(', ') }} from {{ log }} where _invocation = '{{ invocation_id }}' and _image = 'after'
{% endmacro %}
