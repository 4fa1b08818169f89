# The currency and the day of each transaction, by its raw table. The journal needs their rates, as orders need theirs.
bank__transactions: >
  select currency, coalesce(booking_date, value_date) from raw.bank__transactions
  inner join raw.bank__statements using (statement_key)
paypal__transactions: select currency, transaction_date from raw.paypal__transactions
stripe__transactions: select currency, created_at from raw.stripe__transactions
