{# A JSON object as a text, from {name: SQL of a text that is not NULL}. Each target's own would space it differently. #}
{% macro json_object(members) -%}
    {%- set quote = adapter.dispatch('json_string', 'starloom') -%}
    concat_ws('', '{',
    {%- for name, text in members.items() %} '{{ ', ' if not loop.first }}"{{ name }}": ', {{ quote(text) }},{% endfor %} '}')
{%- endmacro %}


{# A text in quotes, with JSON's escapes. #}
{% macro default__json_string(text) -%}
    json_format(cast({{ text }} as json))
{%- endmacro %}

{% macro duckdb__json_string(text) -%}
    cast(to_json({{ text }}) as varchar)
{%- endmacro %}

{% macro mariadb__json_string(text) -%}
    json_quote({{ text }}) collate {{ connection_collation() }}
{%- endmacro %}
