{# Lets `starloom run` and `starloom query` see that dbt has worked on the warehouse since the last publish. #}
{% macro note_build_start() %}
    {% if starloom.is_command('build', 'run', 'retry', 'seed', 'snapshot') %}
        {% set names = "'build', 'built from'" if starloom.is_command('build', 'run', 'retry') else "'build'" %}
        {% do run_query('delete from ' ~ starloom.raw_relation('_state') ~ ' where name in (' ~ names ~ ')') %}
        {% do starloom.note('build', invocation_id) %}
    {% endif %}
{% endmacro %}


{# The on-run-end hook. Lets `starloom publish` refuse a build that failed, was killed, or is older than a load. #}
{% macro note_build_end(results) %}
    {% set models = results | selectattr('node.resource_type', '==', 'model') %}
    {% set unbuilt = models | selectattr('status', 'in', ['error', 'skipped']) | list %}
    {% if execute and starloom.is_command('build', 'run', 'retry') and not unbuilt %}
        {% do starloom.note('built from', starloom.loaded_tables().values() | sum(attribute='load_id')) %}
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
