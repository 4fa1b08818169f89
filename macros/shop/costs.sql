{# The cost of that many units in the reporting currency, by rows of int_shop__unit_costs and int_shop__conversions. #}
{% macro line_cost(costs, quantity, rates) -%}
    {%- set amount = starloom.as_amount('cast(' ~ costs ~ '.unit_cost as decimal(19, 4)) * ' ~ quantity) -%}
    {%- set multiplier, divisor = rates ~ '.multiplier', rates ~ '.divisor' -%}
    {{ starloom.as_amount(
        'case when ' ~ multiplier ~ ' = ' ~ divisor ~ ' then ' ~ amount
        ~ ' when not ' ~ starloom.overflows('abs(cast(' ~ amount ~ ' as double))', multiplier, divisor)
        ~ ' then ' ~ starloom.convert(amount, multiplier, divisor) ~ ' end'
    ) }}
{%- endmacro %}


{#
    The currency that a code or a sign stands for, where `usual` is that of amounts with none. A sign that several
    currencies share, such as kr, is `usual` if that is one of them. Any other text stays as it is, and has no rate.
#}
{% macro currency_written_as(text, usual) -%}
    {%- set written = 'upper(trim(' ~ text ~ '))' -%}
    {%- set sign = "replace(" ~ written ~ ", '.', '')" -%}
    {%- set shared = {
        '$': 'ARS AUD CAD CLP COP DOP HKD JMD MXN NZD SGD TTD TWD UYU', 'KR': 'DKK ISK NOK SEK', '¥': 'CNY JPY',
        'LEI': 'MDL RON', 'RS': 'INR LKR NPR PKR', 'РУБ': 'BYN RUB', '元': 'CNY TWD', 'R': 'ZAR', 'FR': 'CHF',
    } -%}
    {%- set own = {
        'EUR': '€ EURO EUROS', 'GBP': '£', 'USD': '$ US$', 'PLN': 'ZŁ', 'CZK': 'KČ', 'HUF': 'FT', 'BGN': 'ЛВ',
        'UAH': 'ГРН ₴', 'RUB': '₽', 'RSD': 'DIN', 'CHF': 'SFR', 'TRY': 'TL ₺', 'INR': '₹', 'IDR': 'RP', 'MYR': 'RM',
        'KES': 'KSH', 'PEN': 'S/', 'BRL': 'R$', 'CNY': 'RMB', 'JPY': '円', 'KRW': '원 ₩', 'VND': 'Đ ₫', 'THB': '฿',
        'ILS': '₪', 'PHP': '₱', 'NGN': '₦', 'AUD': 'A$', 'CAD': 'CA$', 'NZD': 'NZ$', 'HKD': 'HK$',
    } -%}
    case
        when coalesce({{ written }}, '') = '' then {{ usual }}
        {% for mark, codes in shared.items() -%}
            when {{ sign }} = '{{ mark }}' and {{ usual }} in ('{{ codes.split() | join("', '") }}') then {{ usual }}
        {% endfor -%}
        else case {{ sign }}
            {% for code, marks in own.items() %}{% for mark in marks.split() -%}
                when '{{ mark }}' then '{{ code }}'
            {% endfor %}{% endfor -%}
            else {{ written }}
        end
    end
{%- endmacro %}
