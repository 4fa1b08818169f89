models:
  - name: line_problems
    description: One row per problem with the shop's returns, taxes and costs.
    config:
      meta:
        messages:
          unclear_return_status:
            reason: unclear return status
            text: >-
              It is not clear whether the return status {name} means complete, so its returns count as pending:
              {returns} so far, from return {first}. Put a word such as "complete" or "pending" in its name in OpenCart.
            private: [name]
          unclear_return_action:
            reason: unclear return action
            text: >-
              It is not clear whether the return action {name} gave money back, so its returns stay in the sales:
              {returns} so far, from return {first}. Put a word such as "refund" or "replacement" in its name in
              OpenCart.
            private: [name]
          return_not_on_order:
            reason: return not on the order
            text: >-
              It was refunded for a quantity of {quantity}, but order {order} has {found} of that product left to
              return. Only those are taken off the sales. Correct the return in OpenCart, or state the refund's amount.
            private: [quantity, order, found]
          tax_rate_unknown:
            reason: unknown tax rate
            text: >-
              No rate gives this tax from the lines of its orders: {orders} so far, from order {first}. The VAT return
              has the tax with no rate and no base, and lacks any untaxed sales of those orders. If it is a fixed
              amount, Starloom must find its name in the shop's table tax_rate.
          tax_has_no_country:
            reason: tax with no country
            text: >-
              Orders with tax have no shipping or billing country: {orders} so far, from this one. The VAT return has
              their tax under no country. Give them an address in OpenCart.
          cost_has_no_rate:
            reason: no exchange rate
            text: >-
              Costs in {currency} cannot be converted for {lines} order lines, from {day} on, so these have no margin.
              The currency must be a code such as SEK, and have a rate.
            terminal: Give the code in a column called currency, or a rate under rates in starloom.yml.
            remedy: [rate]
            private: [currency, day]
          cost_of_unknown_shop:
            reason: unknown shop
            text: >-
              There is no shop called {shop}, so its costs are not used: {costs} of them. Leave the column shop empty
              for a cost of every shop.
            private: [shop]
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
  - name: what_the_returns_taxes_and_costs_cannot_tell_is_named
    description: Return 4 fits no line either, but its order's refund is stated.
    model: line_problems
    given:
      - input: ref('int_shop__returns')
        format: csv
        rows: |
          shop,return_id,order_id,quantity,has_impossible_quantity,is_refunded,unclear_entry
          a,1,1,1,false,false,status 9
          a,2,1,1,false,false,action 7
          a,3,1,2,false,true,
          a,4,2,1,false,true,
          a,5,1,1,false,true,
      - input: ref('int_shop__returned_lines')
        format: csv
        rows: |
          shop,return_id,quantity
          a,3,1
          a,5,1
      - input: ref('int_shop__stated_refunds')
        format: csv
        rows: |
          shop,order_id
          a,2
      - input: ref('int_shop__orders')
        format: csv
        rows: |
          shop,order_id,is_revenue,was_sold
          a,1,true,true
          a,2,true,true
          a,3,false,false
      - input: ref('int_shop__order_tax_rates')
        format: csv
        rows: |
          shop,order_id,tax_name,rate,is_fixed
          a,1,Levy,,false
          a,1,Eco,,true
          a,2,VAT,20,false
          a,3,Old,,false
      - input: ref('int_shop__tax_entries')
        format: csv
        rows: |
          shop,order_id,country,tax_charged
          a,1,,0
          a,2,,3
      - input: ref('fct_order_lines')
        format: csv
        rows: |
          shop,model,cost,cost_currency,is_revenue
          a,A,,KR,true
          a,B,,,true
      - input: ref('stg_product_costs__costs')
        format: csv
        rows: |
          shop,model
          ukk,C
          opencart,D
          ,E
    expect:
      format: csv
      rows: |
        record,code
        9,unclear_return_status
        7,unclear_return_action
        3,return_not_on_order
        Levy,tax_rate_unknown
        2,tax_has_no_country
        A,cost_has_no_rate
        C,cost_of_unknown_shop
