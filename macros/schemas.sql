{#
    A model's layer is its `schema`, or else the folder that it is in, or else marts.
    The layer replaces the ending of the target's schema: raw gives marts, and acme_raw gives acme_marts.
    `starloom verify` builds everything but snapshots again in schemas of its own.
#}
{% macro default__generate_schema_name(custom_schema_name, node) -%}
    {%- set folder = node.fqn[1] if node.fqn[1] in ('staging', 'intermediate', 'audit') else 'marts' -%}
    {%- set scratch = 'verify_' if var('starloom_verify', false) and node.resource_type != 'snapshot' else '' -%}
    {{ target.schema.removesuffix('raw') ~ scratch ~ (custom_schema_name or folder) | trim }}
{%- endmacro %}
