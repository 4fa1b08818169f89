models:
  - name: shop_problems
    description: One row per problem that the shop's rules find.
    config:
      meta:
        messages:
          impossible_order_date:
            reason: impossible date
            text: It is dated {day}. It is in no total.
            owner: Correct the date in the shop's database.
            private: [day]
          impossible_order_currency_value:
            reason: impossible currency value
            terminal: Its currency_value is negative, or the largest that its column can hold. It is in no total.
            owner: Its exchange rate is negative or absurd. It is in no total until that is corrected in the shop's database.
          impossible_order_amount:
            reason: impossible amount
            text: >-
              A quantity or an amount is absurdly large, as when a barcode is typed in, or too large to hold. It is in
              no total.
            owner: Correct the order in OpenCart.
          no_exchange_rate:
            reason: no exchange rate
            text: There is no rate from {currency} to {reporting_currency} on {day} or in the 7 days before.
            terminal: Give one under rates in starloom.yml.
            owner: The order is in no total until there is one.
            remedy: [rate]
            private: [currency, day]
          order_has_no_amount:
            reason: no amount
            terminal: The total is empty, or currency_value is 0 and the shop has no currency {currency}.
            owner: The total is empty, or its exchange rate is 0 and the shop has no currency {currency}. It adds nothing to the sales until you correct it in OpenCart.
            private: [currency]
          order_has_no_date:
            reason: no date
            terminal: date_added is empty.
            owner: It has no date, so it is in no month's figures. Correct the date in the shop's database.
          unclear_status:
            reason: unclear status
            text: "Orders at the status {name} count as revenue: {orders} so far, worth {total} {currency}."
            # The example, with its braces, is a fact: dbt would take the doubled braces of a template for Jinja.
            terminal: >-
              Say whether it is open, complete, cancelled or refunded, under {shop} in starloom.yml:
              status_classes: {example}
            owner: What does it mean?
            remedy: [status]
            private: [name, total]
          confirmed_order_at_status_0:
            reason: confirmed, but at status 0
            text: >-
              Its history shows that it was confirmed. An edit may have failed half way. It counts once it has a
              status again.
          order_has_no_lines:
            reason: no lines
            text: The order sells nothing.
            owner: Its total counts, but for no product. Add its products in OpenCart, or cancel it.
          order_lines_do_not_add_up:
            reason: lines do not add up
            text: The lines come to {lines}, but the sub-total is {sub_total}.
            owner: Its total counts as it is, so the figures by product may be wrong. Check the order in OpenCart.
            private: [lines, sub_total]
          order_totals_do_not_add_up:
            reason: totals do not add up
            text: The parts come to {parts}, but the total is {total}.
            owner: Its total counts as it is, and the difference is under “other”. Check the order in OpenCart.
            private: [parts, total]
          order_totals_missing:
            reason: table missing
            text: >-
              The table order_total is missing or empty, so no order's goods, discount, shipping and tax are known
              ({orders} so far). Revenue is complete. Load a whole backup, or let Starloom read that table.
          unknown_order:
            reason: unknown order
            text: There is no order {order}.
            owner: The line is in no figure. If the order was deleted on purpose, delete its lines too.
            private: [order]
          impossible_return_quantity:
            reason: impossible quantity
            text: Its quantity is {quantity}. It is not counted as returned.
            owner: Correct the return in OpenCart.
            private: [quantity]
          product_has_no_cost:
            reason: no cost
            text: "{product} has no cost for {lines} of its sales, so the margin leaves out {revenue} of revenue."
            owner: Give its model a cost that holds on the days of those sales.
            private: [product, revenue]
          unusable_rate:
            reason: unusable rate
            text: A rate needs a date, a currency and a units_per_eur from 0.000000001 to 99,999,999.
            owner: This one is not used. Correct it in your file of rates.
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

unit_tests:
  - name: dirt_in_the_shop_is_named
    model: shop_problems
    given:
      - input: ref('int_shop__orders')
        format: csv
        rows: |
          shop,order_id,order_status_id,is_confirmed,is_status_settled,ordered_at,divisor,total_charged,invalid_reason
          de,1,1,true,true,2024-01-01,1,30,
          de,2,1,true,true,2024-01-01,,30,
          de,3,18,true,false,2024-01-01,1,30,
          de,4,18,true,false,2024-01-01,1,30,
          de,5,0,false,,2024-01-01,1,30,
          de,6,1,false,true,2099-01-01,,,date
      - input: ref('stg_opencart__order_lines')
        rows: [{shop: de, order_line_id: 1, order_id: 1}, {shop: de, order_line_id: 9, order_id: 404}]
      - input: ref('int_shop__order_details')
        rows:
          - {shop: de, order_id: 2, sold_stored: 20, lines_differ: true, totals_differ: true}
          - {shop: de, order_id: 3, sold_stored: null}
          - {shop: de, order_id: 5, was_ever_confirmed: true}
      - input: ref('product_sales')
        rows:
          - {shop: de, product_key: "7", model: K7, lines_without_cost: 2}
          - {shop: de, product_key: "7", model: K7, lines_without_cost: 1}
          - {shop: de, product_key: "8", model: K8, lines_without_cost: 0}
      - {input: ref('stg_product_costs__costs'), rows: [{model: K8}]}
      - {input: ref('stg_opencart__order_totals'), rows: []}
      - {input: ref('stg_opencart__returns'), rows: []}
      - {input: ref('stg_rates__file'), rows: []}
    expect:
      rows:
        - {record: "2", code: no_exchange_rate}
        - {record: "2", code: order_lines_do_not_add_up}
        - {record: "2", code: order_totals_do_not_add_up}
        - {record: "3", code: order_has_no_lines}
        - {record: "18", code: unclear_status}
        - {record: "5", code: confirmed_order_at_status_0}
        - {record: "6", code: impossible_order_date}
        - {record: order_total, code: order_totals_missing}
        - {record: "9", code: unknown_order}
        - {record: K7, code: product_has_no_cost}
