{% set in_order = 'partition by account_id order by starts_on, ends_on, statement_key' -%}

with copies as (
    select
        statement_key,
        sum(case when is_matched_by_balance then amount end) as copied_amount,
        count(case when not is_matched_by_balance then 1 end) = 0 as is_all_copies,
        count(case when is_matched_by_balance and not is_balance_ambiguous then 1 end) > 0 as surely_overlaps
    from {{ ref('int_bank__copies') }}
    group by statement_key
),

statements as (
    select
        *,
        max(ends_on) over ({{ in_order }} rows between unbounded preceding and 1 preceding) as covered_until
    from {{ ref('int_bank__statements') }}
    where is_balanced
),

-- A period is the statements that share days with each other.
periods as (
    select
        *,
        count(case when starts_on > covered_until then 1 end) over ({{ in_order }} rows unbounded preceding)
            as period_number
    from statements
),

-- In a chain such as 0 to 10, 10 to 15, each balance closes one statement and opens another, but the first and last.
unpaired_balances as (
    select
        account_id,
        period_number,
        abs(sum(direction)) as end_count
    from (
        {% for side, direction in [('opening', 1), ('closing', -1)] -%}
            select
                account_id,
                period_number,
                {{ side }}_balance as balance,
                {{ direction }} as direction
            from periods
            {{ 'union all' if not loop.last }}
        {% endfor %}
    ) as ends
    group by account_id, period_number, balance
),

chains as (
    select
        account_id,
        period_number
    from unpaired_balances
    group by account_id, period_number
    having sum(end_count) <= 2
),

links as (
    select
        earlier.statement_key as earlier_key,
        later.statement_key as later_key
    from {{ ref('int_bank__statements') }} as earlier
    inner join {{ ref('int_bank__statements') }} as later
        on earlier.account_id = later.account_id and earlier.closing_balance = later.opening_balance
    where earlier.ends_on <= later.starts_on and earlier.statement_key != later.statement_key
),

linked as (
    select
        periods.*,
        periods.statement_key in (select links.later_key from links) as has_a_predecessor,
        periods.statement_key in (select links.earlier_key from links) as has_a_successor,
        min(periods.starts_on) over (partition by periods.account_id, periods.period_number) as period_starts_on
    from periods
    inner join chains on periods.account_id = chains.account_id and periods.period_number = chains.period_number
),

-- A statement whose entries all look like copies may be an export of part of a day, unless it has both neighbours.
judged as (
    select
        linked.statement_key,
        linked.account_id,
        linked.period_number,
        copies.copied_amount,
        case
            when copies.surely_overlaps or linked.starts_on < linked.covered_until then false
            when copies.is_all_copies then linked.has_a_predecessor and linked.has_a_successor
            when linked.has_a_predecessor or linked.covered_until is null then true
            else linked.starts_on = linked.period_starts_on and copies.copied_amount is null
        end as fits_the_chain
    from linked
    left join copies on linked.statement_key = copies.statement_key
),

-- Copies that add up to nothing fit the balances either way, so they show no chain.
by_period as (
    select
        statement_key,
        sum(copied_amount) over (partition by account_id, period_number) as copied_amount,
        count(case when not fits_the_chain then 1 end) over (partition by account_id, period_number)
            as statements_outside_chain
    from judged
)

select statement_key
from by_period
where copied_amount != 0 and statements_outside_chain = 0
