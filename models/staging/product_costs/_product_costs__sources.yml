sources:
  - name: product_costs
    description: What the shop's products cost. OpenCart has no costs, so the owner brings a file or a table.
    loader: starloom
    schema: "{{ target.schema }}"
    config:
      meta:
        domain: shop
        domain_role: supporting
        starloom_labels:
          title: Product costs
          hint: A table with model, cost and, if you like, valid_from. It gives the margin.
          rank: 3
      loaded_at_query: "{{ starloom.synced_at(this) }}"
      freshness:
        warn_after: {count: 1, period: day}
    tables:
      - name: costs
        identifier: product_costs__costs
        description: The cost of one unit of a product, in the reporting currency.
        config:
          meta: {from: product_costs, key: [model, valid_from], starloom_labels: {name: "", record: Model}}
        columns:
          - {name: model, data_type: varchar}
          - {name: cost, data_type: "decimal(18,4)"}
          - {name: valid_from, data_type: date, config: {meta: {optional: true}}}
