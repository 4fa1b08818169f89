{# The post-hook of every model. It saves a merge model's place in the change log, in the merge's transaction. #}
{% macro save_position() %}
    {% if execute and starloom.is_merge_model(model) and not var('starloom_verify', false) and not starloom.merge_plan().saved %}
        {% set plan = starloom.merge_plan() %}
        {# A workspace's hook reaches the package's models too, so this can be called twice. #}
        {% do plan.update(saved=true) %}
        {% if plan.incremental and not plan.merged %}
            {% do exceptions.raise_compiler_error(
                "This model needs incremental_strategy='merge', and starloom before dbt in the dispatch search_order."
            ) %}
        {% endif %}
        {% if not plan.merged %}
            {% do starloom.refuse_doubled_keys(this) %}
        {% endif %}
        {{ starloom.insert_position(plan.basis, plan.positions) }}
    {% endif %}
{% endmacro %}


{# Positions are only ever added, since Iceberg fails one of two deletes at a time. A publish removes the old ones. #}
{% macro insert_position(basis, positions) %}
    {% set plan = starloom.merge_plan() %}
    {% do plan.update(version=plan.version + 1) %}
    insert into {{ starloom.raw_relation('_models') }} (model, version, basis, positions)
    values ('{{ model.unique_id }}', {{ plan.version }}, '{{ basis }}', '{{ tojson(positions) }}')
{% endmacro %}


{% macro stored_positions() %}
    {% set stored = {} %}
    {% for name, version, basis, positions in run_query(
        'select model, version, basis, positions from ' ~ starloom.raw_relation('_models') ~ ' order by version'
    ) %}
        {% do stored.update({name: {'version': version | int, 'basis': basis, 'positions': fromjson(positions)}}) %}
    {% endfor %}
    {{ return(stored) }}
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
