{# audit.problems finds this macro by the start of its name. #}
{% macro problems_of_retail() %}
    {{ return(starloom.optional_ref('retail_problems')) }}
{% endmacro %}
