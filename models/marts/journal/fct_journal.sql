{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['entry_date', 'account'],
    meta={'follows': {'entry_date': {
        'fct_sales_ledger': 'entry_date', 'int_journal__grants': 'entry_date', 'int_journal__money': 'entry_date',
    }}}
) }}

{% set ledger = starloom.optional_ref('fct_sales_ledger') -%}
{% set money = starloom.optional_ref('int_journal__money') -%}

with accounts as (
    select * from {{ ref('stg_journal_settings__accounts') }}
),

{% if ledger -%}
    -- Sales stay apart from what takes them back, so that a day shows both.
    entries as (
        select
            entry_date,
            sum(amount_due) as amount_due,
            sum(prepaid) as prepaid,
            sum(net_sales) as net_sales,
            sum(tax) as tax,
            sum(vouchers_sold) as vouchers_sold
        from {{ ledger }}
        where net_sales is not null and entry_date is not null and {{ starloom.changed() }}
        group by entry_date, entry_type
    ),

    granted as (
        select * from {{ starloom.optional_ref('int_journal__grants') }}
        where {{ starloom.changed() }}
    ),

{% endif -%}
{% if money -%}
    moved as (
        select * from {{ money }}
        where money is not null and {{ starloom.changed() }}
    ),

{% endif -%}
journal_lines as (
    {% if ledger -%}
        {{ starloom.journal_lines('entries', [
            ("'customers'", 'amount_due'),
            ("'prepaid'", 'prepaid'),
            ("'sales'", '-net_sales'),
            ("'tax'", '-tax'),
            ("'prepaid'", '-vouchers_sold'),
        ]) }}
        union all
        {{ starloom.journal_lines('granted', [("'customers'", 'amount'), ("'prepaid'", '-amount')]) }}
        {{ 'union all' if money }}
    {% endif -%}
    {% if money -%}
        {{ starloom.journal_lines('moved', [
            ('source', 'money'),
            ("'fees'", 'fees'),
            ("'customers'", 'customers'),
            ('other_account', 'other'),
            ("'exchange'", 'exchange'),
        ]) }}
    {% endif -%}
)

select
    journal_lines.entry_date,
    journal_lines.account,
    accounts.account_code,
    cast(sum(greatest(journal_lines.amount, 0)) as decimal(28, 4)) as debit,
    cast(sum(greatest(-journal_lines.amount, 0)) as decimal(28, 4)) as credit,
    accounts.reporting_currency
from journal_lines
left join accounts on journal_lines.account = accounts.account
where journal_lines.amount != 0
group by journal_lines.entry_date, journal_lines.account, accounts.account_code, accounts.reporting_currency
