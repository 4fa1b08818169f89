{# audit.problems finds this macro by the start of its name. #}
{% macro problems_of_shop() %}
    {{ return(ref('shop_problems')) }}
{% endmacro %}
