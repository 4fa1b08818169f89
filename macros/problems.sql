{#
    The select list of a row of audit.problems, as in

        select {{ starloom.problem('retail', 'orders', 'order_id', 'unknown_sku', {'sku': 'sku'}) }} from ...

    `record` and each fact are SQL, and so is a source given as {'sql': 'shop'}. The reason and the words come
    from the code's entry under meta.messages in the model's YAML, which loaders/messages.py describes. Here a fact is
    always a text, and is written as plain {name}.
#}
{% macro problem(source_name, table_name, record, code, facts={}) -%}
    {%- set entry, texts = starloom.problem_entry(code), {} -%}
    {%- for name, value in facts.items() -%}
        {%- do texts.update({name: 'coalesce(' ~ starloom.as_text(value) ~ ", '(none)')"}) -%}
    {%- endfor -%}
    {{ source_name.sql if source_name is mapping else starloom.text_literal(source_name) }} as source,
    '{{ table_name }}' as table_name,
    {{ starloom.as_text(record) }} as record,
    {{ starloom.text_literal(entry.reason) }} as reason,
    {{ starloom.problem_detail(entry, texts) }} as detail,
    '{{ code }}' as code,
    {{ starloom.json_object(texts) }} as facts
{%- endmacro %}


{#
    A code's entry. It has no words where the model has no YAML: while dbt parses, in a unit test, and in a domain
    that the workspace does not use.
#}
{% macro problem_entry(code) %}
    {% if not execute or not model.get('patch_path') %}
        {{ return({'reason': ''}) }}
    {% elif code not in model.config.meta.get('messages', {}) %}
        {% do exceptions.raise_compiler_error(code ~ ' is not under meta.messages in the YAML of ' ~ model.name ~ '.') %}
    {% endif %}
    {{ return(model.config.meta.messages[code]) }}
{% endmacro %}


{# SQL for an entry as a terminal shows it: `text` and then `terminal`, with the facts filled in. #}
{% macro problem_detail(entry, texts) %}
    {% set ending = entry.get('terminal', '') %}
    {% set template = entry.get('text', '') ~ ('' if ending[:1] in ',.;:\n' else ' ') ~ ending %}
    {% set parts = [] %}
    {# The split gives words and the names of facts by turns. #}
    {% for part in modules.re.split('[{]([^}]*)[}]', template.strip()) %}
        {% if loop.index is even and part not in texts %}
            {% do exceptions.raise_compiler_error('The problem "' ~ entry.reason ~ '" is given no fact called ' ~ part ~ '.') %}
        {% endif %}
        {% do parts.append(texts[part] if loop.index is even else starloom.text_literal(part)) %}
    {% endfor %}
    {{ return("concat_ws('', " ~ parts | join(', ') ~ ')') }}
{% endmacro %}
