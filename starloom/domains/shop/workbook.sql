-- name: sheet_1_sales_ledger
select
    entry_date as "Date",
    label_of(shop) as "Shop",
    order_id as "Order",
    invoice_number as "Invoice",
    upper(entry_type[1]) || entry_type[2:] as "Entry",
    coalesce(shipping_country, country) as "Country",
    reporting_currency as "Currency",
    ledger.net_sales as "Net sales",
    ledger.tax as "Tax",
    ledger.vouchers_sold as "Vouchers sold",
    ledger.prepaid as "Paid by voucher or credit",
    ledger.amount_due as "Amount due",
    ledger.currency_code as "Charged in",
    net_sales_charged as "Net sales as charged",
    tax_charged as "Tax as charged",
    amount_due_charged as "Amount due as charged",
    case
        when ledger.net_sales is not null then null
        when net_sales_charged is not null then 'Unknown: there is no exchange rate for the day of the order.'
        else 'Unknown: the shop does not have the amounts of this order.'
    end as "Note"
from fct_sales_ledger as ledger
left join fct_orders using (shop, order_id)
where in_period(entry_date)
order by entry_date, shop, order_id, entry_number;

-- name: sheet_2_vat_return
select
    label_of(shop) as "Shop",
    country as "Country",
    tax_name as "Tax name",
    rate as "Rate, %",
    (select max(reporting_currency) from monthly_close) as "Currency",
    taxable_base as "Taxable base",
    tax as "Tax",
    nullif(concat_ws(
        ' ',
        case
            when tax is null then 'Unknown.'
            when orders_left_out > 0 then 'Incomplete.'
        end,
        if(orders_left_out > 0, 'Orders of unknown amount left out: ' || orders_left_out || '.', null),
        if(rate is null, 'A fixed tax, or one whose rate is not known.', null)
    ), '') as "Note"
from vat_return
where in_period(month_start)
union all by name
select label as "Shop", 'Incomplete. Sales entries of unknown amount left out in all: ' || left_out || '.' as "Note"
from shop_sales
where left_out > 0 and shop is not null
order by "Shop", "Country", "Tax name", "Rate, %";
