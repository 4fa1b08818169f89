{#
    Adds a row to state._builds for each input of each build, while dbt's other threads may be writing there too.
    A build is given as the SQL of its own columns, and its {input: version}.
#}
{% macro default__append_builds(builds) %}
    {% set rows = [] %}
    {% for columns, inputs in builds %}
        {% for name, version in inputs.items() %}
            {% do rows.append("({}, '{}', {}, false)".format(columns, name | replace("'", "''"), version)) %}
        {% else %}
            {% do rows.append('(' ~ columns ~ ', null, null, false)') %}
        {% endfor %}
    {% endfor %}
    {% do run_query('insert into ' ~ starloom.state_relation('_builds') ~ ' values ' ~ rows | join(', ')) %}
{% endmacro %}


{# The inputs go as JSON, since DuckDB binds each value of a VALUES list by itself. #}
{% macro duckdb__append_builds(builds) %}
    {% set selects = [] %}
    {% for columns, inputs in builds %}
        {% set listed = 'map_entries(cast(json(' ~ starloom.text_literal(tojson(inputs)) ~ ') as map(varchar, bigint)))' %}
        {% set input = 'unnest(' ~ listed ~ ', recursive := true)' if inputs else 'null, null' %}
        {% do selects.append('select ' ~ columns ~ ', ' ~ input ~ ', false') %}
    {% endfor %}
    {% do run_query('insert into ' ~ starloom.state_relation('_builds') ~ ' ' ~ selects | join(' union all ')) %}
{% endmacro %}


{#
    An Iceberg catalog can fail one of two commits to a table, so each thread has a table of its own.
    The inputs go as JSON, since Trino takes seconds to plan a VALUES list of 80 rows.
#}
{% macro trino__append_builds(builds) %}
    {% set own = starloom.state_relation('_builds_of_' ~ local_md5(thread_id)[:8]) %}
    {% set existing = starloom.relations_in(own.schema) %}
    {% set statement = 'insert into ' ~ own if own.identifier in existing
        else 'create table ' ~ own ~ ' as select * from ' ~ starloom.state_relation('_builds') ~ ' where false union all' %}
    {% set selects = [] %}
    {% for columns, inputs in builds %}
        {% set listed = 'cast(json_parse(' ~ starloom.text_literal(tojson(inputs)) ~ ') as map(varchar, bigint))' %}
        {% do selects.append('select ' ~ columns ~ (
            ', name, version, false from unnest(' ~ listed ~ ') as inputs (name, version)' if inputs else ', null, null, false'
        )) %}
    {% endfor %}
    {% do run_query(statement ~ ' ' ~ selects | join(' union all ')) %}
    {% do existing.update({own.identifier: 'table'}) %}
{% endmacro %}


{#
    Moves the rows of the threads' tables into state._builds. It is the on-run-end hook, and also runs as dbt starts,
    for what a killed invocation left. If it is killed itself, rows come twice, which changes nothing for their readers.
#}
{% macro collect_builds() %}
    {% set builds = starloom.state_relation('_builds') %}
    {% set existing = starloom.relations_in(builds.schema) if execute and target.type == 'trino' else {} %}
    {% set tables = [] %}
    {% for name in existing | list if name.startswith('_builds_of_') %}
        {% do tables.append(starloom.state_relation(name)) %}
        {% do existing.pop(name) %}
    {% endfor %}
    {% if tables %}
        {% do run_query('insert into ' ~ builds ~ ' select * from ' ~ tables | join(' union all select * from ')) %}
    {% endif %}
    {% for table in tables %}
        {% do run_query('drop table ' ~ table) %}
    {% endfor %}
{% endmacro %}
