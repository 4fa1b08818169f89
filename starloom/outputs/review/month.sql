-- Each query here and in a domain's files becomes a view, and can read inputs.sql and the views above it.
-- Queries of one name are united. One that reads a mart that is not in use is left out.

-- name: record_days
-- The domains add the days on which each source has records, by account if it has several.
select '' as source, '' as account, date '2000-01-01' as day where false;

-- name: problem_days
-- The domains add the days whose figures a problem bears on, or NULL for none. Any other problem is of every period.
select '' as source, '' as code, '' as record, date '2000-01-01' as first_day, date '2000-01-01' as last_day
where false;

-- name: months
select distinct cast(date_trunc('month', day) as date) as month_start
from record_days
where day between '1971-01-01' and '2199-12-31'
order by 1 desc;

-- name: coverage
-- Whether each source has the whole period.
with spans as (
    select source, account, min(day) as first_record, max(day) as last_record, bool_or(in_period(day)) as has_records
    from record_days
    where day between '1971-01-01' and '2199-12-31'
    group by all
)

select
    source,
    label,
    account,
    first_record,
    coalesce(as_of, last_record, loaded_on) as reaches,
    case
        when loaded_on is null then 'not loaded'
        when as_of is not null then if(as_of > last_day, 'whole', 'stops short')
        when last_record is null then 'undated'
        when last_record < last_day then 'stops short'
        when first_record > first_day then 'starts late'
        when not has_records then 'no records'
        else 'whole'
    end as state,
    state in ('not loaded', 'stops short', 'starts late', 'no records') as is_partial,
    as_of is null as goes_by_records,
    -- With nothing of the period, its sums are unknown and not 0.
    loaded_on is null or coalesce(as_of, last_record) < first_day as ends_before
from sources
left join spans using (source)
cross join period
where role != 'included'
order by label, account;

-- name: open_problems
with dated as (
    select source, code, record, bool_or(days.first_day <= period.last_day and days.last_day >= period.first_day) as is_in
    from problem_days as days
    cross join period
    group by all
)

select problems.source, table_name, problems.record, reason, detail, problems.code, facts
from problems
left join dated using (source, code, record)
where problems.source in (select source from sources) and (dated.source is null or is_in)
order by problems.source, table_name, reason, try_cast(problems.record as hugeint), problems.record;

-- name: problem_counts
select source, reason, count(*) as problems from open_problems group by all order by all;
