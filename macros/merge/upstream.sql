{#
    What the model reads, as it stands in the warehouse. That can differ from the project's files after
    `dbt run --select`, so views are described by their stored SQL, seeds by their rows, and merge models by
    their saved position. Anything else could have changed unseen, and gives a new fact every time.
#}
{% macro upstream_state(stored) %}
    {% set views = {} %}
    {% for schema, name, definition in run_query(
        "select table_schema, table_name, view_definition from information_schema.views where table_schema like '"
        ~ target.schema.removesuffix('raw') ~ "%'"
    ) %}
        {% do views.update({(schema, name): definition}) %}
    {% endfor %}

    {% set facts, positions = {}, {} %}
    {% set pending = model.depends_on.nodes | list %}
    {% for id in pending if id not in facts %}
        {% set node = graph.nodes.get(id) or graph.sources[id] %}
        {% set reached = {} %}
        {% if node.resource_type == 'source' and starloom.is_landed(node) and node.source_name != 'starloom' %}
            {% set loaded = starloom.loaded_tables().get(node.identifier, {'shape': '', 'load_id': 0}) %}
            {% set fact, reached = loaded.shape, {node.identifier: loaded.load_id} %}
        {% elif node.resource_type == 'seed' %}
            {% set rows = run_query('select * from ' ~ node.relation_name) %}
            {% set fact = rows.rows | map('list') | map('string') | sort(case_sensitive=true) %}
        {% elif node.resource_type == 'model' and node.config.materialized == 'view' and (node.schema, node.alias) in views %}
            {% set fact = views[(node.schema, node.alias)] %}
            {% do pending.extend(node.depends_on.nodes) %}
        {% elif node.resource_type == 'model' and starloom.is_merge_model(node) and id in stored %}
            {% set fact, reached = stored[id].basis, stored[id].positions %}
        {% else %}
            {% set fact = invocation_id %}
        {% endif %}

        {% do facts.update({id: fact}) %}
        {% for table, position in reached.items() %}
            {% do positions.update({table: [position, positions.get(table, position)] | min}) %}
        {% endfor %}
    {% endfor %}
    {{ return({'facts': facts | dictsort, 'positions': positions}) }}
{% endmacro %}
