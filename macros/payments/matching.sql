{#
    The query of a CTE of payments and their orders, with what each order gets where it lacks `open`. The amounts settle
    a payment that is what its orders of one shop lack together, or what exactly one order lacks. Otherwise, and where
    they would settle it in two shops, the new column is NULL.
#}
{% macro with_shares(payments, open, column) -%}
    {%- set same_payment = 'partition by transaction_key, remittance_number' -%}
    {%- set fitting_shop = 'case when ' ~ column ~ '_in_shop > 0 then shop end' -%}
    select
        in_shops.*,
        case
            when min({{ fitting_shop }}) over ({{ same_payment }}) = max({{ fitting_shop }}) over ({{ same_payment }})
                then {{ column }}_in_shop
        end as {{ column }}
    from (
        select
            *,
            case
                when {{ open }} <= 0 then null
                when sum(case when {{ open }} > 0 then {{ open }} end) over ({{ same_payment }}, shop) = amount
                    then {{ open }}
                when
                    {{ open }} = amount
                    and count(case when {{ open }} = amount then 1 end) over ({{ same_payment }}) = 1
                    then {{ open }}
            end as {{ column }}_in_shop
        from {{ payments }}
    ) as in_shops
{%- endmacro %}


{# Where an order's money comes in, by the code of its payment extension: bank, paypal, stripe or other. #}
{% macro paid_by(payment_code) -%}
    case
        when {{ payment_code }} like 'bank_transfer%' then 'bank'
        when {{ payment_code }} like '%stripe%' then 'stripe'
        {#- The other extensions whose codes start with pp_, such as Payflow, pay into a merchant account. #}
        when {{ payment_code }} like 'paypal%' then 'paypal'
        when {{ payment_code }} in ('pp_standard', 'pp_express', 'pp_pro', 'pp_pro_iframe') then 'paypal'
        when {{ payment_code }} is not null then 'other'
    end
{%- endmacro %}


{# An order as a person reads it: its number, after its shop's name where there are several shops. #}
{% macro order_label() -%}
    concat_ws(' ', {{ 'shop, ' if starloom.shop_names() | length > 1 }}{{ starloom.as_text('order_id') }})
{%- endmacro %}


{# An aggregate of orders, such as 1003, 1004. #}
{% macro order_list() -%}
    replace({{ starloom.join_list(starloom.order_label(), 'shop, order_id') }}, ',', ', ')
{%- endmacro %}
