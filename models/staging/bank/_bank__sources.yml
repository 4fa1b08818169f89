sources:
  - name: bank
    description: Bank statements in MT940 files.
    loader: starloom
    schema: "{{ target.schema }}"
    config:
      meta: {domain: bank, format: mt940}
      loaded_at_query: "{{ starloom.synced_at(this) }}"
      freshness:
        warn_after: {count: 1, period: day}
    tables:
      - name: statements
        identifier: bank__statements
        description: Statements, balanced or not. The key is a digest of account, number, balances and entries.
        config:
          meta: {key: [statement_key]}
        columns:
          - {name: statement_key, data_type: varchar}
          - {name: file, data_type: varchar}
          - {name: account, data_type: varchar}
          - {name: statement_number, data_type: varchar}
          - {name: currency, data_type: varchar}
          - {name: opened_on, data_type: date}
          - {name: opening_balance, data_type: "decimal(18,4)"}
          - {name: closed_on, data_type: date}
          - {name: closing_balance, data_type: "decimal(18,4)"}

      - name: transactions
        identifier: bank__transactions
        description: The entries of those statements. Debits are negative.
        config:
          meta: {key: [transaction_key]}
        columns:
          - {name: transaction_key, data_type: varchar}
          - {name: statement_key, data_type: varchar}
          - {name: value_date, data_type: date}
          - {name: amount, data_type: "decimal(18,4)"}
          - {name: description, data_type: varchar}
