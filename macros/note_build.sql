{# Lets `starloom run` and `starloom query` see that dbt has worked on the warehouse since the last publish. #}
{% macro note_build_start() %}
    {% if starloom.is_command('build', 'run', 'retry', 'seed', 'snapshot') %}
        {% set state = starloom.raw_relation('_state') %}
        {% set before = run_query('select content from ' ~ state ~ " where name = 'built'").columns[0].values() %}
        {% do starloom.invocation_memory().update(built=(before | join).split()) %}
        {% do run_query('delete from ' ~ state ~ " where name in ('build', 'built')") %}
        {% do starloom.note('build', invocation_id) %}
    {% endif %}
{% endmacro %}


{#
    The on-run-end hook, by which `starloom publish` refuses stale models. It notes the sum of the load ids, and then a
    short digest of the id of each model that has been built since that sum last changed. A kill leaves no note.
#}
{% macro note_build_end(results) %}
    {% if execute and starloom.is_command('build', 'run', 'retry', 'seed', 'snapshot') %}
        {% set loads = starloom.loaded_tables().values() | sum(attribute='load_id') | string %}
        {% set before = starloom.invocation_memory().built %}
        {% set built = before if before[:1] == [loads] else [loads] %}
        {% for result in results if result.node.resource_type == 'model' and result.status == 'success' %}
            {% do built.append(local_md5(result.node.unique_id)[:8]) %}
        {% endfor %}
        {% do starloom.note('built', built | unique | join(' ')) %}
    {% endif %}
{% endmacro %}


{% macro note(name, content) %}
    {% do run_query(
        'insert into ' ~ starloom.raw_relation('_state') ~ " (name, content) values ('" ~ name ~ "', '" ~ content ~ "')"
    ) %}
{% endmacro %}


{% macro is_command() %}
    {{ return(flags.WHICH in varargs and not var('starloom_verify', false)) }}
{% endmacro %}
