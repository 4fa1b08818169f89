{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['order_id', 'transaction_key', 'remittance_number'],
    meta={'follows': {}}
) }}

-- Words that are part of a longer mention name nothing: the invoice INV-7 is not order 7. They are part of one if a
-- mention that starts earlier, or as early and is longer, reaches as far.
with spans as (
    select
        transaction_key,
        remittance_number,
        first_word,
        last_word,
        max(last_word) over (
            partition by transaction_key, remittance_number
            order by first_word asc, last_word desc rows between unbounded preceding and 1 preceding
        ) as reached_by_others
    from {{ ref('int_payments__mentions') }}
    group by transaction_key, remittance_number, first_word, last_word
),

named_orders as (
    select
        mentions.order_id,
        mentions.transaction_key,
        mentions.remittance_number,
        min(mentions.matched_by) as matched_by,
        min(mentions.order_date) as order_date,
        min(mentions.currency_code) as currency_code,
        min(mentions.amount_due) as amount_due,
        min(mentions.first_word) = 1 as opens_the_text,
        count(case when mentions.follows_an_order_word or mentions.last_word > mentions.first_word then 1 end) > 0
            as is_explicit,
        count(case when not coalesce(mentions.is_beside_a_month, false) then 1 end) = 0 as is_in_a_date,
        count(case when mentions.is_paid_otherwise then 1 end) > 0 as is_paid_otherwise
    from {{ ref('int_payments__mentions') }} as mentions
    inner join spans
        on
            mentions.transaction_key = spans.transaction_key
            and mentions.remittance_number = spans.remittance_number
            and mentions.first_word = spans.first_word
            and mentions.last_word = spans.last_word
    where coalesce(spans.reached_by_others, 0) < spans.last_word
    group by mentions.order_id, mentions.transaction_key, mentions.remittance_number
),

-- Days, years, amounts and postcodes are also the numbers of orders.
with_likelihood as (
    select
        incoming.*,
        named_orders.order_id,
        named_orders.matched_by,
        named_orders.amount_due,
        named_orders.is_explicit,
        named_orders.opens_the_text,
        case
            when named_orders.is_paid_otherwise then false
            when named_orders.is_explicit then true
            when named_orders.is_in_a_date or named_orders.order_id = abs(incoming.amount) then false
            else
                named_orders.opens_the_text
                or {{ starloom.days_between('named_orders.order_date', 'incoming.booking_date') }} <= 180
        end as is_likely
    from named_orders
    inner join {{ ref('int_payments__incoming') }} as incoming
        on
            named_orders.transaction_key = incoming.transaction_key
            and named_orders.remittance_number = incoming.remittance_number
    where named_orders.currency_code = incoming.currency and named_orders.order_date <= incoming.booking_date
),

{% set same_payment = 'over (partition by transaction_key, remittance_number)' -%}
-- An unlikely order counts only where the amount bears it out.
confirmed as (
    select
        *,
        is_likely
        or sum(amount_due) {{ same_payment }} = abs(amount)
        or (amount_due = abs(amount) and (is_explicit or count(case when is_likely then 1 end) {{ same_payment }} = 0))
            as is_accepted
    from with_likelihood
)

select
    order_id,
    transaction_key,
    remittance_number,
    booking_date,
    currency,
    amount,
    remittance_text,
    matched_by,
    amount_due,
    count(*) {{ same_payment }} = 1 as is_only_order,
    coalesce(
        count(*) {{ same_payment }} = 1 and not is_explicit and not opens_the_text and abs(amount) > 3 * amount_due,
        false
    ) as is_doubtful
from confirmed
where is_accepted
