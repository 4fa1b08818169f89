{# The one under which text compares byte for byte. MariaDB and MySQL name it differently. #}
{% macro connection_collation() %}
    {{ return(run_query('select @@collation_connection').rows[0][0] if execute else '') }}
{% endmacro %}


{% macro starloom_mysql__create_schema(relation) %}
    {% call statement('create_schema') %}
        create schema if not exists {{ relation.without_identifier() }} collate {{ connection_collation() }}
    {% endcall %}
{% endmacro %}


{% macro starloom_mysql__get_columns_in_relation(relation) %}
    {% set columns = [] %}
    {% for row in run_query('show columns from ' ~ relation) %}
        {% do columns.append(api.Column(row[0], row[1])) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{# CAST knows only a few of the types that a column can have. Unit tests cast their rows with this. #}
{% macro starloom_mysql__safe_cast(field, type) %}
    {%- set type = type | lower -%}
    {%- if 'int' in type -%}
        cast({{ {"'true'": 1, "'false'": 0}.get(field, field) }} as signed)
    {%- elif 'char' in type or 'text' in type -%}
        cast({{ field }} as char)
    {%- else -%}
        cast({{ field }} as {{ type }})
    {%- endif -%}
{% endmacro %}


{% macro starloom_mysql__cast(field, type) %}
    {{- starloom_mysql__safe_cast(field, type) -}}
{% endmacro %}
