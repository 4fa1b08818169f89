{#-
    Each domain that has a model of problems names it in a macro called problems_of_DOMAIN, in its folder of macros.
    `starloom run` builds only the domains in use, so the model of another may not exist.
-#}
{% set parts = [] -%}
{% for name in starloom | sort if name.startswith('problems_of_') -%}
    {% do parts.append(starloom[name]()) -%}
{% endfor -%}
{% set columns = 'source, table_name, record, reason, detail, code, facts' -%}

select {{ columns }} from {{ ref('stg_starloom__problems') }}
{%- for part in parts if execute and load_relation(part) %}
    union all
    select {{ columns }} from {{ part }}
{%- endfor %}
