{# The on-run-start hook. It readies raw for dbt to read, and records that a build has begun. #}
{% macro start_invocation() %}
    {% if execute %}
        {% do starloom.collect_builds() %}
        {% do starloom.copy_raw_to_dev() %}
        {% do starloom.create_placeholders() %}
        {% do starloom.restore_from_published() %}
        {# Read before any model is built, so that no model records a load that is newer than the rows it used. #}
        {% do starloom.raw_loads() %}
        {% if flags.WHICH in ('build', 'run', 'retry', 'seed', 'snapshot') and not var('starloom_verify', false) %}
            {% do starloom.record_invocation() %}
        {% endif %}
    {% endif %}
{% endmacro %}


{#
    A dict that lasts for one dbt invocation. Compiling, merging and hooks each get a context of their own, and the
    graph is the one object that they share.
#}
{% macro invocation_cache() %}
    {% if graph.get('starloom', {}).get('invocation') != invocation_id %}
        {% do graph.update(starloom={'invocation': invocation_id}) %}
    {% endif %}
    {{ return(graph.starloom) }}
{% endmacro %}


{# {name: 'table' or 'view'} for one schema. It is looked up once, so whoever creates a relation there adds it. #}
{% macro relations_in(schema) %}
    {% set schemas = starloom.invocation_cache().setdefault('relations', {}) %}
    {% if schema not in schemas %}
        {% set kinds = {} %}
        {% for name, kind in run_query(
            "select table_name, table_type from information_schema.tables where table_schema = '" ~ schema ~ "'"
            ~ (" and table_catalog = '" ~ target.database ~ "'" if target.type == 'duckdb' else '')
        ) %}
            {% do kinds.update({name: 'view' if kind == 'VIEW' else 'table'}) %}
        {% endfor %}
        {% do schemas.setdefault(schema, kinds) %}
    {% endif %}
    {{ return(schemas[schema]) }}
{% endmacro %}
