{#
    An id of the dealer's, in a staging model. Each keeps its source's type, a number or a text, and the columns with
    the same meta.id_of are joined to each other.

    Where one table has the id as a number and another as text, it is text in all. The text 007 then becomes 7, so that
    it meets the number, unless its table has both as keys.
#}
{% macro dealer_id(column) %}
    {% if not execute %}
        {{ return(column) }}
    {% endif %}
    {% set table = graph.sources[model.depends_on.nodes[0]] %}
    {% set columns = starloom.dealer_id_columns(table.columns[column].config.meta.id_of) %}
    {% if not columns.text %}
        {{ return(column) }}
    {% elif (table.identifier, column) not in columns.text %}
        {{ return(starloom.as_text(column)) }}
    {% elif not columns.number %}
        {{ return(column) }}
    {% endif %}

    {% set is_digits = starloom.replace_pattern(column, '^0[0-9]*[1-9][0-9]*$', '') ~ " = ''" %}
    {% set plain = 'case when ' ~ is_digits ~ " then trim(leading '0' from " ~ column ~ ') else ' ~ column ~ ' end' %}
    {% if column not in table.config.meta.key %}
        {{ return(plain) }}
    {% endif %}
    {% set is_alone = 'min({0}) over (partition by {1}) = max({0}) over (partition by {1})'.format(column, plain) %}
    {{ return('case when ' ~ is_alone ~ ' then ' ~ plain ~ ' else ' ~ column ~ ' end') }}
{% endmacro %}


{# The loaded columns of raw with the id of one thing, such as a car: {text: [(table, column)], number: [...]}. #}
{% macro dealer_id_columns(thing) %}
    {% set cache = starloom.invocation_cache() %}
    {% if 'dealer_ids' not in cache %}
        {% set things, found = {}, {} %}
        {% for table in graph.sources.values() if table.package_name == 'starloom' and table.identifier in starloom.raw_loads() %}
            {% for column in table.columns.values() if column.config.meta.id_of %}
                {% do things.update({(table.identifier, column.name): column.config.meta.id_of}) %}
            {% endfor %}
        {% endfor %}
        {% set types = run_query(
            "select table_name, column_name, data_type from information_schema.columns where table_schema = '" ~ target.schema ~ "'"
            ~ " and table_name in ('" ~ things | map('first') | unique | join("', '") ~ "')"
            ~ (" and table_catalog = '" ~ target.database ~ "'" if target.type == 'duckdb' else '')
        ) if things else [] %}
        {% for table, column, type in types if (table, column) in things %}
            {% set kind = 'text' if modules.re.search('(?i)char|text', type) else 'number' %}
            {% do found.setdefault(things[table, column], {}).setdefault(kind, []).append((table, column)) %}
        {% endfor %}
        {% do cache.setdefault('dealer_ids', found) %}
    {% endif %}
    {{ return(cache.dealer_ids.get(thing, {})) }}
{% endmacro %}
