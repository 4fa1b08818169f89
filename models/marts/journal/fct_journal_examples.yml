unit_tests:
  - name: a_sale_and_its_payment_leave_the_customer_owing_nothing
    model: fct_journal
    given:
      - input: ref('fct_sales_ledger')
        rows: [{entry_date: 2025-06-02, net_sales: 100, tax: 19, vouchers_sold: 10, prepaid: 29, amount_due: 100}]
      - {input: ref('int_journal__grants'), rows: [{entry_date: 2025-06-01, amount: 29}]}
      - input: ref('int_journal__money')
        rows: [{source: paypal, entry_date: 2025-06-02, money: 97, fees: 3, customers: -100}]
      - {input: ref('stg_journal_settings__accounts'), rows: [{account: sales, account_code: "4000"}]}
    expect:
      format: csv
      rows: |
        entry_date,account,account_code,debit,credit
        2025-06-01,customers,,29,0
        2025-06-01,prepaid,,0,29
        2025-06-02,customers,,100,100
        2025-06-02,prepaid,,29,10
        2025-06-02,sales,4000,0,100
        2025-06-02,tax,,0,19
        2025-06-02,paypal,,97,0
        2025-06-02,fees,,3,0
