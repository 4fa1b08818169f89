models:
  - name: int_shop__closed_months
    description: >
      One row per span of months that one load closed. A close that is dated more than a day ahead, by a wrong clock, is
      undone by the next load. That waits while the shop's newest order is in the future too, since the present clock is
      then the wrong one.
    columns:
      - name: shop
        description: "{{ doc('shop') }}"
      - name: first_day
        description: The first day of the span.
      - name: first_open_month
        description: "{{ doc('first_open_month') }}"
      - name: closed_at
        description: "{{ doc('closed_at') }}"

unit_tests:
  - name: the_first_load_closes_the_past_and_no_month_opens_again
    model: int_shop__closed_months
    given:
      - input: ref('stg_settings__closings')
        rows:
          - {shop: de, first_open_month: 2024-03-01, closed_at: "2024-03-20 08:00:00"}
          - {shop: de, first_open_month: 2024-02-01, closed_at: "2024-03-21 08:00:00"}
          - {shop: de, first_open_month: 2024-04-01, closed_at: "2024-05-01 08:00:00"}
    expect:
      rows:
        - {first_day: 1000-01-01, first_open_month: 2024-03-01}
        - {first_day: 2024-03-01, first_open_month: 2024-04-01}
