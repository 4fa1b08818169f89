{# A layer's schema is the target's with its ending replaced: raw gives marts, and acme_raw gives acme_marts. #}
{% macro default__generate_schema_name(custom_schema_name, node) -%}
    {{ target.schema.removesuffix('raw') ~ (custom_schema_name or 'marts') | trim }}
{%- endmacro %}
