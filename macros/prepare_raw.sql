{# The on-run-start hook. Gives every Starloom source its raw table, so that dbt works before any load. #}
{% macro prepare_raw() %}
    {% if execute %}
        {% do starloom.create_missing_raw_columns() %}
        {% do starloom.loaded_tables() %}
        {% do starloom.stored_positions() %}
        {% do starloom.note_build_start() %}
    {% endif %}
{% endmacro %}


{% macro create_missing_raw_columns() %}
    {% set existing = {} %}
    {% for table, column in run_query(
        "select table_name, column_name from information_schema.columns where table_schema = '" ~ target.schema ~ "'"
    ) %}
        {% do existing.setdefault(table, []).append(column) %}
    {% endfor %}
    {% if not existing %}
        {% do adapter.create_schema(starloom.raw_relation('_tables')) %}
    {% endif %}

    {% for table in graph.sources.values() if starloom.is_landed(table) %}
        {% set missing = [] %}
        {% for column in table.columns.values() if column.name not in existing.get(table.identifier, []) %}
            {% do missing.append(adapter.quote(column.name) ~ ' ' ~ starloom.column_type(column.data_type)) %}
        {% endfor %}
        {% set relation = starloom.raw_relation(table.identifier) %}
        {% if table.identifier in existing %}
            {% for column in missing %}
                {% do run_query('alter table ' ~ relation ~ ' add column ' ~ column) %}
            {% endfor %}
        {% else %}
            {% if table.source_name != 'starloom' and not table.config.meta.get('key') %}
                {% do missing.append('_row_key ' ~ starloom.column_type('varchar')) %}
            {% endif %}
            {% do run_query('create table ' ~ relation ~ ' (' ~ missing | join(', ') ~ ')') %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{% macro is_landed(source_node) %}
    {{ return(source_node.loader == 'starloom') }}
{% endmacro %}


{% macro raw_relation(identifier) %}
    {{ return(api.Relation.create(database=target.database, schema=target.schema, identifier=identifier)) }}
{% endmacro %}
