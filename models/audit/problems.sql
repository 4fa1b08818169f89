{#- Each domain that has a model of problems names it in a macro called problems_of_DOMAIN, in its folder of macros. -#}
{% set columns = 'source, table_name, record, reason, detail, code, facts' -%}

select {{ columns }} from {{ ref('stg_starloom__problems') }}
{%- for name in starloom | sort if name.startswith('problems_of_') and starloom[name]() %}
    union all
    select {{ columns }} from {{ starloom[name]() }}
{%- endfor %}
