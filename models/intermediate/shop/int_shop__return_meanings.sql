with return_names as (
    {{ starloom.names_in_admin_language(ref('stg_opencart__return_names'), 'entry', 'name') }}
),

words as (
    select
        word,
        meaning
    from {{ ref('return_words') }}
    union all
    select
        word,
        case
            when meaning = 'refunded' then 'complete'
            when meaning in ('partial', 'without') then 'unclear'
            else meaning
        end as meaning
    from {{ ref('order_status_words') }}
),

spaced as (
    select
        *,
        concat(' ', {{ starloom.replace_pattern('lower(name)', '[-_/(),.:;!? ]+', ' ') }}, ' ') as spaced_name
    from return_names
),

-- "Awaiting refund" is waiting, and "Refund sent" is a refund: the word that ranks first decides.
ranked as (
    select
        spaced.shop,
        spaced.entry,
        spaced.name,
        words.meaning,
        row_number() over (
            partition by spaced.shop, spaced.entry
            order by
                case words.meaning
                    when 'unclear' then 1
                    when 'waiting' then 2
                    when 'cancelled' then 3
                    when 'replacement' then 4
                    when 'refund' then 5
                    when 'complete' then 7
                    else 6
                end
        ) as preference
    from spaced
    left join words on spaced.spaced_name like concat('% ', replace(words.word, '*', '%'), ' %')
),

stock_entries as (
    {% for entry, meaning in [
        ('status 1', 'none'), ('status 2', 'none'), ('status 3', 'complete'),
        ('action 1', 'refund'), ('action 2', 'refund'), ('action 3', 'replacement'), ('action 4', 'refund'),
    ] -%}
        {{ 'union all' if not loop.first }}
        select
            '{{ entry }}' as entry,
            '{{ meaning }}' as meaning
    {% endfor %}
),

-- OpenCart 4.1, which is known by its void status, moved Refunded from action 1 to action 4.
stock as (
    select
        settings.shop,
        stock_entries.entry,
        case
            when stock_entries.entry = 'action 1' and settings.void_status_id is not null then 'none'
            else stock_entries.meaning
        end as meaning
    from {{ ref('int_shop__settings') }} as settings
    cross join stock_entries
    where stock_entries.entry != 'action 4' or settings.void_status_id is not null
)

select
    shop,
    entry,
    name,
    case
        when meaning in ('replacement', 'refund') then meaning
        when meaning in ('complete', 'open') and entry like 'status%' then meaning
        when meaning in ('waiting', 'cancelled') then 'none'
    end as meaning
from ranked
where preference = 1
union all
select
    stock.shop,
    stock.entry,
    return_names.name,
    stock.meaning
from stock
left join return_names on stock.shop = return_names.shop and stock.entry = return_names.entry
where return_names.entry is null
