{# audit.problems finds this macro by the start of its name. #}
{% macro problems_of_order_lines() %}
    {{ return(starloom.optional_ref('line_problems')) }}
{% endmacro %}
