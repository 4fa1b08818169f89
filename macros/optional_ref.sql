{#
    ref() for an input that a model can do without. It is none where the workspace lacks that input's sources:

        {% if starloom.optional_ref('fct_payouts') %} ... from {{ starloom.optional_ref('fct_payouts') }} {% endif %}

    A model is in use when all its other inputs are. If it has no others, one of the optional ones must be. A model
    that is not in use is built only for the sake of a user's, and then reads every input.

    starloom/workspace/package/generated.py writes the macro `unused_models`. So this is settled when dbt parses, and
    dbt's graph has only the inputs that are read.
#}
{% macro optional_ref(name) %}
    {% set unused = starloom.unused_models() if starloom.unused_models is defined else [] %}
    {{ return(none if name in unused and model.name not in unused else ref(name)) }}
{% endmacro %}
