{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['shop', 'order_id', 'transaction_key', 'remittance_number'],
    meta={'follows': {}, 'indexed': ['transaction_key']}
) }}

{% set same_transfer = 'partition by transaction_key, remittance_number' -%}

-- Words that are part of a longer mention name nothing: the invoice INV-7 is not order 7. They are part of one if a
-- mention that starts earlier, or as early and is longer, reaches as far.
with spans as (
    select
        transaction_key,
        remittance_number,
        first_word,
        last_word,
        max(last_word) over (
            {{ same_transfer }}
            order by first_word asc, last_word desc rows between unbounded preceding and 1 preceding
        ) as reached_by_others
    from {{ ref('int_payments__mentions') }}
    group by transaction_key, remittance_number, first_word, last_word
),

mentioned as (
    select
        mentions.shop,
        mentions.order_id,
        mentions.transaction_key,
        mentions.remittance_number,
        min(mentions.matched_by) as matched_by,
        min(mentions.order_date) as order_date,
        min(mentions.currency_code) as currency_code,
        min(mentions.amount_due) as amount_due,
        count(case when mentions.is_explicit then 1 end) > 0 as is_explicit,
        count(case when mentions.is_paid_otherwise then 1 end) > 0 as is_paid_otherwise
    from {{ ref('int_payments__mentions') }} as mentions
    inner join spans
        on
            mentions.transaction_key = spans.transaction_key
            and mentions.remittance_number = spans.remittance_number
            and mentions.first_word = spans.first_word
            and mentions.last_word = spans.last_word
    where coalesce(spans.reached_by_others, 0) < spans.last_word
    group by mentions.shop, mentions.order_id, mentions.transaction_key, mentions.remittance_number
),

possible as (
    select
        transfers.*,
        mentioned.shop,
        mentioned.order_id,
        mentioned.matched_by,
        mentioned.amount_due,
        mentioned.is_explicit or transfers.direction = 'reversal' as is_explicit,
        min(mentioned.matched_by) over (
            partition by mentioned.transaction_key, mentioned.remittance_number, mentioned.order_id
        ) as best_match,
        sum(case when mentioned.is_explicit and transfers.direction in ('credit', 'reversal') then transfers.amount end)
            over (partition by mentioned.shop, mentioned.order_id order by transfers.booking_date) as sent_so_far
    from mentioned
    inner join {{ ref('int_payments__transfers') }} as transfers
        on
            mentioned.transaction_key = transfers.transaction_key
            and mentioned.remittance_number = transfers.remittance_number
    where
        mentioned.currency_code = transfers.currency
        and mentioned.order_date <= transfers.booking_date
        -- An order that was paid by card, and a bare number in a reversal, need the order's very amount.
        and (
            mentioned.amount_due = abs(transfers.amount)
            or (not mentioned.is_paid_otherwise and (mentioned.is_explicit or transfers.direction != 'reversal'))
        )
),

-- Of two shops' orders with one number, the text means the one whose invoice it names.
counted as (
    select
        *,
        count(*) over ({{ same_transfer }}) as orders,
        count(case when is_explicit then 1 end) over ({{ same_transfer }}) as explicit_orders,
        max(case
            when is_explicit and direction = 'credit' then greatest(amount, sent_so_far) - amount_due
            when is_explicit then abs(amount) - amount_due
        end) over ({{ same_transfer }}) as excess
    from possible
    where matched_by = best_match
),

-- "Order 1003, part 1 of 2" means order 1003 alone. With more money than that still lacks, it may mean 1 and 2 too.
decided as (
    select
        *,
        coalesce(explicit_orders = 1 and (orders = 1 or excess <= 0), false) as is_single
    from counted
)

select
    shop,
    order_id,
    transaction_key,
    remittance_number,
    booking_date,
    currency,
    amount,
    direction,
    remittance_text,
    matched_by,
    amount_due,
    is_explicit,
    is_single
from decided
where is_explicit or not is_single
