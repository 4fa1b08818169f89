{#
    The sum of the amounts that are known, where `left_out` counts the others. If any are left out and the rest come to
    nothing, it is unknown: NULL, and never 0.
#}
{% macro known_sum(amount, left_out=none) -%}
    {%- set left_out = left_out or 'case when ' ~ amount ~ ' is null then 1 end' -%}
    nullif(coalesce(sum({{ amount }}), 0), case when sum({{ left_out }}) > 0 then 0 end)
{%- endmacro %}
