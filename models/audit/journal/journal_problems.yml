models:
  - name: journal_problems
    description: One row per source and currency of the transactions that the journal cannot value.
    config:
      meta:
        messages:
          money_without_rate:
            reason: no exchange rate
            text: >-
              There is no rate for {count} of its transactions in {currency}, from {first_day} to {last_day}. The
              journal leaves them out.
            terminal: Give the source `rates` a url, a path or a fixed rate.
            owner: A rate for that currency brings them in.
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
