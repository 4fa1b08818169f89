with status_names as (
    {{ starloom.names_in_admin_language(ref('stg_opencart__status_names'), 'order_status_id', 'order_status') }}
),

words as (
    select
        replace(word, '*', '%') as pattern,
        meaning,
        language_code
    from {{ ref('order_status_words') }}
    union all
    select
        replace(word, '*', '%') as pattern,
        meaning,
        language_code
    from {{ ref('return_words') }}
    where meaning = 'waiting'
),

spaced as (
    select
        *,
        concat(' ', {{ starloom.replace_pattern('lower(order_status)', '[-_/(),.:;!? ]+', ' ') }}, ' ') as spaced_name
    from status_names
),

-- "Cancelled, not refunded" is unclear, and "Shipped and returned" is refunded: the word that ranks first decides.
-- "Cancelled without payment" is cancelled, but not "Shipped without cancellation".
ranked as (
    select
        spaced.shop,
        spaced.order_status_id,
        spaced.order_status,
        words.meaning,
        words.language_code,
        {% for meaning in ('partial', 'unclear', 'without', 'refunded', 'waiting') -%}
            count(case when words.meaning = '{{ meaning }}' then 1 end) over (
                partition by spaced.shop, spaced.order_status_id
            ) > 0 as has_{{ meaning }}_word,
        {% endfor -%}
        row_number() over (
            partition by spaced.shop, spaced.order_status_id
            order by
                case words.meaning
                    when 'reinstated' then 1
                    when 'unclear' then 2
                    when 'partial' then 2
                    when 'refunded' then 3
                    when 'cancelled'
                        then case when spaced.spaced_name like concat(' ', words.pattern, ' %') then 4 else 6 end
                    when 'without' then 5
                    when 'open' then 7
                    when 'complete' then 8
                    else 9
                end,
                case when words.language_code = 'en' then '' else words.language_code end
        ) as preference
    from spaced
    left join words on spaced.spaced_name like concat('% ', words.pattern, ' %')
)

select
    shop,
    order_status_id,
    order_status,
    case
        when meaning = 'reinstated' then 'open'
        -- At "Awaiting return" nothing has been paid back yet, and perhaps nothing will be.
        when meaning = 'refunded' and (has_waiting_word or has_without_word) then null
        when meaning in ('open', 'complete', 'cancelled', 'refunded') then meaning
    end as class_by_name,
    language_code,
    has_partial_word and has_refunded_word and not has_unclear_word and not has_without_word as is_partial_refund
from ranked
where preference = 1
