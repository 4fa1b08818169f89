{# The post-hook of every model. It saves a merge model's place in the change log, in the merge's transaction. #}
{% macro save_position() %}
    {% if execute and starloom.is_merge_model(model) and not starloom.merge_plan().saved %}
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
        delete from {{ starloom.raw_relation('_models') }} where model = '{{ model.unique_id }}';
        insert into {{ starloom.raw_relation('_models') }} (model, basis, positions)
        values ('{{ model.unique_id }}', '{{ plan.basis }}', '{{ tojson(plan.positions) }}')
    {% endif %}
{% endmacro %}


{% macro stored_positions() %}
    {% set stored = {} %}
    {% for name, basis, positions in run_query('select model, basis, positions from ' ~ starloom.raw_relation('_models')) %}
        {% do stored.update({name: {'basis': basis, 'positions': fromjson(positions)}}) %}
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
