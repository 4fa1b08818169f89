{#- An invoice's number, such as INV-EU-2025-7, is several words. -#}
{% set most_words = 5 -%}

with transfers as (
    select
        transaction_key,
        remittance_number,
        {{ starloom.words('remittance_text') }} as word_list
    from {{ ref('int_payments__transfers') }}
),

words as (
    select
        transfers.transaction_key,
        transfers.remittance_number,
        listed.item_number as last_word,
        {{ starloom.joinable_text('listed.item') }} as word
    from transfers
    cross join {{ starloom.split_list('transfers.word_list', 'listed') }}
),

with_words_before as (
    select
        {% for distance in range(1, most_words) -%}
            lag(word, {{ distance }}) over (partition by transaction_key, remittance_number order by last_word)
                as word_{{ distance }},
        {% endfor -%}
        transaction_key,
        remittance_number,
        last_word,
        word as word_0
    from words
),

word_counts as (
    {% for word_count in range(1, most_words + 1) -%}
        select {{ word_count }} as word_count{{ ' union all' if not loop.last }}
    {% endfor %}
),

-- The number of an order or an invoice ends in a digit.
phrases as (
    select
        words.transaction_key,
        words.remittance_number,
        words.last_word,
        word_counts.word_count,
        coalesce(
            one_before.meaning = 'order' or (one_before.meaning = 'number' and two_before.meaning = 'order'), false
        ) as follows_an_order_word,
        concat_ws(
            ',',
            {% for distance in range(most_words - 1, 0, -1) -%}
                case when word_counts.word_count > {{ distance }} then words.word_{{ distance }} end,
            {% endfor -%}
            words.word_0
        ) as phrase
    from with_words_before as words
    inner join word_counts on words.last_word >= word_counts.word_count
    left join {{ ref('transfer_words') }} as one_before on words.word_1 = one_before.word
    left join {{ ref('transfer_words') }} as two_before on words.word_2 = two_before.word
    where substr(words.word_0, -1) between '0' and '9'
)

select
    transaction_key,
    remittance_number,
    last_word - word_count + 1 as first_word,
    last_word,
    follows_an_order_word,
    {{ starloom.joinable_text('phrase') }} as phrase
from phrases
