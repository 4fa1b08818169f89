models:
  - name: int_journal__rates
    description: One row per day and currency in which money moved, other than the reporting currency.
    columns:
      - name: currency_code
        description: "{{ doc('money_currency') }}"
      - name: entry_date
        description: "{{ doc('journal_entry_date') }}"
      - name: multiplier
        description: An amount times this, over `divisor`, is in the reporting currency. NULL without a rate.
      - name: divisor
        description: See `multiplier`.

unit_tests:
  - name: a_rate_serves_for_a_week_and_the_users_own_wins
    model: int_journal__rates
    given:
      - input: ref('int_journal__movements')
        rows:
          - {source: bank, currency_code: EUR, entry_date: 2025-06-09}
          - {source: bank, currency_code: USD, entry_date: 2025-06-09}
          - {source: bank, currency_code: USD, entry_date: 2025-06-10}
          - {source: bank, currency_code: GBP, entry_date: 2025-06-09}
      - {input: ref('stg_journal_settings__accounts'), rows: [{account: bank, reporting_currency: EUR}]}
      - input: ref('stg_rates__ecb')
        rows:
          - {currency_code: USD, rate_date: 2025-06-02, units_per_eur: 1.25}
          - {currency_code: GBP, rate_date: 2025-06-09, units_per_eur: 0.9}
      - input: ref('stg_rates__file')
        rows: [{currency_code: GBP, rate_date: 2025-06-05, units_per_eur: 0.8, is_usable: true}]
      - {input: ref('stg_rates__fetched'), rows: []}
      - {input: ref('stg_rates__fixed'), rows: []}
    expect:
      rows:
        - {currency_code: USD, entry_date: 2025-06-09, divisor: 1.25}
        - {currency_code: USD, entry_date: 2025-06-10, divisor: null}
        - {currency_code: GBP, entry_date: 2025-06-09, divisor: 0.8}
