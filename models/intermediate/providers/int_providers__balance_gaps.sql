{% set account = 'provider, currency_code' -%}

-- A row leaves one balance and reaches another. Counting these needs no order of the rows within a day.
with ends as (
    select {{ account }}, transaction_date, balance - net as balance, 1 as times_left
    from {{ ref('int_providers__transactions') }}
    union all
    select {{ account }}, transaction_date, balance, -1 as times_left
    from {{ ref('int_providers__transactions') }}
),

balances as (
    select
        {{ account }},
        transaction_date,
        balance,
        sum(times_left) as times_left
    from ends
    where transaction_date is not null
    group by {{ account }}, transaction_date, balance
),

-- A day opens at the balance that it leaves once more than it reaches. One that ends as it began has no such balance.
days as (
    select
        {{ account }},
        transaction_date,
        count(*) = count(balance) as has_balances,
        sum(greatest(times_left, 0)) as openings,
        max(case when times_left > 0 then balance end) as opening_balance,
        max(case when times_left < 0 then balance end) as closing_balance
    from balances
    group by {{ account }}, transaction_date
),

with_day_before as (
    select
        *,
        max(case when openings > 0 or not has_balances then transaction_date end) over (
            partition by {{ account }} order by transaction_date rows between unbounded preceding and 1 preceding
        ) as last_moved_on
    from days
),

gaps as (
    select
        days.provider,
        days.currency_code,
        case when days.openings > 1 then days.transaction_date else days.last_moved_on end as first_day,
        days.transaction_date
    from with_day_before as days
    left join days as earlier
        on
            days.provider = earlier.provider and days.currency_code = earlier.currency_code
            and days.last_moved_on = earlier.transaction_date and earlier.openings = 1 and earlier.has_balances
    left join balances as passed
        on
            days.provider = passed.provider and days.currency_code = passed.currency_code
            and days.transaction_date = passed.transaction_date and earlier.closing_balance = passed.balance
    where
        days.has_balances
        and (
            days.openings > 1
            or days.opening_balance != earlier.closing_balance
            or (earlier.closing_balance is not null and passed.balance is null)
        )
)

select
    {{ account }},
    first_day,
    min(transaction_date) as last_day
from gaps
group by {{ account }}, first_day
