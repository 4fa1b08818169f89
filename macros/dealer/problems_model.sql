{# audit.problems finds this macro by the start of its name. #}
{% macro problems_of_dealer() %}
    {{ return(ref('dealer_problems')) }}
{% endmacro %}
