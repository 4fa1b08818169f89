{% set same_text = 'partition by account_id, entry_day, telling_text' -%}

with entries as (
    select
        copies.*,
        end_to_end.statement_key is not null as is_end_to_end
    from {{ ref('int_bank__copies') }} as copies
    left join {{ ref('int_bank__end_to_end') }} as end_to_end on copies.statement_key = end_to_end.statement_key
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
        telling_text != '' and count(case when is_text_repeated then 1 end) over ({{ same_text }}) = 0
            as has_a_text_of_its_own
    from with_repeats
),

days as (
    select
        account_id,
        entry_day,
        min(statement_key) as statement_key,
        count(distinct export_id) as exports,
        count(case when is_end_to_end then 1 end) > 0 as is_end_to_end,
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
        -- Three exports that fit end to end can also fit as an overlap.
        when is_end_to_end then exports > 2
        -- Entries that only their texts part may be reworded copies, unless another copy shows that the words stay.
        else proven_copies = 0 or proven_copies < copies
    end
