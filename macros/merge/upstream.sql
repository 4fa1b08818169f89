{#
    What the model reads, as it stands in the warehouse. That can differ from the project's files after
    `dbt run --select`, so views and merge models are described by what they noted when they were built, and seeds by
    their rows. Anything else could have changed unseen, and gives a new fact every time.
#}
{% macro upstream_state(stored) %}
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
        {% elif node.resource_type == 'model' and id in stored and stored[id].basis %}
            {% set fact, reached = stored[id].basis, stored[id].positions %}
            {% do pending.extend([] if reached else node.depends_on.nodes) %}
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
