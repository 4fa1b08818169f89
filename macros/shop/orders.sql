{# The days whose orders the rate of a day can price, as a list of SQL expressions: that day and the seven after. #}
{% macro days_served_by(rate_date) %}
    {% set days = [] %}
    {% for age in range(8) %}
        {% do days.append(starloom.add_days(starloom.clamp_date(rate_date), age)) %}
    {% endfor %}
    {{ return(days) }}
{% endmacro %}


{# An amount in the catalogue's unit, in EUR at the conversion of a row of int_shop__orders. #}
{% macro in_eur(amount, orders='orders') -%}
    {{ starloom.convert(amount, orders ~ '.eur_multiplier', orders ~ '.eur_divisor') }}
{%- endmacro %}


{# The same in the reporting currency. #}
{% macro in_reporting_currency(amount, orders='orders') -%}
    {{ starloom.convert(amount, orders ~ '.multiplier', orders ~ '.divisor') }}
{%- endmacro %}


{% macro convert(amount, multiplier, divisor) -%}
    {{ starloom.divide('cast(' ~ amount ~ ' as decimal(19, 4))', divisor, rate=multiplier) }}
{%- endmacro %}


{# The revenue of a row that has sold_stored and refunded_charged, by its multipliers for those two units. #}
{% macro revenue(per_stored, per_charged, divisor) -%}
    cast(
        {{ starloom.convert('sold_stored', per_stored, divisor) }}
        - {{ starloom.convert('refunded_charged', per_charged, divisor) }} as decimal(24, 4)
    )
{%- endmacro %}


{# The sum of those parts of a row of int_shop__order_details. A part that the order lacks is 0. #}
{% macro sum_of_parts(parts) -%}
    {% for part in parts %}{{ ' + ' if not loop.first }}cast(coalesce({{ part }}_stored, 0) as decimal(19, 4)){% endfor %}
{%- endmacro %}


{# An amount in the catalogue's unit as an invoice prints it, by a row that has charged_per_stored and decimal_places. #}
{% macro as_invoiced(amount, invoices) -%}
    {{ starloom.round_to(amount ~ ' * ' ~ invoices ~ '.charged_per_stored', invoices ~ '.decimal_places') }}
{%- endmacro %}


{# A day, or the order's day where that is later or the day is not known. #}
{% macro not_before(day, order_date) -%}
    case when {{ day }} > {{ order_date }} or {{ order_date }} is null then {{ day }} else {{ order_date }} end
{%- endmacro %}


{#
    Whether a row of int_shop__statuses leaves an order a sale. A refunded status does so where it stands for a partial
    refund: by its name, or by the order's is_refund_status_partial.
#}
{% macro is_a_sale(statuses, orders) -%}
    ({{ statuses }}.is_revenue or (
        {{ statuses }}.status_class = 'refunded'
        and ({{ statuses }}.is_partial_refund or coalesce({{ orders }}.is_refund_status_partial, false))
    ))
{%- endmacro %}


{#
    Whether an entry of an order's history, which has changed_at and left_at, is only a step of an edit. An edit takes
    the order through status 0, or in 4.1 through the void status and straight back.
#}
{% macro is_passed_by_an_edit(entries, settings) -%}
    ({{ entries }}.order_status_id <= 0 or coalesce(
        {{ starloom.as_text(entries ~ '.order_status_id') }} = {{ settings }}.void_status_id
        and {{ entries }}.changed_at is not null
        and {{ entries }}.left_at <= {{ starloom.clamp_date(entries ~ '.changed_at', 'timestamp') }} + interval '1' minute,
        false
    ))
{%- endmacro %}


{# OpenCart 4.1 leaves a checkout that the shopper started again at the void status. It needs the shop's `settings`. #}
{% macro is_abandoned_at_void(details, orders) -%}
    coalesce(
        {{ details }}.was_only_voided and {{ starloom.as_text(orders ~ '.order_status_id') }} = settings.void_status_id,
        false
    )
{%- endmacro %}
