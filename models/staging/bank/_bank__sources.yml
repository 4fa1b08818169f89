sources:
  - name: bank
    description: Bank statements in MT940 or camt.053 files.
    loader: starloom
    schema: "{{ target.schema }}"
    config:
      meta:
        domain: bank
        format: mt940
        starloom_labels:
          title: Bank statements
          hint: MT940 or camt.053 files from online banking.
          rank: 2
          file: MT940 or camt.053 statement
      loaded_at_query: "{{ starloom.synced_at(this) }}"
      freshness:
        warn_after: {count: 1, period: day}
    tables:
      - name: statements
        identifier: bank__statements
        description: Statements, balanced or not. The key is a digest of account, number, balances and entries.
        config:
          meta: {key: [statement_key], history: [account, currency, opening_balance, closed_on, closing_balance], starloom_labels: {record: Account}}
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
          - {name: file_format, data_type: varchar}
          - {name: place_in_file, data_type: bigint}

      - name: transactions
        identifier: bank__transactions
        description: The entries of those statements, once for each statement that has them. Debits are negative.
        config:
          meta: {key: [transaction_key], history: [statement_key, value_date, amount], starloom_labels: {record: Payment of}}
        columns:
          - {name: transaction_key, data_type: varchar}
          - {name: statement_key, data_type: varchar}
          - {name: value_date, data_type: date}
          - {name: amount, data_type: "decimal(18,4)"}
          - {name: description, data_type: varchar}
          - {name: entry_number, data_type: bigint}
          - {name: booking_date, data_type: date}
          - {name: reference, data_type: varchar}
          - {name: counterparty_name, data_type: varchar}
          - {name: counterparty_account, data_type: varchar}
          - {name: is_reversal, data_type: boolean}

      - name: remittances
        identifier: bank__remittances
        description: What the payer wrote. An entry has one row, and a batch one for each of its payments.
        config:
          meta: {key: [transaction_key, remittance_number]}
        columns:
          - {name: transaction_key, data_type: varchar}
          - {name: remittance_number, data_type: bigint}
          - {name: amount, data_type: "decimal(18,4)"}
          - {name: remittance_text, data_type: varchar}
          - {name: charges, data_type: "decimal(18,4)"}

      - name: statements__history
        identifier: bank__statements__history
        description: Every statement that was ever loaded, also where its file has gone.
        config:
          meta: {key: [statement_key, _valid_from]}
        columns:
          - {name: statement_key, data_type: varchar}
          - {name: account, data_type: varchar}
          - {name: currency, data_type: varchar}
          - {name: opening_balance, data_type: "decimal(18,4)"}
          - {name: closed_on, data_type: date}
          - {name: closing_balance, data_type: "decimal(18,4)"}
          - {name: _valid_from, data_type: timestamp}
          - {name: _valid_to, data_type: timestamp}

      - name: transactions__history
        identifier: bank__transactions__history
        description: The entries of those statements, with no text and no party.
        config:
          meta: {key: [transaction_key, _valid_from]}
        columns:
          - {name: transaction_key, data_type: varchar}
          - {name: statement_key, data_type: varchar}
          - {name: value_date, data_type: date}
          - {name: amount, data_type: "decimal(18,4)"}
          - {name: _valid_from, data_type: timestamp}
          - {name: _valid_to, data_type: timestamp}
