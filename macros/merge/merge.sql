{# dbt's merge strategy. For a model with meta.follows it also deletes the keys that no longer exist. #}
{% macro default__get_incremental_merge_sql(arg_dict) %}
    {% if not starloom.is_merge_model(model) %}
        {% set stock = dbt.get(target.type ~ '__get_incremental_merge_sql') or dbt.default__get_incremental_merge_sql %}
        {{ return(stock(arg_dict)) }}
    {% endif %}

    {% set plan = starloom.merge_plan() %}
    {% do plan.update(merged=true) %}
    {% do starloom.refuse_doubled_keys(arg_dict.temp_relation) %}
    {% if plan.replace %}
        {# The SQL has changed, and so may its columns. Without transactions, the old position must not outlive them. #}
        {% do run_query(starloom.insert_position('', {})) %}
        {{ return(adapter.dispatch('replace_table', 'starloom')(arg_dict.target_relation, arg_dict.temp_relation)) }}
    {% endif %}
    {% set columns = arg_dict.dest_columns | map(attribute='quoted') | list %}
    {% set merge = adapter.dispatch('merge_and_delete', 'starloom') %}
    {{ return(merge(arg_dict.target_relation, arg_dict.temp_relation, columns, plan.scope)) }}
{% endmacro %}


{% macro default__replace_table(table, fresh_rows) %}
    create or replace table {{ table }} as select * from {{ fresh_rows }}
{% endmacro %}


{% macro default__merge_and_delete(table, fresh_rows, columns, scope) %}
    {% set same_key = starloom.same_columns(starloom.key_columns()) %}
    merge into {{ table }} as kept
    using (
        select {{ columns | join(', ') }}, false as _gone from {{ fresh_rows }}
        union all
        select {{ columns | join(', ') }}, true as _gone from {{ table }} as kept
        where {{ scope }} and not exists (select 1 from {{ fresh_rows }} as fresh where {{ same_key }})
    ) as fresh
    on {{ same_key }}
    when matched and fresh._gone then delete
    when matched and not ({{ starloom.same_columns(columns) }}) then update set
        {% for column in columns %}{{ column }} = fresh.{{ column }}{{ ', ' if not loop.last }}{% endfor %}
    when not matched then insert ({{ columns | join(', ') }}) values (fresh.{{ columns | join(', fresh.') }})
{% endmacro %}


{# DuckDB updates a row by rewriting a block of every column, so deleting it and adding it again is far quicker. #}
{% macro duckdb__merge_and_delete(table, fresh_rows, columns, scope) %}
    {% if scope == 'true' %}
        {{ return(starloom.default__replace_table(table, fresh_rows)) }}
    {% endif %}
    delete from {{ table }} where {{ scope }};
    merge into {{ table }} as kept
    using {{ fresh_rows }} as fresh
    on {{ starloom.same_columns(starloom.key_columns()) }}
    when matched then update
    when not matched then insert
{% endmacro %}


{% macro same_columns(columns) -%}
    {% for column in columns %}{{ ' and ' if not loop.first }}{{ starloom.same('kept.' ~ column, 'fresh.' ~ column) }}{% endfor %}
{%- endmacro %}


{# A merge would pick one of two rows with the same key, silently. #}
{% macro refuse_doubled_keys(relation) %}
    {% set key = starloom.key_columns() | join(', ') %}
    {% for row in run_query('select ' ~ key ~ ' from ' ~ relation ~ ' group by ' ~ key ~ ' having count(*) > 1 limit 1') %}
        {% do exceptions.raise_compiler_error(
            model.name ~ ' has several rows with ' ~ key ~ ' = ' ~ row | join(', ') ~ ', which is its unique_key.'
        ) %}
    {% endfor %}
{% endmacro %}


{% macro key_columns() %}
    {{ return([model.config.unique_key] if model.config.unique_key is string else model.config.unique_key) }}
{% endmacro %}
