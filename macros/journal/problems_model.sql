{# audit.problems finds this macro by the start of its name. #}
{% macro problems_of_journal() %}
    {{ return(starloom.optional_ref('journal_problems')) }}
{% endmacro %}
