{#
    The names of the sources in starloom.yml that are of one built-in kind. Where none is listed, it is the kind's own.
    starloom/workspace/package/generated.py writes the macro `listed_sources`, once a source has a `kind` other than its name.
#}
{% macro sources_of_kind(kind) %}
    {% set listed = starloom.listed_sources() if starloom.listed_sources is defined else {} %}
    {{ return(listed.get(kind, [kind])) }}
{% endmacro %}
