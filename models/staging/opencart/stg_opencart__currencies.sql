with ranked as (
    select
        shop,
        upper(trim(code)) as currency_code,
        value as present_value,
        decimal_place,
        row_number() over (partition by shop, upper(trim(code)) order by currency_id desc) as recency
    from {{ starloom.all_shops('currency') }}
)

-- Where a code is listed twice OpenCart keeps the last row, and it reads a value of 0 as no conversion.
select
    shop,
    currency_code,
    coalesce(nullif(present_value, 0), 1) as currency_value,
    -- OpenCart keeps it as a character, and reads anything but a digit as 0.
    case
        when decimal_place in ('1', '2', '3') then position(decimal_place in '123')
        when decimal_place in ('4', '5', '6', '7', '8', '9') then 4
        when decimal_place is not null then 0
    end as decimal_places
from ranked
where recency = 1
