{# audit.problems finds this macro by the start of its name. #}
{% macro problems_of_dealer() %}
    {{ return(starloom.optional_ref('dealer_problems')) }}
{% endmacro %}
