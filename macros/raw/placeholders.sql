{#
    Puts an empty view in the place of each raw table that the selected nodes read and that has had no load, so that
    dbt works before any. The first load replaces the view. dbt never creates or alters a table of raw.
#}
{% macro create_placeholders() %}
    {% set existing = starloom.relations_in(target.schema) %}
    {% if not existing %}
        {% do adapter.create_schema(starloom.raw_relation('_tables')) %}
    {% endif %}

    {% set needed = ['source.starloom.starloom.tables'] %}
    {% for id in selected_resources if id in graph.nodes %}
        {% do needed.extend(graph.nodes[id].depends_on.get('nodes', [])) %}
    {% endfor %}
    {% for id, table in graph.sources.items()
        if id in needed and table.loader == 'starloom' and existing.get(table.identifier) != 'table' %}
        {% set columns = [] %}
        {% for column in table.columns.values() %}
            {% do columns.append(starloom.typed_null(column.data_type) ~ ' as ' ~ adapter.quote(column.name)) %}
        {% endfor %}
        {% if table.source_name != 'starloom' and not (table.config.meta.get('key') or table.meta.get('key')) %}
            {% do columns.append(starloom.typed_null('varchar') ~ ' as _row_key') %}
        {% endif %}
        {% do run_query(
            'create or replace view ' ~ starloom.raw_relation(table.identifier)
            ~ ' as select * from (select ' ~ columns | join(', ') ~ ') as no_rows where false'
        ) %}
    {% endfor %}
{% endmacro %}
