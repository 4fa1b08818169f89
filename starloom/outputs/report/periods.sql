-- The periods that a reader can pick, and the spans of days that each is compared with.

-- name: create
-- Makes report_periods. It has each month, quarter and year with one of the days, and all time, once for each `as_of`.
--
-- as_of          the day up to which the figures are known. It is not over yet
-- number         the period's key in SQL, which sorts the newest month first. That of all time is 0
-- key, name      such as 2025-03 and March 2025, 2025-Q1 and Q1 2025, or all and All time
-- is_unfinished  whether the figures end before the period does
-- is_unknown     whether it begins after the figures end
-- comparisons    the period `before` and the same one a `year_ago`. If this one is unfinished, they end as early
-- quarters       the first days of the first and the last quarter that it touches
create temp macro period_name(kind, day, month_format) as
case kind
    when 'month' then strftime(day, month_format)
    when 'quarter' then concat('Q', quarter(day), ' ', year(day))
    when 'year' then cast(year(day) as varchar)
    else 'All time'
end;

create temp table report_periods as
with starts as (
    select distinct kind, months, cast(date_trunc(kind, day) as date) as first_day
    from (values ('month', 1), ('quarter', 3), ('year', 12)) as kinds (kind, months)
    cross join unnest(cast('[{days}]' as date[])) as listed (day)
),

numbered as (
    select
        *,
        cast(first_day + to_months(months) as date) - 1 as last_day,
        row_number() over (order by months, first_day desc) as number
    from starts
    union all
    select 'all', null, date '{no_date}', date '9999-12-31', 0
),

periods as (
    select *, kind != 'all' and as_of <= last_day as is_unfinished, as_of < first_day as is_unknown
    from numbered
    cross join (select distinct day as as_of from unnest(cast('[{as_ofs}]' as date[])) as listed (day))
),

earlier as (
    select
        number,
        as_of,
        if(months_back = months, 'before', 'year_ago') as role,
        cast(first_day - to_months(months_back) as date) as its_first_day,
        cast(its_first_day + to_months(months) as date) - 1 as its_end,
        if(is_unfinished, cast(as_of - to_months(months_back) as date), its_end) as its_last_day,
        concat(
            period_name(kind, its_first_day, '%b %Y'),
            if(its_last_day < its_end, strftime(its_last_day, ', to %-d %b'), '')
        ) as label
    from periods
    cross join unnest(list_distinct([months, 12])) as steps (months_back)
    where kind != 'all' and not is_unknown
),

compared as (
    select
        number,
        as_of,
        map_from_entries(list(
            (role, struct_pack(first_day := its_first_day, last_day := its_last_day, label)) order by role
        )) as spans
    from earlier
    group by all
)

select
    periods.*,
    case kind
        when 'month' then strftime(first_day, '%Y-%m')
        when 'quarter' then concat(year(first_day), '-Q', quarter(first_day))
        when 'year' then cast(year(first_day) as varchar)
        else 'all'
    end as key,
    period_name(kind, first_day, '%B %Y') as name,
    coalesce(spans, map()) as comparisons,
    [cast(date_trunc('quarter', first_day) as date), cast(date_trunc('quarter', last_day) as date)] as quarters
from periods
left join compared using (number, as_of)

-- name: listed
from report_periods where as_of = '{as_of}' order by number = 0, number

-- name: opening
-- The key of the month that the page opens on: of those with the days, the newest that is over, or else the newest.
select strftime(coalesce(max(day) filter (last_day(day) < '{as_of}'), max(day)), '%Y-%m') as key
from unnest(cast('[{days}]' as date[])) as listed (day)
