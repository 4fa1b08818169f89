with closings as (
    select
        shop,
        coalesce(
            max(first_open_month) over (
                partition by shop order by closed_at rows between unbounded preceding and 1 preceding
            ),
            date '1000-01-01'
        ) as first_day,
        first_open_month,
        closed_at
    from {{ ref('stg_settings__closings') }}
)

-- A month stays closed, also where `close_after` is made longer.
select * from closings
where first_open_month > first_day
