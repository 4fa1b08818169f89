{#
    dbt's merge strategy. A model with meta.follows gets Starloom's: it logs the rows that differ, deleted ones too,
    and then applies that log. Returns the statement that dbt runs last.
#}
{% macro default__get_incremental_merge_sql(arg_dict) %}
    {% if not starloom.is_merge_model(model) %}
        {% set stock = dbt.get(target.type ~ '__get_incremental_merge_sql') or dbt.default__get_incremental_merge_sql %}
        {{ return(stock(arg_dict)) }}
    {% endif %}

    {% set plan = starloom.merge_plan() %}
    {% set table, fresh_rows, columns = arg_dict.target_relation, arg_dict.temp_relation, arg_dict.dest_columns %}
    {% if plan.scope_sql == 'false' %}
        {% do plan.update(result={'is_changed': false, 'rows_reconsidered': 0, 'rows_rewritten': 0}) %}
        {{ return('select 1') }}
    {% endif %}

    {% set reconsidered = starloom.count_keys(fresh_rows) %}
    {% if plan.is_replaced or starloom.is_large_change(table, fresh_rows, columns, plan.scope_sql, reconsidered) %}
        {% do starloom.record_builds({model.unique_id: starloom.unfinished_build()}) %}
        {% do plan.update(result={'is_changed': true}) %}
        {{ return(adapter.dispatch('replace_table', 'starloom')(table, fresh_rows)) }}
    {% endif %}

    {% set log = starloom.change_log(model, plan.fingerprint) %}
    {% set rewritten = starloom.log_changes(log, table, fresh_rows, columns, plan.scope_sql) %}
    {% do plan.update(result={'is_changed': rewritten > 0, 'rows_reconsidered': reconsidered, 'rows_rewritten': rewritten}) %}
    {% set apply_changes = adapter.dispatch('apply_changes', 'starloom') %}
    {{ return(apply_changes(table, log, columns | map(attribute='quoted') | list) if rewritten else 'select 1') }}
{% endmacro %}


{# Whether over a quarter of a large table differs. Replacing it is then quicker than logging each row. #}
{% macro is_large_change(table, fresh_rows, columns, scope_sql, reconsidered) %}
    {% set most_rows = 50000 %}
    {% if scope_sql != 'true' or reconsidered <= most_rows %}
        {{ return(false) }}
    {% endif %}
    {% set differing = run_query('select count(*) from ' ~ starloom.new_rows(table, fresh_rows, columns)).rows[0][0] %}
    {{ return(differing > most_rows and differing * 4 > reconsidered) }}
{% endmacro %}


{% macro default__replace_table(table, fresh_rows) %}
    create or replace table {{ table }} as select * from {{ fresh_rows }}
{% endmacro %}


{# The number of rows of a relation. It refuses a key that comes twice, since a merge would pick one in silence. #}
{% macro count_keys(relation) %}
    {% set key = starloom.key_columns() | join(', ') %}
    {% set counts = 'select ' ~ key ~ ', count(*) as _starloom_rows from ' ~ relation ~ ' group by ' ~ key %}
    {% set keys, most_rows = run_query('select count(*), max(_starloom_rows) from (' ~ counts ~ ') as counts').rows[0] %}
    {% if keys and most_rows > 1 %}
        {% set doubled = run_query(counts ~ ' having count(*) > 1 limit 1').rows[0] | list %}
        {% do exceptions.raise_compiler_error(
            model.name ~ ' has several rows with ' ~ key ~ ' = ' ~ doubled[:-1] | join(', ') ~ ', which is its unique_key.'
        ) %}
    {% endif %}
    {{ return(keys | int) }}
{% endmacro %}


{% macro key_columns() %}
    {{ return([model.config.unique_key] if model.config.unique_key is string else model.config.unique_key) }}
{% endmacro %}
