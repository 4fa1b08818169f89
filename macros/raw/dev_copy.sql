{#
    Gives the dev target its own copy of raw, as of the last load. Only tables with a newer load are copied, and the
    working file is open just for that long, and read-only.
#}
{% macro copy_raw_to_dev() %}
    {% set working_file = '.starloom/warehouse.duckdb' %}
    {% set is_dev = target.type == 'duckdb' and target.path.endswith('.starloom/dev.duckdb') %}
    {% if not is_dev or not run_query("from glob('" ~ working_file ~ "')").rows %}
        {{ return('') }}
    {% endif %}

    {% set existing = starloom.relations_in(target.schema) %}
    {% do run_query("create schema if not exists raw; attach '" ~ working_file ~ "' as working (read_only)") %}
    {% set copied = ' anti join dev.raw._tables using (table_name, load_id)' if existing.get('_tables') == 'table' else '' %}
    {% set newer = run_query('select table_name from working.raw._tables' ~ copied).rows | map('first') | list %}
    {% for name in newer + ['_tables'] if newer %}
        {# The change logs are not copied, so no load may count as logged. #}
        {% set columns = '* replace (load_id as logged_after)' if name == '_tables' else '*' %}
        {% set copy = starloom.raw_relation(name) %}
        {% do run_query(
            'drop ' ~ existing.get(name, 'table') ~ ' if exists ' ~ copy ~ ';'
            ~ ' create table ' ~ copy ~ ' as select ' ~ columns ~ ' from working.raw.' ~ adapter.quote(name)
        ) %}
        {% do existing.update({name: 'table'}) %}
    {% endfor %}
    {% do run_query('detach working') %}
{% endmacro %}
