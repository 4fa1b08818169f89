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


{% macro method_code(method) -%}
    case when substr({{ method }}, 1, 1) = '{' then {{ starloom.json_member(method, 'code') }} end
{%- endmacro %}


{# A PHP-serialised or JSON list of ids, or one id, as a text such as ,5,17, in which has_id() can look. #}
{% macro id_list(setting) -%}
    {#- Besides its ids, a PHP-serialised list holds its size, its indexes and the length of each string. -#}
    {%- set ids = starloom.replace_pattern(setting, 'a:[0-9]+:|i:[0-9]+;(s:[0-9]+|i):', ',') -%}
    {{ starloom.replace_pattern("concat(',', " ~ ids ~ ", ',')", '[^0-9]+', ',') }}
{%- endmacro %}


{% macro has_id(id_list, id) -%}
    coalesce({{ id_list }} like concat('%,', {{ starloom.as_text(id) }}, ',%'), false)
{%- endmacro %}


{% macro strip_markup(text) -%}
    case
        when {{ text }} like '%<%'
            then nullif(trim({{ starloom.replace_pattern(text, ' *(</?[a-zA-Z][^>]*> *)+', ' ') }}), '')
        else {{ text }}
    end
{%- endmacro %}


{# A query of (shop, key, name): the name in the admin's language, or else in the first language that has one. #}
{% macro names_in_admin_language(names, key, name) -%}
    select shop, {{ key }}, {{ name }}
    from (
        select
            translations.shop,
            translations.{{ key }},
            translations.{{ name }},
            row_number() over (
                partition by translations.shop, translations.{{ key }}
                order by
                    case when translations.language_id = settings.admin_language_id then 0 else 1 end,
                    translations.language_id
            ) as preference
        from {{ names }} as translations
        inner join {{ ref('int_shop__settings') }} as settings on translations.shop = settings.shop
        where translations.{{ name }} is not null
    ) as ranked
    where preference = 1
{%- endmacro %}
