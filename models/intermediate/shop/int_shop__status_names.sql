with status_names as (
    {{ starloom.names_in_admin_language(ref('stg_opencart__status_names'), 'order_status_id', 'order_status') }}
),

words as (
    select * from {{ ref('order_status_words') }}
),

spaced as (
    select
        *,
        concat(' ', {{ starloom.replace_pattern('lower(order_status)', '[-_/(),.:;!? ]+', ' ') }}, ' ') as spaced_name
    from status_names
),

-- "Cancelled, not refunded" is unclear, and "Shipped and returned" is refunded: the word that ranks first decides.
ranked as (
    select
        spaced.shop,
        spaced.order_status_id,
        spaced.order_status,
        words.meaning,
        words.language_code,
        {% for meaning in ('partial', 'unclear', 'refunded') -%}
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
                    when 'cancelled' then 4
                    when 'open' then 5
                    else 6
                end,
                case when words.language_code = 'en' then '' else words.language_code end
        ) as preference
    from spaced
    left join words on spaced.spaced_name like concat('% ', replace(words.word, '*', '%'), ' %')
)

select
    shop,
    order_status_id,
    order_status,
    case when meaning = 'reinstated' then 'open' when meaning not in ('unclear', 'partial') then meaning end
        as class_by_name,
    language_code,
    has_partial_word and has_refunded_word and not has_unclear_word as is_partial_refund
from ranked
where preference = 1
