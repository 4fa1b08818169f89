{#
    The post-hook of every model. It notes in raw._models what was built, in the transaction that built it: a merge
    model's place in the change log, and a view's SQL.
#}
{% macro save_position() %}
    {% if not execute or var('starloom_verify', false) %}
        {{ return('') }}
    {% endif %}
    {% set last = starloom.stored_positions().get(model.unique_id) %}
    {% if starloom.is_merge_model(model) %}
        {% set plan = starloom.merge_plan() %}
        {% if plan.incremental and not plan.merged %}
            {% do exceptions.raise_compiler_error(
                "This model needs incremental_strategy='merge', and starloom before dbt in the dispatch search_order."
            ) %}
        {% elif not plan.merged %}
            {% do starloom.refuse_doubled_keys(this) %}
        {% endif %}
        {% set basis, positions = plan.basis, plan.positions %}
    {% else %}
        {% set basis, positions = local_md5(model.compiled_code) if model.config.materialized == 'view' else '', {} %}
    {% endif %}
    {% if (basis, positions) != ((last.basis, last.positions) if last else ('', {})) %}
        {{ starloom.insert_position(basis, positions) }}
    {% endif %}
{% endmacro %}


{# Rows are only ever added, since Iceberg fails one of two deletes at a time. A publish removes the old ones. #}
{% macro insert_position(basis, positions) %}
    {% set stored = starloom.stored_positions() %}
    {% set version = stored.get(model.unique_id, {'version': 0}).version + 1 %}
    {% do stored.update({model.unique_id: {'version': version, 'basis': basis, 'positions': positions}}) %}
    insert into {{ starloom.raw_relation('_models') }} (model, version, basis, positions)
    values ('{{ model.unique_id }}', {{ version }}, '{{ basis }}', '{{ tojson(positions) }}')
{% endmacro %}


{% macro stored_positions() %}
    {% set memory = starloom.invocation_memory() %}
    {% if 'models' not in memory %}
        {% set stored = {} %}
        {% for name, version, basis, positions in run_query(
            'select model, version, basis, positions from ' ~ starloom.raw_relation('_models') ~ ' order by version'
        ) %}
            {% do stored.update({name: {'version': version | int, 'basis': basis, 'positions': fromjson(positions)}}) %}
        {% endfor %}
        {% do memory.update(models=stored) %}
    {% endif %}
    {{ return(memory.models) }}
{% endmacro %}


{# Each raw table's last load. Read once, before any model, so that no position gets ahead of the rows used. #}
{% macro loaded_tables() %}
    {% set memory = starloom.invocation_memory() %}
    {% if 'tables' not in memory %}
        {% set tables = {} %}
        {% for name, shape, load_id, logged_after in run_query(
            'select table_name, shape, load_id, logged_after from ' ~ starloom.raw_relation('_tables')
        ) %}
            {% do tables.update({name: {'shape': shape, 'load_id': load_id | int, 'logged_after': logged_after | int}}) %}
        {% endfor %}
        {% do memory.update(tables=tables) %}
    {% endif %}
    {{ return(memory.tables) }}
{% endmacro %}


{# dbt gives compiling, merging and hooks separate contexts. The graph is the one object that they share. #}
{% macro invocation_memory() %}
    {% if graph.get('starloom', {}).get('invocation') != invocation_id %}
        {% do graph.update(starloom={'invocation': invocation_id}) %}
    {% endif %}
    {{ return(graph.starloom) }}
{% endmacro %}
