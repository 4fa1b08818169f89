models:
  - name: int_providers__balance_gaps
    description: One row per stretch of days in which a provider's balance moved by more than the rows that were loaded.
    columns:
      - name: provider
        description: "{{ doc('provider') }}"
      - name: currency_code
        description: "{{ doc('provider_currency') }}"
      - name: first_day
        description: The last day before the gap on which the balance moved.
      - name: last_day
        description: The first day after it.

unit_tests:
  - name: a_gap_shows_though_the_balance_keeps_returning_to_zero
    description: The withdrawal of 50 euros between the 2nd and the 9th is missing. The dollars are whole, newest first.
    model: int_providers__balance_gaps
    given:
      - input: ref('int_providers__transactions')
        format: csv
        rows: |
          provider,currency_code,transaction_date,net,balance
          paypal,EUR,2025-06-02,50,50
          paypal,EUR,2025-06-09,20,20
          paypal,EUR,2025-06-09,-20,0
          paypal,EUR,2025-06-10,70,70
          paypal,USD,2025-06-09,-15,0
          paypal,USD,2025-06-09,5,15
          paypal,USD,2025-06-02,10,10
          stripe,EUR,2025-06-02,10,
    expect:
      rows: [{currency_code: EUR, first_day: 2025-06-02, last_day: 2025-06-09}]
