models:
  - name: int_bank__accounts
    description: >
      One row per way in which the statements write an account, and currency. Spaces, dots, leading zeros and a currency
      at the end make no difference. An old number such as 10020030/1234567 belongs to the one IBAN that has that bank
      and ends in that number.
    columns:
      - name: written_account
        description: "{{ doc('bank_written_account') }}"
      - name: currency
        description: "{{ doc('bank_currency') }}"
      - name: account_id
        description: "{{ doc('bank_account_id') }}"
      - name: account
        description: "{{ doc('bank_account') }}"
      - name: has_iban
        description: "{{ doc('bank_has_iban') }}"

unit_tests:
  - name: an_account_is_known_by_its_iban_however_it_is_written
    model: int_bank__accounts
    given:
      - input: ref('stg_bank__statements')
        format: csv
        rows: |
          account,currency
          DE00100200300001234567,EUR
          10020030/1234567,EUR
          10020030/0001234567EUR,EUR
          DEMODEFF/DE00 1002 0030 0001 2345 67,EUR
          99920030/1234567,EUR
          10020030/234567,EUR
          NL00DEMO0555666777,EUR
          5556.66.777 EUR,EUR
          ELSENL2A/555666777,EUR
      - input: ref('stg_bank__statements_ever_seen')
        rows: []
    expect:
      format: csv
      rows: |
        written_account,account
        DE00100200300001234567,DE00100200300001234567
        10020030/1234567,DE00100200300001234567
        10020030/0001234567EUR,DE00100200300001234567
        DEMODEFF/DE00 1002 0030 0001 2345 67,DE00100200300001234567
        99920030/1234567,99920030/1234567
        10020030/234567,10020030/234567
        NL00DEMO0555666777,NL00DEMO0555666777
        5556.66.777 EUR,NL00DEMO0555666777
        ELSENL2A/555666777,ELSENL2A/555666777
