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
          file_endings: [.sta, ".940", .mt940, .swi, .txt, .xml, .zip]
      loaded_at_query: "{{ starloom.synced_at(this) }}"
      freshness:
        warn_after: {count: 1, period: day}
    tables:
      - name: statements
        identifier: bank__statements
        description: >
          Statements, balanced or not. The key is a digest of account, number, balances and entries. The balances are
          MT940's :60F: and :62F:, or a page's :60M: and :62M:. In camt.053 they are OPBD or PRCD, and CLBD, or a page's
          ITBD.
        config:
          meta: {key: [statement_key], history: [account, currency, opening_balance, closed_on, closing_balance], starloom_labels: {record: Account}}
        columns:
          - {name: statement_key, data_type: varchar, description: "{{ doc('bank_statement_key') }}"}
          - {name: file, data_type: varchar, description: "{{ doc('bank_file_name') }}"}
          - {name: account, data_type: varchar, description: "{{ doc('bank_written_account') }}"}
          - {name: statement_number, data_type: varchar, description: "{{ doc('bank_statement_number') }}"}
          - {name: currency, data_type: varchar, description: "{{ doc('bank_currency') }}"}
          - {name: opened_on, data_type: date, description: "{{ doc('bank_opened_on') }}"}
          - {name: opening_balance, data_type: "decimal(18,4)", description: "{{ doc('bank_opening_balance') }}"}
          - {name: closed_on, data_type: date, description: "{{ doc('bank_closed_on') }}"}
          - {name: closing_balance, data_type: "decimal(18,4)", description: "{{ doc('bank_closing_balance') }}"}
          - {name: file_format, data_type: varchar, description: "{{ doc('bank_file_format') }}"}
          - {name: place_in_file, data_type: bigint, description: "{{ doc('bank_place_in_file') }}"}

      - name: transactions
        identifier: bank__transactions
        description: >
          The entries of those statements, once for each statement that has them. Debits are negative. An entry is
          MT940's :61:, with or without a transaction type, or a camt.053 Ntry with the status BOOK. Its reference is
          EREF or KREF in :86:, or else the end of :61:; in camt.053 it is EndToEndId, or else the structured reference.
          The other party is ?31 to ?33, or /NAME/, /IBAN/ and /CNTP/; in camt.053 it is the debtor of a credit and the
          creditor of a debit.
        config:
          meta: {key: [transaction_key], history: [statement_key, value_date, amount], starloom_labels: {record: Payment of}}
        columns:
          - {name: transaction_key, data_type: varchar, description: "{{ doc('bank_entry_key') }}"}
          - {name: statement_key, data_type: varchar, description: "{{ doc('bank_statement_key') }}"}
          - {name: value_date, data_type: date, description: "{{ doc('bank_value_date') }}"}
          - {name: amount, data_type: "decimal(18,4)", description: "{{ doc('bank_amount') }}"}
          - {name: description, data_type: varchar, description: "{{ doc('bank_description') }}"}
          - {name: entry_number, data_type: bigint, description: The entry's place in its statement. The first is 1.}
          - {name: booking_date, data_type: date, description: "{{ doc('bank_stated_booking_date') }}"}
          - {name: reference, data_type: varchar, description: "{{ doc('bank_reference') }}"}
          - {name: counterparty_name, data_type: varchar, description: "{{ doc('bank_counterparty_name') }}"}
          - {name: counterparty_account, data_type: varchar, description: "{{ doc('bank_counterparty_account') }}"}
          - {name: is_reversal, data_type: boolean, description: "{{ doc('bank_is_reversal') }}"}

      - name: remittances
        identifier: bank__remittances
        description: What the payer wrote. An entry has one row, and a batch one for each of its payments.
        config:
          meta: {key: [transaction_key, remittance_number]}
        columns:
          - {name: transaction_key, data_type: varchar, description: "{{ doc('bank_entry_key') }}"}
          - {name: remittance_number, data_type: bigint, description: "{{ doc('bank_remittance_number') }}"}
          - {name: amount, data_type: "decimal(18,4)", description: "{{ doc('bank_remittance_amount') }}"}
          - {name: remittance_text, data_type: varchar, description: "{{ doc('bank_remittance_text') }}"}
          - {name: charges, data_type: "decimal(18,4)", description: "{{ doc('bank_charges') }}"}

      - name: statements__history
        identifier: bank__statements__history
        description: Every statement that was ever loaded, also where its file has gone.
        config:
          meta: {key: [statement_key, _valid_from]}
        columns:
          - {name: statement_key, data_type: varchar, description: "{{ doc('bank_statement_key') }}"}
          - {name: account, data_type: varchar, description: "{{ doc('bank_written_account') }}"}
          - {name: currency, data_type: varchar, description: "{{ doc('bank_currency') }}"}
          - {name: opening_balance, data_type: "decimal(18,4)", description: "{{ doc('bank_opening_balance') }}"}
          - {name: closed_on, data_type: date, description: "{{ doc('bank_closed_on') }}"}
          - {name: closing_balance, data_type: "decimal(18,4)", description: "{{ doc('bank_closing_balance') }}"}
          - {name: _valid_from, data_type: timestamp, description: "When a load first saw it, in UTC."}
          - {name: _valid_to, data_type: timestamp, description: "When a load saw it go, in UTC. NULL while a file has it."}

      - name: transactions__history
        identifier: bank__transactions__history
        description: The entries of those statements, with no text and no party.
        config:
          meta: {key: [transaction_key, _valid_from]}
        columns:
          - {name: transaction_key, data_type: varchar, description: "{{ doc('bank_entry_key') }}"}
          - {name: statement_key, data_type: varchar, description: "{{ doc('bank_statement_key') }}"}
          - {name: value_date, data_type: date, description: "{{ doc('bank_value_date') }}"}
          - {name: amount, data_type: "decimal(18,4)", description: "{{ doc('bank_amount') }}"}
          - {name: _valid_from, data_type: timestamp, description: "When a load first saw it, in UTC."}
          - {name: _valid_to, data_type: timestamp, description: "When a load saw it go, in UTC. NULL while a file has it."}
