{# OpenCart stores text as PHP's htmlspecialchars writes it. The ampersand goes last, so that &amp;lt; stays &lt;. #}
{% macro unescape_html(text) -%}
    {%- set result = namespace(sql=text) -%}
    {%- for entity, character in [('lt', '<'), ('gt', '>'), ('quot', '"'), ('#039', "''"), ('#39', "''"), ('amp', '&')] -%}
        {%- set result.sql = "replace(" ~ result.sql ~ ", '&" ~ entity ~ ";', '" ~ character ~ "')" -%}
    {%- endfor -%}
    nullif(trim(case when {{ text }} like '%&%' then {{ result.sql }} else {{ text }} end), '')
{%- endmacro %}


{# A payment or shipping method is JSON from OpenCart 4.0.2, and plain text before. None is an empty JSON list. #}
{% macro method_label(method) -%}
    case
        when substr({{ method }}, 1, 1) = '{' then {{ starloom.json_member(method, 'name') }}
        when {{ method }} not in ('[]', '""', 'null') then {{ method }}
    end
{%- endmacro %}


{% macro strip_markup(text) -%}
    case
        when {{ text }} like '%<%'
            then nullif(trim({{ starloom.replace_pattern(text, ' *(</?[a-zA-Z][^>]*> *)+', ' ') }}), '')
        else {{ text }}
    end
{%- endmacro %}


{# A query of (key, name): the name in the admin's language, or else in the first language that has one. #}
{% macro names_in_admin_language(names, key, name) -%}
    select {{ key }}, {{ name }}
    from (
        select
            translations.{{ key }},
            translations.{{ name }},
            row_number() over (
                partition by translations.{{ key }}
                order by
                    case when translations.language_id = settings.admin_language_id then 0 else 1 end,
                    translations.language_id
            ) as preference
        from {{ names }} as translations
        cross join {{ ref('int_shop__settings') }} as settings
        where translations.{{ name }} is not null
    ) as ranked
    where preference = 1
{%- endmacro %}
