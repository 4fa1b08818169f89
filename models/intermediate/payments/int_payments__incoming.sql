select
    transactions.transaction_key,
    remittances.remittance_number,
    transactions.account,
    transactions.booking_date,
    transactions.currency,
    remittances.amount,
    remittances.remittance_text
from {{ ref('int_bank__transactions') }} as transactions
inner join {{ ref('stg_bank__remittances') }} as remittances on transactions.entry_key = remittances.transaction_key
-- Any other debit is the company's own payment, and the reversal of one is no customer's money.
where case when transactions.is_reversal then remittances.amount < 0 else remittances.amount > 0 end
