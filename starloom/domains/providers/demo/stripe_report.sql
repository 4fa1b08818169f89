-- The lines of an itemised balance report.
create table lines as
with texts as (
    select
        0 as place,
        'balance_transaction_id,created_utc,currency,gross,fee,net,reporting_category,charge_id,description,'
        || 'customer_facing_amount,customer_facing_currency' as text
    union all
    select
        place,
        concat_ws(
            ',',
            'txn_' || place,
            day + interval 12 hours,
            lower(currency),
            amount(gross),
            amount(fee),
            amount(gross - fee),
            if(kind = 'payment', 'charge', kind),
            coalesce('ch_' || order_id, ''),
            coalesce('Order #' || order_id, 'STRIPE PAYOUT'),
            concat(amount(charged_cents)),
            concat(lower(currency_code))
        )
    from transactions
)

select text from texts order by place;
