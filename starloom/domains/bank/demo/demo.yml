# files/statements has an MT940 file for each month of 2025. A planted fault: June's has lost its entry for freight, and
# so does not balance.
position: 60 # After the shop and the providers, since transfers.sql reads their orders and payouts.
generated:
  statements/transfers.sta: {scripts: [transfers.sql]}
headlines:
  Bank entries: count(*) from fct_bank_transactions
  Orders not paid in full: count(*) from unpaid_orders
