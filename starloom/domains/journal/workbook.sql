-- name: sheet_3_journal
select
    entry_date as "Date",
    coalesce(
        map {
            'sales': 'Sales', 'tax': 'Tax', 'prepaid': 'Vouchers and store credit', 'customers': 'Customers',
            'paypal': 'PayPal', 'stripe': 'Stripe', 'bank': 'Bank', 'in_transit': 'Payouts in transit', 'fees': 'Fees',
            'exchange': 'Exchange differences', 'unmatched': 'Unmatched'
        }[account],
        account
    ) as "Account",
    account_code as "Account code",
    reporting_currency as "Currency",
    debit as "Debit",
    credit as "Credit"
from fct_journal
where in_period(entry_date)
union all by name
select entry_date as "Date", 'Incomplete. Entries of unknown amount left out: ' || sum(left_out) || '.' as "Note"
from journal_gaps
group by entry_date
order by "Date", "Account";

-- name: sheet_5_unpaid_orders
select
    cast(ordered_at as date) as "Date",
    label_of(shop) as "Shop",
    order_id as "Order",
    invoice_number as "Invoice",
    order_status as "Status",
    if(paid_by = 'bank', 'Bank transfer', label_of(paid_by)) as "To be paid by",
    currency_code as "Charged in",
    amount_due as "Amount due",
    amount_paid as "Paid",
    amount_open as "Open",
    reporting_currency as "Currency",
    total_open as "Open, converted",
    statements_until as "Payments known up to",
    if(total_open is null, 'Unknown: there is no exchange rate for the day of the order.', null) as "Note"
from unpaid_orders
where by_period_end(ordered_at)
order by ordered_at, shop, order_id;

-- name: sheet_6_unmatched_money
select
    transaction_date as "Date",
    label_of(source) as "Received at",
    currency_code as "Currency",
    amount as "Amount",
    likely_orders as "Likely orders",
    description as "Description"
from unmatched_money
where by_period_end(transaction_date)
order by all;
