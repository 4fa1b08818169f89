{# audit.problems finds this macro by the start of its name. #}
{% macro problems_of_payroll() %}
    {{ return(starloom.optional_ref('payroll_problems')) }}
{% endmacro %}
