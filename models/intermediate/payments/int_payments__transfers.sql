{% set payouts = starloom.optional_ref('fct_payouts') -%}

select
    transactions.transaction_key,
    remittances.remittance_number,
    transactions.account,
    transactions.booking_date,
    transactions.currency,
    remittances.amount + remittances.charges as amount,
    remittances.charges,
    remittances.remittance_text,
    transactions.counterparty_name,
    case
        {% if payouts -%}
            when payouts.transaction_key is not null then 'payout'
        {% endif -%}
        when transactions.is_reversal and remittances.amount < 0 then 'reversal'
        when transactions.is_reversal then 'returned debit'
        when remittances.amount > 0 then 'credit'
        else 'debit'
    end as direction
from {{ ref('int_bank__transactions') }} as transactions
inner join {{ ref('stg_bank__remittances') }} as remittances on transactions.entry_key = remittances.transaction_key
{% if payouts -%}
    left join {{ payouts }} as payouts on transactions.transaction_key = payouts.transaction_key
{% endif -%}
