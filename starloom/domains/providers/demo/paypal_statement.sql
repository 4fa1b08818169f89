-- The lines of a statement, with the columns that Starloom reads.
create table lines as
with texts as (
    select 0 as place, 'Date,Description,Currency,Gross,Fee,Net,Balance,Transaction ID,Invoice ID,Reference Txn ID' as text
    union all
    select
        place,
        concat_ws(
            ',',
            day,
            case kind
                when 'payment' then 'Express Checkout Payment'
                when 'refund' then 'Payment Refund'
                else 'General Withdrawal - Bank Account'
            end,
            currency,
            amount(gross),
            amount(-fee),
            amount(gross - fee),
            amount(sum(gross - fee) over (partition by currency order by place)),
            if(kind = 'payment', 'PAY' || order_id, upper(kind) || place),
            concat(order_id),
            if(kind = 'refund', 'PAY' || order_id, '')
        )
    from transactions
)

select text from texts order by place;
