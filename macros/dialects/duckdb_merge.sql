{# The merge on DuckDB. #}

{#
    Compares the fresh rows with a copy of the stored rows that they touch. Those are found by rowid, so that the
    search reads only the key and the followed columns: wide decimals take a hundred times as long to read as others.
#}
{% macro duckdb__insert_changes(log, table, fresh_rows, columns, scope_sql, marks) %}
    {# A column of the model that is called rowid hides DuckDB's. #}
    {% if scope_sql == 'true' or 'rowid' in columns | map(attribute='name') | map('lower') %}
        {{ return(starloom.default__insert_changes(log, table, fresh_rows, columns, scope_sql, marks)) }}
    {% endif %}
    {% set touched = make_temp_relation(table, '__touched') %}
    {% call statement('insert_changes') %}
        create temp table {{ touched }} as
        select * from {{ table }} where rowid in (
            select rowid from {{ table }} where {{ scope_sql }}
            union all
            select kept.rowid from {{ table }} as kept semi join {{ fresh_rows }} as fresh on {{ starloom.same_key() }}
        );
        insert into {{ log }} {{ starloom.change_queries(touched, fresh_rows, columns, 'true', marks) | join(' union all ') }}
    {% endcall %}
{% endmacro %}


{# Through dbt's own macro, which gives the table the constraints of the model's contract. #}
{% macro duckdb__replace_table(table, fresh_rows) %}
    drop table {{ table }};
    {{ create_table_as(false, table, 'select * from ' ~ fresh_rows) }}
{% endmacro %}


{# An update rewrites a block of every column, so it is far quicker to delete a row and add it again. #}
{% macro duckdb__apply_changes(table, log, columns) %}
    delete from {{ table }} as kept using {{ log }} as fresh
    where {{ starloom.same_key() }} and fresh._starloom_invocation = '{{ invocation_id }}' and fresh._starloom_image = 'before';
    insert into {{ table }} ({{ columns | join(', ') }})
    select {{ columns | join(', ') }} from {{ log }} where _starloom_invocation = '{{ invocation_id }}' and _starloom_image = 'after'
{% endmacro %}
