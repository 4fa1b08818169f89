{# audit.problems finds this macro by the start of its name. #}
{% macro problems_of_providers() %}
    {{ return(starloom.optional_ref('provider_problems')) }}
{% endmacro %}


{% macro problems_of_providers_orders() %}
    {{ return(starloom.optional_ref('provider_order_problems')) }}
{% endmacro %}
