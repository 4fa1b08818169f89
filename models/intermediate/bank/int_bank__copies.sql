{{ config(materialized='incremental', incremental_strategy='merge', unique_key='entry_key', meta={'follows': {}}) }}

{#- The export with most entries on the day goes first, and then camt.053, which says more than MT940. -#}
{% set fullest_first = 'order by entries_that_day desc, file_format, entry_order' -%}
{% set by_balance = 'account_id, entry_day, amount' -%}
{% set by_text = by_balance ~ ', dedup_description' %}

with entries as (
    select
        entries.*,
        coalesce(not repeat_days.is_in_one_export, false) as is_balance_ambiguous,
        -- Banks word one entry in several ways, so the text counts only where the balance cannot tell.
        case
            when not repeat_days.is_in_one_export and repeat_days.has_one_format then entries.full_description
            else ''
        end as dedup_description,
        count(*) over (partition by entries.export_id, entries.entry_day) as entries_that_day,
        -- Where one export is sure to have the whole day, all of them count as starting it together.
        case when repeat_days.is_in_one_export then 0 else entries.day_opening_balance end as day_start
    from {{ ref('int_bank__entries') }} as entries
    left join {{ ref('int_bank__repeated_balance_days') }} as repeat_days
        on entries.account_id = repeat_days.account_id and entries.entry_day = repeat_days.entry_day
),

-- Equal entries of one export are numbered, so that none is taken for a copy of another.
numbered as (
    select
        *,
        row_number() over (partition by export_id, {{ by_balance }} order by entry_order) as in_day,
        row_number() over (partition by export_id, {{ by_balance }}, balance_before order by entry_order) as at_balance,
        row_number() over (partition by export_id, {{ by_text }} order by entry_order) as text_in_day,
        row_number() over (partition by export_id, {{ by_text }}, balance_before order by entry_order)
            as text_at_balance
    from entries
),

-- Exports that start a day at one balance share its entries, in whatever order they list them. One that starts in
-- mid-day shares the entries that it has at the same balance.
compared as (
    select
        *,
        row_number() over (partition by {{ by_balance }}, day_start, in_day {{ fullest_first }}) > 1
        or row_number() over (partition by {{ by_balance }}, balance_before, at_balance {{ fullest_first }}) > 1
            as is_matched_by_balance,
        row_number() over (partition by {{ by_text }}, day_start, text_in_day {{ fullest_first }}) > 1
        or row_number() over (partition by {{ by_text }}, balance_before, text_at_balance {{ fullest_first }}) > 1
            as looks_like_a_copy
    from numbered
)

select
    entry_key,
    statement_key,
    account_id,
    export_id,
    entry_day,
    value_date,
    amount,
    full_description,
    dedup_description,
    is_balance_ambiguous,
    is_matched_by_balance,
    looks_like_a_copy
from compared
