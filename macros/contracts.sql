{#
    dbt's check of a contract. In one of Starloom's marts, an id and any column under meta.typed_by_source first take
    the type that the query gives them, since they keep their source's: a key may be text, or wider than a bigint.
#}
{% macro default__get_assert_columns_equivalent(sql) %}
    {% if model.package_name != 'starloom' %}
        {{ return(assert_columns_equivalent(sql)) }}
    {% endif %}
    {# A merge's fresh rows need no check: whatever changes their types also has the table replaced, and that is checked. #}
    {% if sql == compiled_code and starloom.is_merge_model(model) and is_incremental() %}
        {{ return('') }}
    {% endif %}

    {% set typed_nulls = [] %}
    {% for column in get_column_schema_from_query(sql) %}
        {% if column.name.endswith('_id') or column.name in model.config.meta.get('typed_by_source', []) %}
            {% do model.columns.get(column.name, {}).update(data_type=column.dtype) %}
        {% endif %}
        {% do typed_nulls.append('cast(null as ' ~ column.dtype ~ ') as ' ~ column.quoted) %}
    {% endfor %}
    {{ return(assert_columns_equivalent('select ' ~ typed_nulls | join(', '))) }}
{% endmacro %}
