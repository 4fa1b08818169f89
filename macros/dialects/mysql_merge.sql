{# The merge on MySQL. Its statements are one transaction, which the post-hook joins with the record of the build. #}

{% macro mariadb__insert_changes(log, table, fresh_rows, columns, scope_sql, marks) %}
    {# Creating the log has ended any transaction. A temporary table can be named only once in a statement. #}
    {% do run_query('begin') %}
    {% for query in starloom.change_queries(table, fresh_rows, columns, scope_sql, marks) %}
        {% do run_query('insert into ' ~ log ~ ' ' ~ query) %}
    {% endfor %}
{% endmacro %}


{% macro mariadb__apply_changes(table, log, columns) %}
    {% do run_query('use ' ~ table.without_identifier()) %}
    {% call statement('delete_old_rows') %}
        delete kept from {{ log }} as fresh straight_join {{ table }} as kept on {{ starloom.same_key() }}
        where fresh._starloom_invocation = '{{ invocation_id }}' and fresh._starloom_image = 'before'
    {% endcall %}
    insert into {{ table }} ({{ columns | join(', ') }})
    select {{ columns | join(', ') }} from {{ log }} where _starloom_invocation = '{{ invocation_id }}' and _starloom_image = 'after'
{% endmacro %}


{% macro mariadb__replace_table(table, fresh_rows) %}
    {{ return(build_and_swap(table, 'select * from ' ~ fresh_rows)) }}
{% endmacro %}
