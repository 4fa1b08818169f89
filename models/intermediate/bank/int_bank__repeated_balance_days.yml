models:
  - name: int_bank__repeated_balance_days
    description: >
      One row per account and day that several exports share, and on which the balance comes back to where it was, as
      after a refund. Two different entries can then have one amount and one balance.
    columns:
      - name: account_id
        description: "{{ doc('bank_account_id') }}"
      - name: entry_day
        description: "{{ doc('bank_entry_day') }}"
      - name: has_one_format
        description: Whether those exports are all MT940 or all camt.053. Only then can their texts be compared.
      - name: is_in_one_export
        description: >
          Whether the fullest export is sure to have all that the others have of the day. It is if it runs through the
          day, or if all start the day at one moment.
