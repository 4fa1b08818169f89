{#
    The condition for the rows that can have changed since the model held those versions of its inputs.

    An input that has changed must be followed, and its log must have every change. A merge that is not followed is
    explained by its own inputs, in the same way. Where that fails, the condition is true: every key.
#}
{% macro scope_since(versions) %}
    {% set selects, seen = {}, [] %}
    {% set pending = starloom.upstream_of(model) %}
    {% for input in pending if input.kind in ('raw', 'merge') and input.name not in seen %}
        {% do seen.append(input.name) %}
        {% if versions.get(input.name) != input.version %}
            {% set changes = starloom.changes_since(input, versions.get(input.name)) %}
            {% set followed = starloom.followed_columns(input) %}
            {% if not changes or (not followed and input.kind == 'raw') %}
                {{ return('true') }}
            {% endif %}
            {% do pending.extend([] if followed else starloom.upstream_of(input.node)) %}
            {% for column, expression in followed %}
                {% do selects.setdefault(column, []).append('select ' ~ expression ~ ' as changed_value from ' ~ changes) %}
            {% endfor %}
        {% endif %}
    {% endfor %}

    {% set conditions = [] %}
    {% for column, parts in selects.items() %}
        {% set changed_values = '(' ~ parts | join(' union all ') ~ ') as changes' %}
        {# IN never matches NULL. #}
        {% if run_query('select 1 from ' ~ changed_values ~ ' where changed_value is null limit 1').rows %}
            {{ return('true') }}
        {% endif %}
        {% do conditions.append(column ~ ' in (select changed_value from ' ~ changed_values ~ ')') %}
    {% endfor %}
    {{ return('(' ~ conditions | join(' or ') ~ ')' if conditions else 'false') }}
{% endmacro %}


{# The end of a FROM clause for an input's changes after a version of it. None where its log lacks any of them. #}
{% macro changes_since(input, version) %}
    {% if version is none or version > input.version %}
        {{ return(none) }}
    {% elif input.kind == 'raw' %}
        {% set is_logged = starloom.raw_loads()[input.name].logged_after <= version %}
        {{ return(starloom.raw_relation(input.name ~ '__changes') ~ ' where _load_id > ' ~ version if is_logged else none) }}
    {% endif %}

    {# A version of a merge that has no rows in the log replaced the table, or has been pruned. #}
    {% set log = starloom.change_log(input.node, input.fingerprint) %}
    {% set changes = log ~ ' where _version between ' ~ (version + 1) ~ ' and ' ~ input.version %}
    {% set is_logged = log.identifier in starloom.relations_in(log.schema)
        and run_query('select count(distinct _version) from ' ~ changes).rows[0][0] == input.version - version %}
    {{ return(changes if is_logged else none) }}
{% endmacro %}


{# A list of (column of this model, expression on the input), from meta.follows. A raw table is named SOURCE.TABLE there. #}
{% macro followed_columns(input) %}
    {% set followed = [] %}
    {% for column, inputs in model.config.meta.follows.items() %}
        {% for name, expressions in inputs.items()
            if (name | replace('.', '__') == input.name if input.kind == 'raw' else name == input.node.name) %}
            {% for expression in ([expressions] if expressions is string else expressions) %}
                {% do followed.append((column, expression)) %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
    {{ return(followed) }}
{% endmacro %}
