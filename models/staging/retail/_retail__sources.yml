sources:
  - name: retail
    description: Orders from retailers.
    loader: starloom
    schema: "{{ target.schema }}"
    config:
      meta:
        domain: retail
        starloom_labels:
          title: Retailers' orders
          hint: The database with orders, SKUs and statuses.
      loaded_at_query: "{{ starloom.synced_at(this) }}"
      freshness:
        warn_after: {count: 1, period: day}
    tables:
      - name: orders
        identifier: retail__orders
        description: Orders. Each lists its SKUs in one text, separated by commas.
        config:
          meta: {key: [orderid], watermark: orderdate, starloom_labels: {record: Order}}
        columns:
          - {name: orderid, data_type: bigint, description: "{{ doc('retail_order_id') }}"}
          - {name: skus, data_type: varchar, description: The codes of its products with commas between them. A code can repeat.}
          - {name: retailername, data_type: varchar, description: "{{ doc('retail_retailer_name') }}"}
          - {name: orderdate, data_type: timestamp, description: "{{ doc('retail_order_date') }}"}

      - name: sku
        identifier: retail__sku
        description: The product of each SKU.
        config:
          meta: {key: [sku]}
        columns:
          - {name: sku, data_type: varchar, description: "{{ doc('retail_sku') }}"}
          - {name: product, data_type: varchar, description: The product's name.}

      - name: order_status
        identifier: retail__order_status
        description: The present status of each order.
        config:
          meta: {key: [orderid]}
        columns:
          - {name: orderid, data_type: bigint, description: "{{ doc('retail_order_id') }}"}
          - {name: status, data_type: varchar, description: The order's present status.}
