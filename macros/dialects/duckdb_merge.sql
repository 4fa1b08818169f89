{# The merge on DuckDB. #}

{#
    Compares the fresh rows with a copy of the stored rows that they touch. Those are found by rowid, so that the
    search reads only the key and the followed columns: wide decimals take a hundred times as long to read as others.
#}
{% macro duckdb__insert_changes(log, table, fresh_rows, columns, scope_sql, marks) %}
    {% set touched = table if scope_sql == 'true' else make_temp_relation(table, '__touched') %}
    {% set queries = starloom.change_queries(touched, fresh_rows, columns, 'true', marks) %}
    {% call statement('insert_changes') %}
        {% if scope_sql != 'true' %}
            create temp table {{ touched }} as
            select * from {{ table }} where rowid in (
                select rowid from {{ table }} where {{ scope_sql }}
                union all
                select kept.rowid from {{ table }} as kept semi join {{ fresh_rows }} as fresh on {{ starloom.same_key() }}
            );
        {% endif %}
        insert into {{ log }} {{ queries | join(' union all ') }}
    {% endcall %}
{% endmacro %}


{# An update rewrites a block of every column, so it is far quicker to delete a row and add it again. #}
{% macro duckdb__apply_changes(table, log, columns) %}
    delete from {{ table }} as kept using {{ log }} as fresh
    where {{ starloom.same_key() }} and fresh._invocation = '{{ invocation_id }}' and fresh._image = 'before';
    insert into {{ table }} ({{ columns | join(', ') }})
    select {{ columns | join(', ') }} from {{ log }} where _invocation = '{{ invocation_id }}' and _image = 'after'
{% endmacro %}
