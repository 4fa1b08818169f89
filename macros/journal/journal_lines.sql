{#
    A query of the journal's lines, in which each row of `entries` gives one for each (account, amount) of `lines`.
    Both are SQL. A debit is positive, and a credit negative.
#}
{% macro journal_lines(entries, lines) -%}
    select
        {{ entries }}.entry_date,
        case line_numbers.n {% for account, _ in lines %}when {{ loop.index0 }} then {{ account }} {% endfor %}end
            as account,
        cast(
            case line_numbers.n {% for _, amount in lines %}when {{ loop.index0 }} then {{ amount }} {% endfor %}end
            as decimal(28, 4)
        ) as amount
    from {{ entries }}
    cross join ({{ starloom.numbers(1) }}) as line_numbers
    where line_numbers.n < {{ lines | length }}
{%- endmacro %}
