{# audit.problems finds this macro by the start of its name. #}
{% macro problems_of_shop() %}
    {{ return(starloom.optional_ref('shop_problems')) }}
{% endmacro %}
