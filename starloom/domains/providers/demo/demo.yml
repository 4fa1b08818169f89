# The main shop's last quarter at PayPal and at Stripe. Each month's balance is paid out on its last day.
position: 55 # After the shop, whose orders these are.
generated:
  paypal.csv: {scripts: [at_paypal.sql, transactions.sql, paypal_statement.sql]}
  stripe.csv: {scripts: [at_stripe.sql, transactions.sql, stripe_report.sql]}
headlines:
  Payouts that have arrived: count(transaction_key) from fct_payouts
commands:
  - >-
    starloom query "select kind, sum(gross) as gross, sum(fee) as fees, sum(net) as net, max(arrived_on) as arrived_on
    from fct_provider_transactions left join fct_payouts using (provider, transaction_id)
    where provider = 'stripe' and month(transaction_date) = 11 group by kind order by gross desc"
