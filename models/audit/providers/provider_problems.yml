models:
  - name: provider_problems
    description: One row per fault of PayPal's or Stripe's files, and per payout that has not arrived.
    config:
      meta:
        messages:
          transaction_does_not_add_up:
            reason: does not add up
            text: >-
              A gross of {gross} and a fee of {fee} do not come to the net of {net}. It is left out. Download the file
              again.
            private: [gross, fee, net]
          transaction_incomplete:
            reason: incomplete transaction
            text: >-
              It lacks its id, its day, its currency or an amount, and is left out. Download the file again.
          transaction_denied:
            reason: denied transaction
            text: >-
              PayPal denied it, and the file does not show whether it moved money. It is left out. Download the file again
              with the column Balance Impact.
          transactions_missing:
            reason: transactions missing
            text: >-
              The balance in {currency} moved by more than the rows that were loaded. Download the days from {first_day}
              to {last_day}, with all types of transactions.
          payout_missing:
            reason: payout missing
            text: >-
              The payout of {payout} has not arrived: the bank's statements have no credit of that amount, within two
              weeks, that names {source}. If it went to another account, add that one's statements.
            private: [payout]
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
