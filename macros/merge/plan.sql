{#
    How much of a merge model to recompute. It is decided once for each model and dbt invocation.

    fingerprint  a digest of everything but rows of raw that the result depends on
    inputs       the version of each input that the result will hold
    is_replaced  whether the fingerprint differs from that of the stored table
    scope_sql    a condition on the model's columns

    changed() adds is_filtered, and the merge adds `result`.
#}
{% macro merge_plan() %}
    {% set plans = starloom.invocation_cache().setdefault('plans', {}) %}
    {% if model.unique_id not in plans %}
        {% if 'is_incremental(' in model.raw_code or not model.config.get('unique_key') %}
            {% do exceptions.raise_compiler_error(
                'A model with meta.follows needs a unique_key, and filters with starloom.changed() alone.'
            ) %}
        {% endif %}
        {# Registered first: the fingerprint renders the model's SQL, in which changed() must then filter nothing. #}
        {% set plan = plans.setdefault(model.unique_id, {'scope_sql': 'true'}) %}
        {% set fingerprint, last = starloom.merge_fingerprint(), starloom.last_builds().get(model.unique_id, {}) %}
        {% do plan.update(fingerprint=fingerprint, inputs=starloom.input_versions(), is_filtered=false) %}
        {% do plan.update(is_replaced=last.fingerprint != fingerprint) %}
        {% if not plan.is_replaced and is_incremental() %}
            {% do plan.update(scope_sql=starloom.scope_since(last.inputs)) %}
        {% endif %}
    {% endif %}
    {{ return(plans[model.unique_id]) }}
{% endmacro %}


{#
    A digest of the model's SQL and of what it reads. A seed counts by its content. A plain table, a snapshot or a source
    that Starloom does not load could have changed unseen, and gives a new digest every time.
#}
{% macro merge_fingerprint() %}
    {% set parts = {model.unique_id: [this | string, render(model.raw_code), model.config.unique_key, model.config.meta.follows]} %}
    {% set seeds = starloom.invocation_cache().setdefault('seeds', {}) %}
    {% for input in starloom.upstream() %}
        {% if input.node.resource_type == 'seed' and input.name not in seeds %}
            {% set seed = run_query('select * from ' ~ input.node.relation_name) %}
            {% set rows = seed.rows | map('list') | map('string') | sort(case_sensitive=true) %}
            {% do seeds.update({input.name: [seed.column_names | list, rows]}) %}
        {% endif %}
        {% set is_tracked = input.kind in ('raw', 'view', 'merge') and input.fingerprint %}
        {% do parts.update({input.name: seeds.get(input.name, input.fingerprint if is_tracked else invocation_id)}) %}
    {% endfor %}
    {{ return(local_md5(tojson(parts, sort_keys=true))) }}
{% endmacro %}


{# The build that the post-hook records for a merge model. #}
{% macro merge_build() %}
    {% set plan = starloom.merge_plan() %}
    {% if plan.is_filtered and not plan.result %}
        {% do exceptions.raise_compiler_error(
            "This model needs incremental_strategy='merge', and starloom before dbt in the dispatch search_order."
        ) %}
    {% elif not plan.result %}
        {% do starloom.count_keys(this) %}
    {% endif %}
    {% set build = {'kind': 'merge', 'fingerprint': plan.fingerprint, 'inputs': plan.inputs} %}
    {% do build.update(plan.result or {'is_changed': true}) %}
    {{ return(build) }}
{% endmacro %}
