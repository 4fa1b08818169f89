models:
  - name: stg_journal_settings__accounts
    description: One row per account of the journal.
    columns:
      - name: account
        description: "{{ doc('journal_account') }}"
      - name: account_code
        description: "{{ doc('journal_account_code') }}"
      - name: reporting_currency
        description: "{{ doc('reporting_currency') }}"
