-- The currency and day of each order for which a fetch could give a better rate, and whether that day is after the end
-- of the packaged ECB history. An order's day also needs the rates of the reporting currency and of the costs'.
with days as (select distinct currency_code, cast(date_added as date) as day from all_orders),
orders as (
    select distinct upper(trim(unnest([currency_code, general.currency, costs.code]))) as currency, day
    from days, (select distinct currency from raw.journal_settings__accounts) as general, cost_currencies as costs
),
package as (select max(date) as last_day from raw.rates__ecb)
select currency, day, day > last_day from orders, package
where regexp_full_match(currency, '[A-Z]{3}') and currency != 'EUR' and day between '1999-01-01' and $today + 1
    and currency not in (select currency from raw.rates__fixed)
    and not exists (
        from raw.rates__file as own
        where upper(trim(own.currency)) = orders.currency and own.date between day - 7 and day and units_per_eur > 0
    )
    and not exists (
        from raw.rates__ecb as ecb
        where ecb.currency = orders.currency and ecb.date between day - 7 and day
            -- The ECB publishes nothing on Saturday and Sunday.
            and last_day >= day - cast(greatest(isodow(day) - 5, 0) as integer)
    )
order by all
