{# audit.problems finds this macro by the start of its name. #}
{% macro problems_of_retail() %}
    {{ return(ref('retail_problems')) }}
{% endmacro %}
