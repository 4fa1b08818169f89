with counted as (
    select
        statement_key,
        sum(amount) as amount,
        min(booking_date) as first_booked_on
    from {{ ref('int_bank__transactions') }}
    group by statement_key
),

{% set run = 'over (partition by statements.account_id, continuity.run_number)' -%}
statements as (
    select
        statements.*,
        continuity.run_number,
        sum(coalesce(counted.amount, 0)) {{ run }} as run_amount,
        -- If a balance repeats on an account's first day, each statement of that day is reached by another.
        continuity.starts_a_run
        or (continuity.run_number = 0 and counted.first_booked_on = min(counted.first_booked_on) {{ run }})
            as may_be_the_first,
        statements.ends_on >= max(statements.starts_on) {{ run }} as may_be_the_last
    from {{ ref('int_bank__statements') }} as statements
    inner join {{ ref('int_bank__continuity') }} as continuity on statements.statement_key = continuity.statement_key
    left join counted on statements.statement_key = counted.statement_key
),

balances_reached as (
    select distinct
        account_id,
        run_number,
        opening_balance + run_amount as balance
    from statements
    where may_be_the_first
),

{% set closing_reached -%}
    case
        when statements.may_be_the_last and statements.closing_balance = balances_reached.balance
            then statements.closing_balance
    end
{%- endset -%}
runs as (
    select
        statements.account_id,
        statements.run_number,
        min(statements.account) as account,
        min(statements.currency) as currency,
        min(statements.starts_on) as starts_on,
        max(statements.ends_on) as ends_on,
        min(balances_reached.balance) as balance_reached,
        max({{ closing_reached }}) as closing_balance,
        count(distinct {{ closing_reached }}) as closings_reached,
        count(case when not statements.is_balanced then 1 end) = 0 as is_balanced
    from statements
    inner join balances_reached
        on
            statements.account_id = balances_reached.account_id
            and statements.run_number = balances_reached.run_number
    group by statements.account_id, statements.run_number
),

-- Where a gap lies within a day, it is not known on which side of it that day's other statements belong.
{% set in_order = 'partition by account_id order by run_number' -%}
placed as (
    select
        *,
        coalesce(max(ends_on) over ({{ in_order }} rows between unbounded preceding and 1 preceding) < starts_on, true)
        and coalesce(lead(starts_on) over ({{ in_order }}) > ends_on, true) as has_days_of_its_own
    from runs
)

select
    account_id,
    account,
    currency,
    starts_on,
    ends_on,
    coalesce(closing_balance, balance_reached) as balance_reached,
    is_balanced and has_days_of_its_own and closings_reached != 1 as disagrees
from placed
