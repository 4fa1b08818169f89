sources:
  - name: refunds
    description: Amounts that were paid back on orders. OpenCart keeps none, so the owner brings a file or a table.
    loader: starloom
    schema: "{{ target.schema }}"
    config:
      meta:
        domain: shop
        domain_role: supporting
        starloom_labels:
          title: Refunds
          hint: A table with order_id, date and amount. It gives partial refunds their amounts and days.
          rank: 3
          file_help: Give each amount as it was paid back, with tax. With several shops, add a column called shop.
      loaded_at_query: "{{ starloom.synced_at(this) }}"
      freshness:
        warn_after: {count: 1, period: day}
    tables:
      - name: refunds
        identifier: refunds__refunds
        description: One row per refund. Two equal rows in one file are two refunds.
        config:
          meta: {starloom_labels: {name: "", record: Order}}
        columns:
          - {name: order_id, data_type: bigint, description: OpenCart's number for the order.}
          - {name: date, data_type: date, description: The day of the refund.}
          - {name: amount, data_type: "decimal(18,4)", description: "In the order's currency, with tax."}
          - name: shop
            data_type: varchar
            description: The name of the order's shop. It is needed where several shops have that number.
            config:
              meta: {optional: true}
          - {name: currency, data_type: varchar, description: The amount's currency., config: {meta: {optional: true}}}
          - name: amount_currency
            data_type: varchar
            description: The currency in the amount's cell, if it has one.
            config:
              meta: {holds: currency, from: amount, optional: true}
