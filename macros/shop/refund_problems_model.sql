{# audit.problems finds this macro by the start of its name. #}
{% macro problems_of_refunds() %}
    {{ return(starloom.optional_ref('refund_problems')) }}
{% endmacro %}
