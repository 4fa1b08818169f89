{#
    The filter of a merge model: true for the rows that this build must recompute.

    The model names, under meta.follows, a column of its own and where that column's values are in its inputs:

        meta={'follows': {'order_id': {'int_shop__orders': 'order_id', 'opencart.order_total': 'order_id'}}}

    Apply the filter where those columns have the names they have in the model. See docs/merge.md.
#}
{% macro changed() %}
    {% if not execute or model.resource_type != 'model' or not is_incremental() %}
        {{ return('true') }}
    {% endif %}
    {% set plan = starloom.merge_plan() %}
    {% if not plan.is_filtered and plan.scope_sql not in ('true', 'false') %}
        {% do adapter.dispatch('allow_a_large_plan', 'starloom')() %}
    {% endif %}
    {% do plan.update(is_filtered=true) %}
    {{ return(plan.scope_sql) }}
{% endmacro %}


{% macro is_merge_model(node) %}
    {{ return(node.config.materialized == 'incremental' and 'follows' in node.config.meta) }}
{% endmacro %}
