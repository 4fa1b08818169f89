{# The names of the sources in starloom.yml that are of one built-in kind. Where none is listed, it is the kind's own. #}
{% macro sources_of_kind(kind) %}
    {{ return([kind]) }}
{% endmacro %}
