sources:
  - name: journal_settings
    description: The settings of starloom.yml that the journal needs, landed so that plain dbt sees them too.
    loader: starloom
    schema: "{{ target.schema }}"
    config:
      meta:
        domain: journal
        shared_with: [shop, bank, providers]
        domain_role: internal
      loaded_at_query: "{{ starloom.synced_at(this) }}"
      freshness:
        warn_after: {count: 1, period: day}
    tables:
      - name: accounts
        identifier: journal_settings__accounts
        description: The journal's accounts, each with its code from `accounts`, and the currency that it is kept in.
        config:
          meta: {key: [account]}
        columns:
          - {name: account, data_type: varchar, description: "{{ doc('journal_account') }}"}
          - {name: code, data_type: varchar, description: "{{ doc('journal_account_code') }}"}
          - {name: currency, data_type: varchar, description: "{{ doc('reporting_currency') }}"}
