{#
    The post-hook of every model. It records the build in state._builds, in the transaction that built it.
#}
{% macro record_build() %}
    {% if not execute or var('starloom_verify', false) %}
        {{ return('') }}
    {% endif %}
    {# Starloom's models have the hook twice, from their own project and from the workspace's. #}
    {% set recorded = starloom.invocation_cache().setdefault('recorded', []) %}
    {% if model.unique_id in recorded %}
        {{ return('') }}
    {% endif %}
    {% do recorded.append(model.unique_id) %}

    {% set build = starloom.merge_build() if starloom.is_merge_model(model) else starloom.plain_build() %}
    {% set is_sample = invocation_args_dict.get('empty') or invocation_args_dict.get('sample') %}
    {% do build.update(relation=model.relation_name, checksum=none if is_sample else model.checksum.checksum) %}
    {% set last = starloom.last_builds().get(model.unique_id, {}) %}
    {% set is_as_before = [last.kind, last.relation, last.checksum, last.fingerprint, last.inputs]
        == [build.kind, build.relation, build.checksum, build.fingerprint, build.inputs] %}
    {% do build.setdefault('is_changed', not is_as_before) %}
    {# Any other table has been written anew, and the same inputs can give other rows, as with the clock. #}
    {% if build.is_changed or not is_as_before or build.kind not in ('view', 'merge') %}
        {% do starloom.record_builds({model.unique_id: build}) %}
    {% endif %}
    {{ return('') }}
{% endmacro %}


{# The same hook, by the name that the dbt_project.yml of a workspace from 0.1.0 or 0.2.0 has. #}
{% macro save_position() %}
    {{ return(starloom.record_build()) }}
{% endmacro %}


{# The build of a model that is no merge. A view has no inputs to hold, since it reads them when it is queried. #}
{% macro plain_build() %}
    {{ return({
        'kind': model.config.materialized,
        'fingerprint': local_md5(model.compiled_code),
        'inputs': {} if model.config.materialized == 'view' else starloom.input_versions(),
    }) }}
{% endmacro %}


{# What is recorded before a merge model's table is replaced. If the build is cut short, the next one starts over. #}
{% macro unfinished_build() %}
    {{ return({'kind': 'merge', 'checksum': none, 'fingerprint': none, 'inputs': {}, 'is_changed': true}) }}
{% endmacro %}


{# Records that dbt is at work, and what it is about to do that no post-hook could record in time. #}
{% macro record_invocation() %}
    {% do starloom.create_state_tables() %}
    {% set table = starloom.state_relation('_invocations') %}
    {% do run_query('delete from ' ~ table) %}
    {% do run_query('insert into ' ~ table ~ " values ('" ~ invocation_id ~ "', '" ~ flags.WHICH ~ "')") %}

    {% set builds, new_builds = starloom.last_builds(), {} %}
    {% for id in starloom.drop_tables_taken_over() %}
        {% do new_builds.update({id: starloom.unfinished_build()}) %}
    {% endfor %}
    {% for id in selected_resources if id in graph.nodes %}
        {% set node, last = graph.nodes[id], builds.get(id, {}) %}
        {% if last.kind == 'merge' and starloom.will_be_replaced(node) %}
            {% do new_builds.update({id: starloom.unfinished_build()}) %}
        {% elif node.resource_type in ('snapshot', 'seed') %}
            {% do new_builds.update({id: {
                'kind': node.resource_type, 'checksum': node.checksum.checksum, 'fingerprint': node.checksum.checksum,
                'inputs': {}, 'is_changed': node.resource_type == 'snapshot' or last.checksum != node.checksum.checksum,
            }}) %}
        {% endif %}
    {% endfor %}
    {% if new_builds %}
        {% do starloom.record_builds(new_builds) %}
    {% endif %}
{% endmacro %}


{#
    Drops each derived table whose name now belongs to a selected model other than the one that built it, and returns
    the ids of those that did. An incremental model would otherwise carry on from another's rows.
#}
{% macro drop_tables_taken_over() %}
    {% set builders, displaced = {}, [] %}
    {% for id, build in starloom.last_builds().items() if build.kind in ('merge', 'table') and build.fingerprint %}
        {% do builders.update({build.relation: id}) %}
    {% endfor %}
    {% for id in selected_resources if id in graph.nodes and builders.get(graph.nodes[id].relation_name, id) != id %}
        {% set node = graph.nodes[id] %}
        {% set table = adapter.get_relation(node.database, node.schema, node.alias) %}
        {% if table %}
            {% do adapter.drop_relation(table) %}
        {% endif %}
        {% do displaced.append(builders[node.relation_name]) %}
    {% endfor %}
    {{ return(displaced) }}
{% endmacro %}


{# Whether dbt will build a model that was a merge from nothing, and so without Starloom's merge. #}
{% macro will_be_replaced(node) %}
    {% set is_full_refresh = flags.FULL_REFRESH if node.config.full_refresh is none else node.config.full_refresh %}
    {{ return(
        is_full_refresh or not starloom.is_merge_model(node)
        or not adapter.get_relation(node.database, node.schema, node.alias)
    ) }}
{% endmacro %}
