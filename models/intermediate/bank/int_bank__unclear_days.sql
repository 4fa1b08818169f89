{% set same_text = 'partition by account_id, entry_day, dedup_description' -%}

with entries as (
    select
        copies.*,
        consecutive.statement_key is not null as is_consecutive
    from {{ ref('int_bank__copies') }} as copies
    left join {{ ref('int_bank__consecutive_statements') }} as consecutive
        on copies.statement_key = consecutive.statement_key
    where copies.is_balance_ambiguous
),

-- A text stands for one entry if it always comes with one amount, and no export has it twice that day.
with_repeats as (
    select
        *,
        count(*) over ({{ same_text }}, export_id) > 1
        or min(amount) over ({{ same_text }}) != max(amount) over ({{ same_text }}) as is_text_repeated
    from entries
),

with_texts as (
    select
        *,
        dedup_description != '' and count(case when is_text_repeated then 1 end) over ({{ same_text }}) = 0
            as has_a_text_of_its_own
    from with_repeats
),

days as (
    select
        account_id,
        entry_day,
        min(statement_key) as statement_key,
        count(distinct export_id) as exports,
        count(case when is_consecutive then 1 end) > 0 as is_consecutive,
        count(case when is_matched_by_balance then 1 end) as matches,
        count(case when looks_like_a_copy then 1 end) as copies,
        count(case when looks_like_a_copy and has_a_text_of_its_own then 1 end) as proven_copies
    from with_texts
    group by account_id, entry_day
)

select
    account_id,
    entry_day,
    statement_key
from days
where
    case
        when matches = 0 then false
        -- Three exports that fit as consecutive can also fit as an overlap.
        when is_consecutive then exports > 2
        -- Entries that differ only in text may be reworded copies, unless another copy shows that texts do not change.
        else proven_copies = 0 or proven_copies < copies
    end
