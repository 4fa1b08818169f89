{#
    Decides, once per model and dbt invocation, how much of the model to reconsider.

    basis      a digest of everything but source rows that the result depends on
    positions  for each raw table upstream, the last load that the result will hold
    replace    whether the basis differs from that of the stored table
    scope      a SQL condition on the model's columns

    changed() adds `incremental` and the merge adds `merged`, so that the post-hook can tell if dbt's own merge ran.
#}
{% macro merge_plan() %}
    {% set plans = starloom.invocation_memory().setdefault('plans', {}) %}
    {% if model.unique_id not in plans %}
        {% if 'is_incremental(' in model.raw_code or not model.config.get('unique_key') %}
            {% do exceptions.raise_compiler_error(
                'A model with meta.follows needs a unique_key, and filters with starloom.changed() alone.'
            ) %}
        {% endif %}
        {# Registered first: rendering the model's own SQL calls changed(), which must then filter nothing. #}
        {% set plan = plans.setdefault(model.unique_id, {'scope': 'true'}) %}
        {% set stored = starloom.stored_positions() %}
        {% set upstream = starloom.upstream_state(stored) %}
        {% set own = [render(model.raw_code), model.config.unique_key, model.config.meta.follows] %}
        {% set basis = local_md5(tojson(own + upstream.facts, sort_keys=true)) %}
        {% set last = stored.get(model.unique_id) %}

        {% do plan.update(basis=basis, positions=upstream.positions, incremental=false) %}
        {% do plan.update(replace=not last or last.basis != basis) %}
        {% if not plan.replace %}
            {% do plan.update(scope=starloom.changed_since(last.positions)) %}
        {% endif %}
    {% endif %}
    {{ return(plans[model.unique_id]) }}
{% endmacro %}


{# Every key, unless each table loaded since `positions` is followed by the model and its changes are all logged. #}
{% macro changed_since(positions) %}
    {% set selects = {} %}
    {% for table, position in positions.items() %}
        {% set loaded = starloom.loaded_tables().get(table) %}
        {% if loaded and loaded.load_id != position %}
            {% set followed = starloom.followed_columns(table) %}
            {% if not followed or not loaded.logged_after <= position <= loaded.load_id %}
                {{ return('true') }}
            {% endif %}
            {% for column, expression in followed.items() %}
                {% do selects.setdefault(column, []).append(
                    'select ' ~ expression ~ ' as changed_value from ' ~ starloom.raw_relation(table ~ '__changes')
                    ~ ' where _load_id > ' ~ position
                ) %}
            {% endfor %}
        {% endif %}
    {% endfor %}

    {% set conditions = [] %}
    {% for column, parts in selects.items() %}
        {% set values = '(' ~ parts | join(' union all ') ~ ') as changes' %}
        {# IN never matches NULL. #}
        {% if run_query('select 1 from ' ~ values ~ ' where changed_value is null limit 1').rows | length %}
            {{ return('true') }}
        {% endif %}
        {% do conditions.append(column ~ ' in (select changed_value from ' ~ values ~ ')') %}
    {% endfor %}
    {{ return('(' ~ conditions | join(' or ') ~ ')' if conditions else 'false') }}
{% endmacro %}


{# {column of the model: expression on the raw table}, from meta.follows. #}
{% macro followed_columns(table) %}
    {% set followed = {} %}
    {% for column, inputs in model.config.meta.follows.items() %}
        {% for name, expression in inputs.items() if name | replace('.', '__') == table %}
            {% do followed.update({column: expression}) %}
        {% endfor %}
    {% endfor %}
    {{ return(followed) }}
{% endmacro %}
