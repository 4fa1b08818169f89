select
    account,
    code as account_code,
    currency as reporting_currency
from {{ source('journal_settings', 'accounts') }}
