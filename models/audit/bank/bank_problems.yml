models:
  - name: bank_problems
    description: >
      One row per statement that does not balance or follows a gap, and per overlap that cannot be resolved.
    config:
      meta:
        messages:
          statement_does_not_balance:
            reason: does not balance
            text: >-
              Statement {number} of account {account} opens at {opening_balance} and its entries come to
              {entries_sum}, but it closes at {closing_balance}. It is left out. Export it again.
            private: [number, account, opening_balance, entries_sum, closing_balance]
          statement_missing:
            reason: statement missing
            text: >-
              Account {account} opens at {opening_balance} on {opened_on}, which is not where the statement before it
              closed. Export the days from {first_day} to {last_day}.
            private: [account, opening_balance, opened_on, first_day, last_day]
          statements_disagree:
            reason: statements disagree
            text: >-
              Statements from {first_day} to {last_day} overlap in a way that does not add up. Their entries lead to
              {balance}, which is not where they all close. Export those days as one file, in the place of the others.
            private: [first_day, last_day, balance]
          statement_overlap_unclear:
            reason: overlap unclear
            text: >-
              Several files have entries of {day}, a day on which the balance comes back to where it was. They do not
              show which of those are the same, so some may be missing or count twice. Add one export that runs from
              the entries before that day to those after it.
            private: [day]
          account_has_two_names:
            reason: account has two names
            text: >-
              It shares {entries} of its entries and balances with {iban}. If that is the same account they count
              twice, so keep those days in one format only.
            private: [iban]
    columns:
      - name: source
        description: "{{ doc('problem_source') }}"
      - name: table_name
        description: "{{ doc('problem_table_name') }}"
      - name: record
        description: "{{ doc('problem_record') }}"
      - name: reason
        description: "{{ doc('problem_reason') }}"
      - name: detail
        description: "{{ doc('problem_detail') }}"
      - name: code
        description: "{{ doc('problem_code') }}"
      - name: facts
        description: "{{ doc('problem_facts') }}"
