# The time spine is ref('dim_dates'). Ids are each shop's own, so an entity is the shop and the id together.
semantic_models:
  - name: shop_orders
    description: One row per confirmed order.
    model: ref('fct_orders')
    defaults: {agg_time_dimension: ordered_at}
    entities:
      - {name: shop_order, type: primary, expr: "shop || '/' || cast(order_id as varchar)"}
      - {name: shop, type: foreign}
      - {name: store, type: foreign, expr: "shop || '/' || cast(store_id as varchar)"}
      - {name: shop_customer, type: foreign, expr: "shop || '/' || customer_key"}
    dimensions:
      - {name: ordered_at, type: time, type_params: {time_granularity: day}}
      - {name: country, type: categorical}
      - {name: shipping_country, type: categorical}
      - {name: currency_code, type: categorical}
      - {name: order_status, type: categorical}
      - {name: payment_method, type: categorical}
      - {name: shipping_method, type: categorical}
      - {name: coupon_code, type: categorical}
      - {name: is_first_order, type: categorical}
    measures:
      - {name: shop_revenue, agg: sum, expr: revenue}
      - {name: shop_revenue_orders, agg: sum_boolean, expr: is_revenue}
      - {name: shop_mean_revenue, agg: average, expr: case when is_revenue then revenue end}
      - {name: shop_orders_left_out, agg: sum_boolean, expr: revenue is null}

  - name: shop_ledger
    description: One row per sale, refund or cancellation.
    model: ref('fct_sales_ledger')
    defaults: {agg_time_dimension: entry_date}
    primary_entity: ledger_entry
    entities:
      - {name: shop_order, type: foreign, expr: "shop || '/' || cast(order_id as varchar)"}
      - {name: shop, type: foreign}
      - {name: store, type: foreign, expr: "shop || '/' || cast(store_id as varchar)"}
    dimensions:
      - {name: entry_date, type: time, type_params: {time_granularity: day}}
      - {name: entry_type, type: categorical}
      - {name: refund_basis, type: categorical}
    measures:
      - {name: shop_net_sales, agg: sum, expr: net_sales}
      - {name: shop_refunds, agg: sum, expr: case when entry_type = 'refund' then net_sales else 0 end}

  - name: shop_order_lines
    description: One row per line of a confirmed order.
    model: ref('fct_order_lines')
    defaults: {agg_time_dimension: order_date}
    primary_entity: order_line
    entities:
      - {name: shop_order, type: foreign, expr: "shop || '/' || cast(order_id as varchar)"}
      - {name: shop, type: foreign}
      - {name: store, type: foreign, expr: "shop || '/' || cast(store_id as varchar)"}
      - {name: product, type: foreign, expr: "shop || '/' || cast(product_id as varchar)"}
    dimensions:
      - {name: order_date, type: time, type_params: {time_granularity: day}}
    measures:
      - {name: shop_margin, agg: sum, expr: case when is_revenue then margin_after_returns end}

  - name: shop_stores
    description: One row per store.
    model: ref('dim_stores')
    entities:
      - {name: store, type: primary, expr: "shop || '/' || cast(store_id as varchar)"}
    dimensions:
      - {name: store_name, type: categorical, expr: store}

  - name: shop_products
    description: One row per product.
    model: ref('dim_products')
    entities:
      - {name: product, type: primary, expr: "shop || '/' || cast(product_id as varchar)"}
    dimensions:
      - {name: product_name, type: categorical}
      - {name: model, type: categorical}
      - {name: category, type: categorical}

  - name: shop_customers
    description: One row per account or guest.
    model: ref('dim_shop_customers')
    entities:
      - {name: shop_customer, type: primary, expr: "shop || '/' || customer_key"}
    dimensions:
      - {name: is_guest, type: categorical}

metrics:
  - name: net_sales
    label: Net sales
    description: Goods, shipping and fees, after discounts and without tax. A refund counts on its own day.
    type: simple
    type_params: {measure: shop_net_sales}

  - name: refunds
    label: Refunds
    description: The part of net sales that is refunds, without tax. Negative.
    type: simple
    type_params: {measure: shop_refunds}

  - name: revenue
    label: Revenue
    description: What the orders sold, with tax and after refunds, on the days of the orders.
    type: simple
    type_params: {measure: shop_revenue}

  - name: orders
    label: Orders
    description: Orders that are not cancelled or wholly refunded.
    type: simple
    type_params: {measure: shop_revenue_orders}

  - name: orders_left_out
    label: Orders left out
    description: Orders with no exchange rate or no amount, which revenue and net sales therefore lack.
    type: simple
    type_params: {measure: shop_orders_left_out}

  - name: average_order_value
    label: Average order value
    description: Revenue, over the orders whose revenue is known.
    type: simple
    type_params: {measure: shop_mean_revenue}

  - name: margin
    label: Margin
    description: Goods less their cost, after discounts and refunded returns. Lines with no cost are left out.
    type: simple
    type_params: {measure: shop_margin}
