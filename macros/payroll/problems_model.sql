{# audit.problems finds this macro by the start of its name. #}
{% macro problems_of_payroll() %}
    {{ return(ref('payroll_problems')) }}
{% endmacro %}
