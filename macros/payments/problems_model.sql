{# audit.problems finds this macro by the start of its name. #}
{% macro problems_of_payments() %}
    {{ return(starloom.optional_ref('payment_problems')) }}
{% endmacro %}


{% macro problems_of_order_money() %}
    {{ return(starloom.optional_ref('order_money_problems')) }}
{% endmacro %}
