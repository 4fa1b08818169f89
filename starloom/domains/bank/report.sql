-- name: accounts
select account, currency, closed_on, closing_balance as balance from fct_bank_statements where is_latest order by all;
