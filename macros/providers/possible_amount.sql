{# An amount of a provider's file. From a trillion on it is NULL: it is a slip, and its sums would overflow. #}
{% macro possible_amount(amount) -%}
    case when abs({{ amount }}) < 1e12 then cast({{ amount }} as decimal(18, 4)) end
{%- endmacro %}
