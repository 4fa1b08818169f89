{# audit.problems finds this macro by the start of its name. #}
{% macro problems_of_bank() %}
    {{ return(starloom.optional_ref('bank_problems')) }}
{% endmacro %}
