unit_tests:
  - name: a_refund_that_two_lists_state_counts_once
    description: The file has two refunds of 10 in May, and starloom.yml one of them. Those of 20 are a month apart.
    model: int_shop__stated_refunds
    overrides:
      macros: {starloom.optional_ref: false} # The example then also runs where there is no provider.
    given:
      - input: ref('int_shop__listed_refunds')
        format: csv
        rows: |
          listed_in,shop,order_id,refund_date,amount
          refunds,de,1,2024-05-01,10
          refunds,de,1,2024-05-03,10
          de,de,1,2024-05-10,10
          refunds,de,1,2024-06-01,20
          de,de,1,2024-07-01,20
    expect:
      format: csv
      rows: |
        refund_number,refund_date,amount
        1,2024-05-01,10
        2,2024-05-03,10
        3,2024-06-01,20
        4,2024-07-01,20
