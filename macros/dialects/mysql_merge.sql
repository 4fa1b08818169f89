{# MySQL has no MERGE. These statements are one transaction, which the post-hook joins with the model's position. #}
{% macro mariadb__merge_and_delete(table, fresh_rows, columns, scope) %}
    {% set same_key = starloom.same_columns(starloom.key_columns()) %}
    {% set gone = make_temp_relation(table, '__gone') %}
    {% do run_query('drop temporary table if exists ' ~ gone) %}
    {# A query of its own, since MariaDB before 11.1 answers a subquery in a DELETE by reading the whole table. #}
    {% call statement('find_gone') %}
        create temporary table {{ gone }} as
        select {{ starloom.key_columns() | join(', ') }} from {{ table }} as kept
        where {{ scope }} and not exists (select 1 from {{ fresh_rows }} as fresh where {{ same_key }})
    {% endcall %}
    {% do run_query('use ' ~ table.without_identifier()) %}
    {% call statement('delete_gone') %}
        delete kept from {{ gone }} as fresh straight_join {{ table }} as kept on {{ same_key }}
    {% endcall %}
    {% call statement('update_changed') %}
        update {{ fresh_rows }} as fresh straight_join {{ table }} as kept on {{ same_key }}
        set {% for column in columns %}kept.{{ column }} = fresh.{{ column }}{{ ', ' if not loop.last }}{% endfor %}
    {% endcall %}
    insert into {{ table }} ({{ columns | join(', ') }})
    select fresh.{{ columns | join(', fresh.') }} from {{ fresh_rows }} as fresh
    where not exists (select 1 from {{ table }} as kept where {{ same_key }})
{% endmacro %}


{% macro mariadb__replace_table(table, fresh_rows) %}
    {{ return(build_and_swap(table, 'select * from ' ~ fresh_rows)) }}
{% endmacro %}
