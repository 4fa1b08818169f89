{# Each raw table's last load, from raw._tables: {identifier: {shape, load_id, logged_after}}. #}
{% macro raw_loads() %}
    {% set cache = starloom.invocation_cache() %}
    {% if 'loads' not in cache %}
        {% set loads = {} %}
        {% if starloom.relations_in(target.schema).get('_tables') == 'table' %}
            {% for name, shape, load_id, logged_after in run_query(
                'select table_name, shape, load_id, logged_after from ' ~ starloom.raw_relation('_tables')
            ) %}
                {% do loads.update({name: {'shape': shape, 'load_id': load_id | int, 'logged_after': logged_after | int}}) %}
            {% endfor %}
        {% endif %}
        {% do cache.setdefault('loads', loads) %}
    {% endif %}
    {{ return(cache.loads) }}
{% endmacro %}


{% macro raw_relation(identifier) %}
    {{ return(api.Relation.create(database=target.database, schema=target.schema, identifier=identifier)) }}
{% endmacro %}
