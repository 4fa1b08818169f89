{#
    state._builds is dbt's record of what it has built. It has a row for each build of a model and each of its inputs:

    model              dbt's id of the model, seed or snapshot
    build_number       counts its builds. The highest one is in force
    kind               view, table, merge, or another materialization
    relation_name      the table or view that it made
    checksum           of the model's file. NULL where dbt read only a sample of its inputs
    fingerprint        a digest of its SQL; for a merge, also of all SQL and seeds upstream. NULL while it is replaced
    version            goes up whenever its rows may have changed
    written_by         the dbt invocation that last wrote its rows. Unlike a version, it never comes again
    rows_reconsidered  for a merge, how many rows its query gave. NULL where the table was replaced
    rows_rewritten     for a merge, how many keys it then inserted, updated or deleted
    input_name         a raw table, or dbt's id of a node upstream
    input_version      the load id or version of that input which the model holds
    is_published       on a server, whether readers have this build. A publish sets it

    starloom/warehouse/state.py reads it. dbt only adds rows, so that one statement records a build even
    where there are no transactions. A publish removes those that are no longer in force.
#}
{% macro create_state_tables() %}
    {% set existing = starloom.relations_in(starloom.state_relation('_builds').schema) %}
    {% set text = starloom.column_type('varchar') %}
    {% set tables = {
        '_invocations': 'invocation_id {0}, command {0}',
        '_builds': 'model {0}, build_number bigint, kind {0}, relation_name {0}, checksum {0}, fingerprint {0},'
            ~ ' version bigint, written_by {0}, rows_reconsidered bigint, rows_rewritten bigint, input_name {0},'
            ~ ' input_version bigint, is_published boolean',
    } %}
    {% for name, columns in tables.items() if name not in existing %}
        {% do adapter.create_schema(starloom.state_relation(name)) %}
        {% do run_query('create table ' ~ starloom.state_relation(name) ~ starloom.table_definition([columns.format(text)])) %}
        {% do existing.update({name: 'table'}) %}
    {% endfor %}
{% endmacro %}


{% macro state_relation(identifier) %}
    {% set schema = target.schema.removesuffix('raw') ~ 'state' %}
    {{ return(api.Relation.create(database=target.database, schema=schema, identifier=identifier)) }}
{% endmacro %}


{# The builds in force: {model: {number, kind, relation, checksum, fingerprint, version, written_by, inputs: {name: version}}}. #}
{% macro last_builds() %}
    {% set cache = starloom.invocation_cache() %}
    {% if 'builds' not in cache %}
        {% set builds, table = {}, starloom.state_relation('_builds') %}
        {% set rows = run_query(
            'select model, build_number, kind, relation_name, checksum, fingerprint, version, written_by, input_name,'
            ~ ' input_version from ' ~ table ~ ' order by build_number'
        ) if '_builds' in starloom.relations_in(table.schema) else [] %}
        {% for id, number, kind, relation, checksum, fingerprint, version, written_by, input_name, input_version in rows %}
            {% if id not in builds or builds[id].number != number %}
                {% do builds.update({id: {
                    'number': number | int, 'kind': kind, 'relation': relation, 'checksum': checksum,
                    'fingerprint': fingerprint, 'version': version | int, 'written_by': written_by, 'inputs': {},
                }}) %}
            {% endif %}
            {% do builds[id].inputs.update({input_name: input_version | int} if input_name else {}) %}
        {% endfor %}
        {% do cache.setdefault('builds', builds) %}
    {% endif %}
    {{ return(cache.builds) }}
{% endmacro %}


{#
    Records new builds, given as {model: build}. A build has kind, checksum, fingerprint, inputs and
    is_changed, and may have relation, rows_reconsidered and rows_rewritten.
#}
{% macro record_builds(new_builds) %}
    {% set builds, rows = starloom.last_builds(), [] %}
    {% for id, build in new_builds.items() %}
        {% set last = builds.get(id, {'number': 0, 'version': 0, 'written_by': none}) %}
        {% do build.update(number=last.number + 1, version=last.version + (1 if build.is_changed else 0)) %}
        {% set is_untouched = build.kind == 'merge' and not build.is_changed %}
        {% do build.update(written_by=last.written_by if is_untouched else invocation_id) %}
        {% do builds.update({id: build}) %}
        {% set columns = [
            starloom.text_literal(id), build.number, starloom.text_literal(build.kind),
            starloom.text_literal(build.get('relation')),
            starloom.text_literal(build.checksum), starloom.text_literal(build.fingerprint), build.version,
            starloom.text_literal(build.written_by), build.get('rows_reconsidered', 'null'), build.get('rows_rewritten', 'null'),
        ] | join(', ') %}
        {% do rows.append((columns, build.inputs)) %}
    {% endfor %}
    {% do adapter.dispatch('append_builds', 'starloom')(rows) %}
{% endmacro %}


{% macro text_literal(value) %}
    {{ return('null' if value is none else "'" ~ value | replace("'", "''") ~ "'") }}
{% endmacro %}
