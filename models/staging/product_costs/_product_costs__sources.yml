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
          hint: A table with model, cost and, if you like, valid_from, currency and shop. It gives the margin.
          rank: 3
      loaded_at_query: "{{ starloom.synced_at(this) }}"
      freshness:
        warn_after: {count: 1, period: day}
    tables:
      - name: costs
        identifier: product_costs__costs
        description: The cost of one unit of a product.
        config:
          meta: {from: product_costs, key: [model, valid_from, shop], starloom_labels: {name: "", record: Model}}
        columns:
          - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
          - {name: cost, data_type: "decimal(18,4)", description: The cost of one unit.}
          - name: valid_from
            data_type: date
            description: "{{ doc('valid_from') }}"
            config: {meta: {optional: true}}
          - name: cost_currency
            data_type: varchar
            description: The currency that the cost's own cell shows, by its text or its format.
            config:
              meta: {holds: currency, from: cost, optional: true}
          - {name: currency, data_type: varchar, description: The cost's currency., config: {meta: {optional: true}}}
          - {name: shop, data_type: varchar, description: Empty for every shop., config: {meta: {optional: true}}}
