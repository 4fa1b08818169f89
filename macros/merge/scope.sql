{#
    The condition for the rows that can have changed since the model held those versions of its inputs.

    An input that has changed must be followed, and its log must have every change. Otherwise the condition is true:
    every key. One case is let through: a merge that is not followed, where the model follows each raw table that has
    changed above it, and the merge's own changes stay within the rows that this picks.
#}
{% macro scope_since(versions) %}
    {% set to_follow, unfollowed_merges = {}, [] %}
    {% for input in starloom.upstream() if input.kind in ('raw', 'merge') and versions.get(input.name) != input.version %}
        {% if input.kind == 'raw' or starloom.followed_columns(input) %}
            {% do to_follow.update({input.name: input}) %}
        {% else %}
            {% do unfollowed_merges.append(input) %}
            {% for name, load in starloom.raw_loads().items() if name in input.inputs and versions.get(name) != load.load_id %}
                {% do to_follow.update({name: {'kind': 'raw', 'name': name, 'version': load.load_id}}) %}
            {% endfor %}
        {% endif %}
    {% endfor %}

    {% set conditions = starloom.conditions_by_column(to_follow.values(), versions) %}
    {% if conditions is none %}
        {{ return('true') }}
    {% endif %}
    {% for merge in unfollowed_merges if not starloom.changes_stay_within(merge, versions.get(merge.name), conditions) %}
        {{ return('true') }}
    {% endfor %}
    {{ return('(' ~ conditions.values() | join(' or ') ~ ')' if conditions else 'false') }}
{% endmacro %}


{# {column: a condition on it} for the changes of those inputs. None if any of them cannot be followed. #}
{% macro conditions_by_column(inputs, versions) %}
    {% set selects = {} %}
    {% for input in inputs %}
        {% set followed = starloom.followed_columns(input) %}
        {% set changes = followed and starloom.changes_since(input, versions.get(input.name)) %}
        {% if not changes %}
            {{ return(none) }}
        {% endif %}
        {% for column, expression in followed %}
            {% do selects.setdefault(column, []).append('select ' ~ expression ~ ' as changed_value from ' ~ changes) %}
        {% endfor %}
    {% endfor %}

    {% set conditions = {} %}
    {% for column, parts in selects.items() %}
        {% set changed_values = '(' ~ parts | join(' union all ') ~ ') as changes' %}
        {# IN never matches NULL. #}
        {% if run_query('select 1 from ' ~ changed_values ~ ' where changed_value is null limit 1').rows %}
            {{ return(none) }}
        {% endif %}
        {% do conditions.update({column: column ~ ' in (select changed_value from ' ~ changed_values ~ ')'}) %}
    {% endfor %}
    {{ return(conditions) }}
{% endmacro %}


{# Whether a merge has a column of those conditions, and each of its changes since that version meets one of them. #}
{% macro changes_stay_within(merge, version, conditions) %}
    {% set changes = starloom.changes_since(merge, version) %}
    {% if not changes %}
        {{ return(false) }}
    {% endif %}
    {% set log = starloom.change_log(merge.node, merge.fingerprint) %}
    {% set columns = adapter.get_columns_in_relation(log) | map(attribute='name') | map('lower') | list %}
    {% set shared = [] %}
    {% for column, condition in conditions.items() if column.strip('"`') | lower in columns %}
        {% do shared.append(condition) %}
    {% endfor %}
    {% set outside = 'select 1 from ' ~ changes ~ ' and not coalesce(' ~ shared | join(' or ') ~ ', false) limit 1' %}
    {{ return(shared and not run_query(outside).rows) }}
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
    {% set changes = log ~ ' where _starloom_version between ' ~ (version + 1) ~ ' and ' ~ input.version %}
    {% set is_logged = log.identifier in starloom.relations_in(log.schema)
        and run_query('select count(distinct _starloom_version) from ' ~ changes).rows[0][0] == input.version - version %}
    {{ return(changes if is_logged else none) }}
{% endmacro %}


{# A list of (column of this model, expression on the input), from meta.follows. A raw table is named SOURCE.TABLE there. #}
{% macro followed_columns(input) %}
    {% set followed = [] %}
    {% for column, inputs in model.config.meta.follows.items() %}
        {% for name, expressions in inputs.items()
            if (input.name in starloom.raw_tables_named(name) if input.kind == 'raw' else name == input.node.name) %}
            {% for expression in ([expressions] if expressions is string else expressions) %}
                {% do followed.append((column, expression)) %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
    {{ return(followed) }}
{% endmacro %}


{#
    The raw tables that a SOURCE.TABLE under meta.follows stands for. In Starloom's own models it is that table of each
    source of that kind. A user's model may treat those sources differently, so it names each.
#}
{% macro raw_tables_named(name) %}
    {% set source_name, _, table = name.partition('.') %}
    {% set tables = [name | replace('.', '__')] %}
    {% for other in starloom.sources_of_kind(source_name) if model.package_name == 'starloom' %}
        {% do tables.append(other ~ '__' ~ table) %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}
