{# Who placed an order, from the columns of the raw order table. A guest with no email counts alone. #}
{% macro shop_customer_key() -%}
    case
        when customer_id > 0 then concat('account-', {{ starloom.as_text('customer_id') }})
        when email_hash is not null then concat('guest-', email_hash)
        else concat('order-', {{ starloom.as_text('order_id') }})
    end
{%- endmacro %}


{# An amount in the catalogue's unit, in EUR at the conversion of a row of int_shop__orders. #}
{% macro in_eur(amount, orders='orders') -%}
    {{ starloom.divide(
        'cast(' ~ amount ~ ' as decimal(19, 4)) * ' ~ orders ~ '.eur_multiplier', orders ~ '.eur_divisor'
    ) }}
{%- endmacro %}
