{# Runs an INSERT into a table that dbt's other threads may be writing too. #}
{% macro default__append_to_shared_table(statement) %}
    {% do run_query(statement) %}
{% endmacro %}


{#
    An Iceberg catalog can fail one of two commits at a time, so the threads take turns. Jinja has no lock and no sleep:
    a key of the invocation's cache is the lock, and a query is the pause. The wait is bounded, in case the holder failed.
#}
{% macro trino__append_to_shared_table(statement) %}
    {% set cache = starloom.invocation_cache() %}
    {% for _ in range(2000) %}
        {% if cache.setdefault('writing_thread', thread_id) == thread_id %}
            {% break %}
        {% endif %}
        {% do run_query('select 1') %}
    {% endfor %}
    {% do run_query(statement) %}
    {% do cache.pop('writing_thread', none) %}
{% endmacro %}
