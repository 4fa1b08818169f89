{# The hash that the loaders store for a column with `keyed_hash: KEY`, of a text that is trimmed and not empty. #}
{% macro keyed_hash(key, text) -%}
    substr({{ adapter.dispatch('sha256', 'starloom')("concat('" ~ key ~ "', lower(" ~ text ~ '))') }}, 1, 32)
{%- endmacro %}

{% macro default__sha256(text) -%}
    lower(to_hex(sha256(to_utf8({{ text }}))))
{%- endmacro %}

{% macro duckdb__sha256(text) -%}
    sha256({{ text }})
{%- endmacro %}

{% macro mariadb__sha256(text) -%}
    convert(sha2({{ text }}, 256) using utf8mb4) collate {{ connection_collation() }}
{%- endmacro %}
